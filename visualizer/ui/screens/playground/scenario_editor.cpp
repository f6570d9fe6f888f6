#include "ui/screens/playground/scenario_editor.h"

#include <fmt/format.h>

#include <array>

#include "trace/words.h"
#include "ui/kit/tick.h"

namespace loopscope {
namespace {

using PlannedEventKind = PlannedEvent::Kind;
using Names = std::vector<std::string>;

constexpr float small_gap = 4;
constexpr float row_height = 28;
constexpr auto delays = std::to_array({0, 10, 50, 100, 200, 300, 500, 1000, 2000, 5000});

std::string milliseconds_text(int count) {
  return time_text(std::chrono::milliseconds(count));
}

Look look_for(bool chosen) {
  return chosen ? Look::chosen : Look::plain;
}

// The first of `parts` equal parts, which is cut from the row.
Rect share(Rect& row, float parts) {
  return row.cut_left((row.width + small_gap) / parts - small_gap, small_gap);
}

void tick_box(Canvas& canvas, Rect row, std::string_view label, bool& ticked) {
  if (Canvas::clicked(row)) ticked = !ticked;
  draw_tick(canvas, row.cut_left(18, 6).centre(), ticked);
  canvas.label(row, label, Face::small, canvas.theme.text);
}

std::string summary_of(const PlannedEvent& event) {
  if (event.kind == PlannedEventKind::timer)
    return "after " + milliseconds_text(event.milliseconds);
  return event.kind == PlannedEventKind::socket ? "when readable"
                                                : fmt::format("on {}", event.signal);
}

std::string deed_text(const CallbackAction& action, const Scenario& scenario, const Names& names) {
  switch (action.kind) {
    case CallbackAction::Kind::add: return "adds " + names[action.target];
    case CallbackAction::Kind::remove: return "deletes " + names[action.target];
    case CallbackAction::Kind::activate: return "activates " + names[action.target];
    case CallbackAction::Kind::break_loop: return "breaks the loop";
    case CallbackAction::Kind::take_time: return "takes " + milliseconds_text(action.milliseconds);
    case CallbackAction::Kind::provoke: break;
  }
  const PlannedEvent& target = scenario.events[action.target];
  return target.kind == PlannedEventKind::socket ? "writes a byte to " + names[action.target]
                                                 : fmt::format("raises {}", target.signal);
}

void draw_trigger(Canvas& canvas, Rect row, PlannedEvent& event) {
  if (event.kind == PlannedEventKind::socket)
    return tick_box(canvas, row, "A byte is waiting at the start", event.readable_at_start);
  canvas.label(row.cut_left(70), event.kind == PlannedEventKind::timer ? "Delay" : "Signal",
               Face::small, canvas.theme.muted);
  const std::string label =
      event.kind == PlannedEventKind::timer ? milliseconds_text(event.milliseconds) : event.signal;
  Popup menu{"trigger", button(canvas, row, label, Look::plain, Icon::down), row, row.width};
  if (menu && event.kind == PlannedEventKind::timer) {
    for (const int delay : delays) {
      if (menu.item(canvas, milliseconds_text(delay))) event.milliseconds = delay;
    }
  } else if (menu) {
    for (const std::string_view signal : Scenario::signals) {
      if (menu.item(canvas, signal)) event.signal = signal;
    }
  }
}

void draw_settings(Canvas& canvas, Rect& rest, PlannedEvent& event, Engine engine) {
  Rect row = rest.cut_top(button_height, small_gap);
  canvas.label(row.cut_left(70), "Name", Face::small, canvas.theme.muted);
  text_field(canvas, row, "name", event.name, "");
  draw_trigger(canvas, rest.cut_top(row_height, small_gap), event);

  row = rest.cut_top(row_height, small_gap);
  canvas.label(row.cut_left(70), "Priority", Face::small, canvas.theme.muted);
  constexpr std::array<std::string_view, Scenario::priorities> labels{"First", "Usual", "Last"};
  for (int priority = 0; priority < Scenario::priorities; ++priority) {
    const Rect box = share(row, static_cast<float>(Scenario::priorities - priority));
    if (button(canvas, box, labels[priority], look_for(event.priority == priority)))
      event.priority = priority;
  }

  row = rest.cut_top(row_height);
  tick_box(canvas, row.cut_left(124), "EV_PERSIST", event.persistent);
  tick_box(canvas, row, "main adds it", event.added_at_start);
  if (event.persistent && event.kind == PlannedEventKind::timer && engine == Engine::classic) {
    rest.cut_top(canvas.paragraph(
        rest, "In 1.4 this does not repeat a timer. Let its callback add it again.", Face::small,
        canvas.theme.muted));
  }
}

std::optional<CallbackAction> choose_deed(Canvas& canvas, Popup& menu, const Scenario& scenario,
                                          const Names& names) {
  std::optional<CallbackAction> chosen;
  const auto offer = [&](Rect& row, std::string_view label, CallbackAction action) {
    if (button(canvas, row.cut_left(button_width(canvas, label), small_gap), label))
      chosen = action;
  };
  for (std::size_t target = 0; target < names.size(); ++target) {
    Rect row = menu.rest.cut_top(row_height, small_gap);
    canvas.label(row.cut_left(100, small_gap), names[target], Face::small_bold, canvas.theme.text);
    offer(row, "Add", {CallbackAction::Kind::add, target});
    offer(row, "Delete", {CallbackAction::Kind::remove, target});
    offer(row, "Activate", {CallbackAction::Kind::activate, target});
    if (const PlannedEventKind kind = scenario.events[target].kind; kind != PlannedEventKind::timer)
      offer(row, kind == PlannedEventKind::socket ? "Write to it" : "Raise it",
            {CallbackAction::Kind::provoke, target});
  }
  Rect row = menu.rest.cut_top(row_height, small_gap);
  canvas.label(row.cut_left(100, small_gap), "Take time", Face::small, canvas.theme.muted);
  for (const int time : {10, 50, 250, 900})
    offer(row, milliseconds_text(time),
          {.kind = CallbackAction::Kind::take_time, .milliseconds = time});
  row = menu.rest.cut_top(row_height);
  canvas.label(row.cut_left(100, small_gap), "The loop", Face::small, canvas.theme.muted);
  offer(row, "Break it", {CallbackAction::Kind::break_loop});
  if (chosen) Popup::close();
  return chosen;
}

void draw_deeds(Canvas& canvas, Rect& rest, PlannedEvent& event, const Scenario& scenario,
                const Names& names) {
  canvas.label(rest.cut_top(row_height), "Its callback prints its name, then", Face::small,
               canvas.theme.muted);
  for (auto action = event.actions.begin(); action != event.actions.end();) {
    Rect row = rest.cut_top(row_height - 2, 2);
    canvas.fill(row, canvas.theme.well, 6);
    const bool dropped = button(canvas, row.cut_right(row_height), "×", Look::quiet);
    canvas.label(row.inset(gap, 0), deed_text(*action, scenario, names), Face::small,
                 canvas.theme.text);
    action = dropped ? event.actions.erase(action) : action + 1;
  }
  const Rect box = rest.cut_top(row_height, gap);
  const Look look = event.actions.size() < Scenario::most_deeds ? Look::plain : Look::disabled;
  if (Popup menu{"deed", button(canvas, box, "Do something", look, Icon::down), box, 430}) {
    if (const auto action = choose_deed(canvas, menu, scenario, names))
      event.actions.push_back(*action);
  }
}

}  // namespace

void ScenarioEditor::draw_creators(Canvas& canvas, Rect row, Scenario& scenario) {
  const Look look = scenario.events.size() < Scenario::most_events ? Look::plain : Look::disabled;
  float parts = 3;
  for (const auto& [kind, label] : {std::pair{PlannedEventKind::timer, "+ Timer"},
                                    {PlannedEventKind::socket, "+ Socket"},
                                    {PlannedEventKind::signal, "+ Signal"}}) {
    if (!button(canvas, share(row, parts--), label, look)) continue;
    open_ = scenario.events.size();
    frames_to_reveal_it_ = 3;
    scenario.create(kind);
  }
}

void ScenarioEditor::draw(Canvas& canvas, Rect box, Scenario& scenario) {
  const Theme& theme = canvas.theme;
  Rect engines = box.cut_top(row_height, small_gap);
  float parts = 2;
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    if (button(canvas, share(engines, parts--), engine_title(engine),
               look_for(scenario.engine == engine)))
      scenario.engine = engine;
  }
  draw_creators(canvas, box.cut_top(button_height, gap), scenario);
  if (scenario.events.empty()) {
    return empty_note(
        canvas, box,
        "With no events, the loop returns at once. Create one above, and watch the program grow.");
  }

