#include "ui/workspace/explore/find_tab.h"

#include <fmt/format.h>
#include <imgui.h>

#include <utility>

#include "course/text/phrase.h"
#include "model/run/goals.h"
#include "trace/words.h"
#include "ui/kit/flow.h"
#include "ui/panels/source.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float find_gap = 4;
constexpr std::size_t most_events_listed = 60;

// The next row, after its caption.
Rect captioned_row(Scene& scene, Rect& rest, std::string_view caption) {
  Rect row = rest.cut_top(button_height, find_gap);
  scene.canvas.label(row.cut_left(76), caption, Face::small_bold, scene.theme().muted);
  return row;
}

// Two buttons at the right of `row`, which they are cut from.
std::optional<Direction> direction_buttons(Canvas& canvas, Rect& row, bool enabled) {
  const Look look = enabled ? Look::plain : Look::disabled;
  const auto pressed = [&](std::string_view label, Icon icon) {
    return button(canvas, row.cut_right(button_width(canvas, label, icon), find_gap), label, look,
                  icon);
  };
  const bool forwards = pressed("Next", Icon::forward);
  if (pressed("Previous", Icon::back)) return Direction::backwards;
  return forwards ? std::optional(Direction::forwards) : std::nullopt;
}

// The events that have been set up so far, as many as can be listed, and how many more there are.
std::pair<std::vector<EventId>, std::size_t> events_named_like(const Scene& scene,
                                                               std::string_view filter) {
  const std::string wanted = lower_case(trimmed(filter));
  std::vector<EventId> events;
  std::size_t more = 0;
  for (std::uint32_t index = 1; index < scene.state().events.size(); ++index) {
    if (!wanted.empty() && lower_case(scene.name(EventId{index})).find(wanted) == std::string::npos)
      continue;
    if (events.size() < most_events_listed) {
      events.push_back(EventId{index});
    } else {
      ++more;
    }
  }
  return {events, more};
}

void draw_event(Scene& scene, Rect row, std::string_view filter, FindRequests& requests) {
  Canvas& canvas = scene.canvas;
  const bool chosen = scene.selected != EventId::none;
  if (const auto direction = direction_buttons(canvas, row, chosen))
    requests.query = event_query(scene, scene.selected, *direction);
  const std::string label = chosen ? scene.name(scene.selected) : "Choose one";
  const Rect box =
      row.cut_left(std::min(button_width(canvas, label, Icon::down), row.width - 70), gap);
  canvas.label(row, "changes", Face::small, scene.theme().text);
  if (Popup menu{"event", button(canvas, box, label, Look::plain, Icon::down), box, 300}) {
    if (chosen && menu.item(canvas, "None")) scene.requests.event = scene.selected;
    const auto [events, more] = events_named_like(scene, filter);
    for (const EventId id : events) {
      if (menu.item(canvas, scene.name(id)) && id != scene.selected) scene.requests.event = id;
    }
    if (events.empty()) menu.caption(canvas, "No event has been set up yet");
    if (more > 0) menu.caption(canvas, more_text(more));
  }
}

void draw_hiding(Scene& scene, Rect& rest, std::string& filter, FindRequests& requests) {
  Canvas& canvas = scene.canvas;
  Rect row = captioned_row(scene, rest, "Hide");
  const auto [events, more] = events_named_like(scene, filter);
  if (events.size() > 8 || !filter.empty()) {
    if (button(canvas, row.cut_right(button_width(canvas, "Hide these"), find_gap), "Hide these")) {
      for (const EventId id : events) {
        if (!scene.hidden(id)) requests.toggled.push_back(scene.name(id));
      }
    }
    text_field(canvas, row, "filter", filter, "Only names with this");
  } else {
    canvas.label(
        row,
        events.empty() ? "No event has been set up yet." : "Click one, and Step passes over it.",
        Face::small, scene.theme().text);
  }

  Flow flow(rest, chip_height, gap);
  for (const EventId id : events) {
    if (!draw_chip(scene, flow.next(chip_width(scene, {id}) + find_gap).inset(2, 0), {id}))
      continue;
    scene.requests.event.reset();
    requests.toggled.push_back(scene.name(id));
  }
  if (more > 0) canvas.label(flow.next(120), more_text(more), Face::small, scene.theme().muted);
}

}  // namespace

Direction direction_held() {
  return ImGui::GetIO().KeyShift ? Direction::backwards : Direction::forwards;
}

