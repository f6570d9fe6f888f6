#include "runner/system/file_watch.h"

#include <algorithm>

namespace loopscope {
namespace {

constexpr std::chrono::milliseconds quiet_time{60};

}  // namespace

FileWatch::FileWatch(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), reported_(look()), seen_(reported_) {}

std::vector<FileWatch::Stamp> FileWatch::look() const {
  std::vector<Stamp> stamps;
  for (const std::filesystem::path& file : files_) {
    std::error_code error;
    stamps.push_back(
        {std::filesystem::last_write_time(file, error), std::filesystem::file_size(file, error)});
    stamps.back().exists = !error;
  }
  return stamps;
}

bool FileWatch::changed() {
  const auto now = std::chrono::steady_clock::now();
  if (std::vector<Stamp> stamps = look(); stamps != seen_) {
    seen_ = std::move(stamps);
    seen_since_ = now;
  }
  if (seen_ == reported_ || now - seen_since_ < quiet_time ||
      !std::ranges::all_of(seen_, &Stamp::exists))
    return false;
  reported_ = seen_;
  return true;
}

}  // namespace loopscope
