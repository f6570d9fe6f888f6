#include "course/playback/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace loopscope {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PageProgress, response, right, reviewed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(LessonProgress, pages, page, finished)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExerciseProgress, file, hints, passed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RecentFiles, files, virtual_clock)
NLOHMANN_JSON_SERIALIZE_ENUM(PlannedEvent::Kind, {{PlannedEvent::Kind::timer, "timer"},
                                                  {PlannedEvent::Kind::socket, "socket"},
                                                  {PlannedEvent::Kind::signal, "signal"}})
NLOHMANN_JSON_SERIALIZE_ENUM(CallbackAction::Kind, {{CallbackAction::Kind::add, "add"},
                                                    {CallbackAction::Kind::remove, "remove"},
                                                    {CallbackAction::Kind::activate, "activate"},
                                                    {CallbackAction::Kind::provoke, "provoke"},
                                                    {CallbackAction::Kind::break_loop, "break"},
                                                    {CallbackAction::Kind::take_time, "take time"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CallbackAction, kind, target, milliseconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PlannedEvent, kind, name, milliseconds, signal,
                                                readable_at_start, priority, persistent,
                                                added_at_start, actions)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Scenario, engine, events)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Progress, lessons, last_lesson, theme, zoom,
                                                exercises, recent, bookmarks, playground,
                                                playground_shelf, path)

namespace {

using nlohmann::json;

std::string stored_text_of(json document) {
  document["version"] = progress_version;
  return document.dump(2, ' ', false, json::error_handler_t::replace) + "\n";
}

bool is_blank(const json& value) {
  return value.is_string() ? value.get<std::string>().empty() : value.empty() || value == false;
}

// Whether the playground's buttons could have made it.
bool is_sound(const Scenario& scenario) {
  const auto sound_action = [&](const CallbackAction& action) {
    return action.milliseconds >= 0 &&
           (!action.has_target() || action.target < scenario.events.size());
  };
  return scenario.events.size() <= Scenario::most_events &&
         std::ranges::all_of(scenario.events, [&](const PlannedEvent& event) {
           return std::ranges::count(Scenario::signals, event.signal) > 0 &&
                  event.milliseconds >= 0 && event.priority >= 0 &&
                  event.priority < Scenario::priorities &&
                  std::ranges::all_of(event.actions, sound_action);
         });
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
    } else if (!saved.contains(key)) {
      saved[key] = value;
    } else if (!is_blank(value)) {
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
  return stored_text_of(progress);
}

Progress parse_progress(std::string_view text) {
  try {
    const json document = json::parse(text);
    if (const int version = document.at("version"); version > progress_version) {
      throw NewerProgress(fmt::format("it was saved by a newer loopscope (version {})", version));
    }
    auto progress = document.get<Progress>();
    if (!is_sound(progress.playground) || !std::ranges::all_of(progress.playground_shelf, is_sound))
      throw Error("it is damaged");
    return progress;
  } catch (const json::exception&) {
    throw Error("it is damaged");
  }
}

std::string merge_progress(std::string_view saved, const Progress& before, const Progress& after) {
  json document = json::parse(saved);
  merge(document, before, after);
  return stored_text_of(std::move(document));
}

}  // namespace loopscope