  const Names names = scenario.identifiers();
  std::optional<std::size_t> removed;
  ScrollArea area("events", box);
  for (std::size_t index = 0; index < names.size(); ++index) {
    const IdScope scope(std::to_string(index));
    PlannedEvent& event = scenario.events[index];
    Rect whole = area.rest;
    Rect rest = whole.inset(gap, 0);
    Rect title = rest.cut_top(button_height);
    if (button(canvas, title.cut_right(22).with_height(22), "×", Look::quiet)) removed = index;
    if (Canvas::clicked(title)) open_ = index == open_ ? SIZE_MAX : index;
    const std::string summary = summary_of(event);
    canvas.label(title.cut_right(canvas.width(summary, Face::small) + gap), summary, Face::small,
                 theme.muted);
    canvas.label(title, names[index], Face::bold, theme.text);
    if (index == open_) {
      draw_settings(canvas, rest, event, scenario.engine);
      draw_deeds(canvas, rest, event, scenario, names);
    }
    whole = area.rest.cut_top(rest.y - whole.y, small_gap);
    canvas.outline(whole, index == open_ ? theme.primary : theme.border, 8);
    if (index == open_ && frames_to_reveal_it_ > 0) area.reveal(whole);
  }
  frames_to_reveal_it_ = std::max(frames_to_reveal_it_ - 1, 0);
  if (!removed) return;
  scenario.remove(*removed);
  open_ = SIZE_MAX;
}

}  // namespace loopscope
