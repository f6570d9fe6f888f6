#include "desktop/grading/zip_file.h"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>

#include "desktop/grading/unreadable.h"
#include "runner/system/descriptor.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

class ZipReader {
 public:
  ZipReader(const fs::path& file, ZipLimits limits)
      : name_(file.filename()), limits_(limits), zip_(zip_open(file.c_str(), ZIP_RDONLY, nullptr)) {
    if (!zip_) refuse("is not a zip, or is damaged");
  }

  void unpack(const fs::path& folder) {
    const zip_int64_t count = zip_get_num_entries(zip_.get(), 0);
    if (count > limits_.files)
      refuse(fmt::format("has more than {} files", number_text(limits_.files)));
    for (zip_int64_t entry = 0; entry < count; ++entry) {
      zip_stat_t status{};
      zip_stat_index(zip_.get(), entry, 0, &status);
      spend(status.size);
    }
    bytes_ = 0;  // the sizes that it states may be false
    for (zip_int64_t entry = 0; entry < count; ++entry)
      unpack_entry(entry, folder / path_of(entry));
  }

 private:
  struct Close {
    void operator()(zip_t* zip) const { zip_discard(zip); }
    void operator()(zip_file_t* file) const { zip_fclose(file); }
  };

  [[noreturn]] void refuse(std::string_view why) const {
    throw Unreadable(fmt::format("{} {}", name_, why));
  }

  void spend(std::uint64_t bytes) {
    if (bytes > (limits_.mebibytes << 20) - bytes_)
      refuse(fmt::format("unpacks to more than {} MiB", limits_.mebibytes));
    bytes_ += bytes;
  }

  [[nodiscard]] fs::path path_of(zip_int64_t entry) const {
    const char* const given = zip_get_name(zip_.get(), entry, 0);
    std::string name = given ? given : "";
    std::ranges::replace(name, '\\', '/');
    fs::path path = fs::path(name).lexically_normal();
    if (path.empty() || path.is_absolute() || *path.begin() == "..")
      refuse(fmt::format("has an entry that lies outside its folder: {}", name));
    return path;
  }

  void unpack_entry(zip_int64_t entry, const fs::path& target) {
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    if (!target.has_filename() || fs::is_directory(target, error)) return;
    const std::unique_ptr<zip_file_t, Close> packed(zip_fopen_index(zip_.get(), entry, 0));
    if (!packed) refuse(fmt::format("cannot be unpacked: {}", zip_strerror(zip_.get())));
    std::ofstream out(target, std::ios::binary);
    if (!out && (errno == ENAMETOOLONG || errno == ENOTDIR))
      refuse("has a name that no file can have");
    std::array<char, 1 << 16> buffer;
    while (const zip_int64_t size = zip_fread(packed.get(), buffer.data(), buffer.size())) {
      if (size < 0) refuse("is damaged");
      spend(size);
      out.write(buffer.data(), size);
    }
    if (!out.flush()) fail_to("unpack " + name_);
  }

  std::string name_;
  ZipLimits limits_;
  std::unique_ptr<zip_t, Close> zip_;
  std::uint64_t bytes_ = 0;
};

}  // namespace

bool is_zip_name(const fs::path& file) {
  return lower_case(file.extension().string()) == ".zip";
}

void unpack_zip(const fs::path& zip, const fs::path& folder, ZipLimits limits) {
  fs::create_directories(folder);
  ZipReader(zip, limits).unpack(folder);
}

}  // namespace loopscope
