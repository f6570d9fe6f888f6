#pragma once

#include <filesystem>

namespace loopscope {

struct ZipLimits {
  std::int64_t files = 0;
  std::uint64_t mebibytes = 0;  // unpacked
};
inline constexpr ZipLimits class_zip_limits{20'000, 512};
inline constexpr ZipLimits student_zip_limits{2'000, 64};

bool is_zip_name(const std::filesystem::path& file);

// Makes only plain files, and only inside `folder`. Throws Unreadable if the zip is at fault.
void unpack_zip(const std::filesystem::path& zip, const std::filesystem::path& folder,
                ZipLimits limits);

}  // namespace loopscope
