#include "desktop/files/progress_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "course/text/lines.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, decltype([](std::FILE* file) { std::fclose(file); })>;

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

// Held from reading the file to replacing it, so that no window's changes fall in between.
File lock_beside(fs::path file) {
  fs::create_directories(file.parent_path());
  File lock(std::fopen(file.replace_extension(".lock").c_str(), "we"));
  require(lock && flock(fileno(lock.get()), LOCK_EX) == 0);
  return lock;
}

void replace_whole(const fs::path& file, const std::string& text) {
  const fs::path fresh = file.string() + ".new";
  const File out(std::fopen(fresh.c_str(), "we"));
  require(out && std::fputs(text.c_str(), out.get()) >= 0 && std::fflush(out.get()) == 0 &&
          fsync(fileno(out.get())) == 0);
  fs::rename(fresh, file);
}

fs::path set_aside(const fs::path& file) {
  for (int number = 1;; ++number) {
    fs::path aside = fmt::format("{}.damaged-{}", file.string(), number);
    if (fs::exists(aside)) continue;
    fs::rename(file, aside);
    return aside;
  }
}

}  // namespace

ProgressFile::ProgressFile(const fs::path& folder) : file_(folder / "progress.json") {
  try {
    progress = saved_ = attempted_ = parse_progress(read_saved());
  } catch (const std::runtime_error& failure) {
    report(fmt::format("Your progress in {} was not read: {}.", file_.string(), failure.what()));
  }
}

// What the file holds, or else what it last held.
std::string ProgressFile::read_saved() {
  if (!fs::exists(file_)) return progress_text(saved_);
  std::string text = read_text(file_);
  try {
    parse_progress(text);
    return text;
  } catch (const NewerProgress&) {
    throw;
  } catch (const Error&) {
    report(fmt::format("Your progress file was damaged. It is kept as {}, and a new one is begun.",
                       set_aside(file_).string()));
    return progress_text(saved_);
  }
}

void ProgressFile::save() {
  if (progress == attempted_) return;
  try {
    const File lock = lock_beside(file_);
    const std::string merged = merge_progress(read_saved(), saved_, progress);
    replace_whole(file_, merged);
    // Another window's theme and zoom wait for the next start: this one must not change by itself.
    saved_ = progress;
    if (!message_) last_message_.clear();
    progress.lessons = saved_.lessons = parse_progress(merged).lessons;
    progress.exercises = saved_.exercises = parse_progress(merged).exercises;
  } catch (const std::runtime_error& failure) {
    report(fmt::format("Your progress was not saved in {}: {}.", file_.string(), failure.what()));
  }
  attempted_ = progress;
}

bool ProgressFile::retry() {
  attempted_ = saved_;
  save();
  return progress == saved_;
}

void ProgressFile::report(std::string message) {
  if (message != last_message_) message_ = last_message_ = std::move(message);
}

}  // namespace loopscope