Query event_query(const Scene& scene, EventId event, Direction direction) {
  return {direction, event_changes(event), "that changes " + scene.name(event)};
}

Query line_query(const Trace& trace, SourceLine line, Direction direction) {
  const SourceFile& file = trace.file(line.file);
  return {direction, line_reached(trace, line),
          fmt::format("at {}:{}", short_file_name(file), line.line),
          file.in_program ? "Only a callback’s first line, and lines that call the library, do I/O "
                            "or block, take steps."
                          : ""};
}

void FindTab::draw(Scene& scene, Rect box, FindRequests& requests) {
  scene.canvas.set_region("find");
  ScrollArea area("find", box);
  Rect& rest = area.rest;
  rest.cut_top(6);
  draw_words(scene, captioned_row(scene, rest, "Words"), requests);
  draw_event(scene, captioned_row(scene, rest, "Event"), filter_, requests);
  draw_flag(scene, captioned_row(scene, rest, "Flag"), requests);
  draw_function(scene, captioned_row(scene, rest, "Function"), requests);
  draw_time(scene, captioned_row(scene, rest, "Time"), requests);
  scene.canvas.label(captioned_row(scene, rest, "Line"), "Click its number in the source.",
                     Face::small, scene.theme().text);
  scene.canvas.line(rest.top_left(), {rest.right(), rest.y}, scene.theme().border);
  rest.cut_top(find_gap);
  draw_hiding(scene, rest, filter_, requests);
}

void FindTab::draw_words(Scene& scene, Rect row, FindRequests& requests) {
  auto direction = direction_buttons(scene.canvas, row, !trimmed(words_).empty());
  if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  if (text_field(scene.canvas, row, "words", words_, "in a step’s sentence")) {
    direction = direction_held();
    wants_keyboard_ = true;  // for another Enter
  }
  if (const std::string_view words = trimmed(words_); direction && !words.empty())
    requests.query = {*direction, sentence_contains(words), fmt::format("that says “{}”", words)};
}

void FindTab::draw_flag(Scene& scene, Rect row, FindRequests& requests) {
  Canvas& canvas = scene.canvas;
  const std::string name = flags_text(flag_);
  const std::string whose =
      scene.selected == EventId::none ? "any event" : scene.name(scene.selected);
  if (const auto direction = direction_buttons(canvas, row, true)) {
    requests.query = {*direction, flag_changes(scene.selected, flag_),
                      fmt::format("that sets or clears {} of {}", name, whose)};
  }
  const Rect box = row.cut_left(button_width(canvas, name, Icon::down), gap);
  canvas.label(row, "of " + whose, Face::small, scene.theme().text);
  if (Popup menu{"flag", button(canvas, box, name, Look::plain, Icon::down), box, 200}) {
    for (const int bit : {flag::init, flag::inserted, flag::timeout, flag::active,
                          flag::active_later, flag::finalizing}) {
      if (!scene.modern() && bit == flag::active_later) break;
      if (menu.item(canvas, flags_text(bit), hex_text(bit))) flag_ = bit;
    }
  }
}

void FindTab::draw_function(Scene& scene, Rect row, FindRequests& requests) {
  auto direction = direction_buttons(scene.canvas, row, !trimmed(function_).empty());
  if (text_field(scene.canvas, row, "function", function_, "event_add, or your own"))
    direction = direction_held();
  const std::string_view name = trimmed(std::string_view(function_).substr(0, function_.find('(')));
  if (direction && !name.empty()) {
    requests.query = {*direction, function_entered(name), fmt::format("that enters {}", name),
                      "Give the whole name, as the call stack shows it."};
  }
}

void FindTab::draw_time(Scene& scene, Rect row, FindRequests& requests) try {
  Canvas& canvas = scene.canvas;
  const bool clicked = button(canvas, row.cut_right(button_width(canvas, "Go there"), find_gap),
                              "Go there", trimmed(time_).empty() ? Look::disabled : Look::plain);
  if (!text_field(canvas, row, "time", time_, "300 ms, or 1.5 s") && !clicked) return;
  Phrase phrase({time_});
  const Micros time = phrase.expect_time();
  phrase.expect_end();
  Player::Goal goal = time_reached(time);
  if (goal(scene.replay)) return;
  requests.query = {time > scene.state().time ? Direction::forwards : Direction::backwards,
                    std::move(goal), "that reaches " + time_text(time), "", time};
} catch (const Mistake&) {
  requests.mistake = "Write a time with its unit, such as 250 us, 300 ms or 1.5 s.";
}

}  // namespace loopscope
