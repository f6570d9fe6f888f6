#include "course/playback/progress.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace loopscope {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PageProgress, response, right)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LessonProgress, pages, page, finished)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExerciseProgress, file, hints, passed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RecentFiles, files, virtual_clock)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Progress, lessons, last_lesson, theme, zoom,
                                                exercises, recent)

namespace {

using nlohmann::json;

std::string text_of(json document) {
  document["version"] = progress_version;
  return document.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

bool is_blank(const json& value) {
  return value.is_string() ? value.get<std::string>().empty() : value.empty() || value == false;
}

void merge(json& saved, const json& before, const json& after) {
  if (before == after) return;
  if (!saved.is_object() || !after.is_object()) {
    saved = after;
    return;
  }
  for (const auto& [key, value] : after.items()) {
    if (before.contains(key)) {
      if (before[key] != value) merge(saved[key], before[key], value);
    } else if (!saved.contains(key) || !is_blank(value)) {
      // Both windows may have begun the same entry. What this one left blank erases nothing.
      merge(saved[key], json::object(), value);
    }
  }
  for (const auto& [key, value] : before.items()) {
    if (!after.contains(key)) saved.erase(key);
  }
}

}  // namespace

std::string progress_text(const Progress& progress) {
  return text_of(progress);
}

Progress parse_progress(std::string_view text) {
  try {
    const json document = json::parse(text);
    if (const int version = document.at("version"); version > progress_version) {
      throw NewerProgress(fmt::format("it was saved by a newer loopscope (version {})", version));
    }
    return document.get<Progress>();
  } catch (const json::exception&) {
    throw Error("it is damaged");
  }
}

std::string merge_progress(std::string_view saved, const Progress& before, const Progress& after) {
  json document = json::parse(saved);
  merge(document, before, after);
  return text_of(std::move(document));
}

}  // namespace loopscope
