#include "web/stored_progress.h"

#include <fmt/format.h>

#include "web/browser.h"

namespace loopscope {
namespace {

constexpr const char* progress_key = "loopscope-progress";
constexpr const char* damaged_key = "loopscope-progress-damaged";

void store(const std::string& key, const std::string& text) {
  if (!browser().call<bool>("store", key, text))
    throw Error("this browser does not let the page store anything");
}

}  // namespace

StoredProgress::StoredProgress() {
  try {
    progress = saved_ = attempted_ = parse_progress(read_saved());
  } catch (const Error& failure) {
    report(failure);
  }
}

std::string StoredProgress::read_saved() {
  const auto text = browser().call<std::string>("stored", std::string(progress_key));
  if (text.empty()) return progress_text(saved_);
  try {
    parse_progress(text);
    return text;
  } catch (const NewerProgress&) {
    throw;
  } catch (const Error&) {
    store(damaged_key, text);
    store(progress_key, progress_text(saved_));
    message_ = "The progress kept in this browser was damaged. It is set aside, and begun again.";
    return progress_text(saved_);
  }
}

void StoredProgress::save() {
  if (progress == attempted_) return;
  try {
    const std::string merged = merge_progress(read_saved(), saved_, progress);
    store(progress_key, merged);
    progress.lessons = parse_progress(merged).lessons;
    saved_ = progress;
  } catch (const Error& failure) {
    report(failure);
  }
  attempted_ = progress;
}

bool StoredProgress::retry() {
  attempted_ = saved_;
  save();
  return progress == saved_;
}

void StoredProgress::report(const Error& failure) {
  if (std::exchange(has_failed_, true)) return;
  message_ = fmt::format("Your progress lasts only until you close this page: {}.", failure.what());
}

}  // namespace loopscope
