#include "ui/screens/run/compare_activity.h"

#include <fmt/format.h>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

Folding folding_for(bool key_steps_only) {
  return {key_steps_only, key_steps_only, key_steps_only};
}

Colour wash_of(const Theme& theme, Comparison::Result result) {
  if (result == Comparison::Result::unknown) return theme.well;
  return result == Comparison::Result::same ? theme.good_wash : theme.bad_wash;
}

}  // namespace

CompareActivity::CompareActivity(Trace classic, Trace modern)
    : sides_{Side(std::move(classic)), Side(std::move(modern))},
      comparison_(sides_[0].trace, sides_[1].trace),
      itinerary_(comparison_.itinerary(folding_for(key_steps_only_))) {
  if (const auto difference = comparison_.place_of_difference()) go_to(*difference);
}

void CompareActivity::go_to(StepPair steps) {
  position_ = std::min<std::size_t>(
      std::ranges::lower_bound(itinerary_, steps) - itinerary_.begin(), itinerary_.size() - 1);
  frames_here_ = 0;
}

// By both sides, so that a side which is waiting for the other does not count yet.
std::size_t CompareActivity::callbacks_entered() const {
  const std::size_t most =
      std::max(comparison_.callbacks(0).size(), comparison_.callbacks(1).size());
  std::size_t entered = most;
  for (std::size_t side = 0; side < 2; ++side) {
    const std::vector<StepIndex>& steps = comparison_.callbacks(side);
    const StepIndex at = itinerary_[position_][side];
    if (at + 1 == sides_[side].trace.records.size()) continue;
    entered = std::min<std::size_t>(entered, std::ranges::upper_bound(steps, at) - steps.begin());
  }
  return entered;
}

Activity::Then CompareActivity::draw(Frame& frame) {
  Canvas& canvas = frame.canvas;
  Rect box = frame.screen.inset(gap, gap - 1);
  const Then then = draw_toolbar(frame, box.cut_top(button_height, 6));

  canvas.set_region("verdict");
  const std::string& text = comparison_.verdict();
  const float high = canvas.paragraph_height(text, Face::body, box.width - 2 * padding);
  const Rect verdict = box.cut_top(std::max(high + 8, 32.0F), gap);
  canvas.fill(verdict, wash_of(canvas.theme, comparison_.result()), 8);
  canvas.paragraph(verdict.inset(padding, 0).with_height(high), text, Face::body,
                   canvas.theme.text);

  draw_side(frame, box.cut_left(box.width / 2 - gap, 2 * gap), 0);
  draw_side(frame, box, 1);
  ++frames_here_;
  return then;
}

Activity::Then CompareActivity::draw_toolbar(Frame& frame, Rect row) {
  Canvas& canvas = frame.canvas;
  canvas.set_region("toolbar");
  const auto asked = [&](std::string_view label, KeyPress key, bool possible,
                         Look look = Look::plain, Icon icon = Icon::none) {
    const Rect box = row.cut_right(button_width(canvas, label, icon), 4);
    return (button(canvas, box, label, possible ? look : Look::disabled, icon) ||
            frame.pressed(key)) &&
           possible;
  };
  const StepPair here = itinerary_[position_];
  const auto more = [&] { return position_ + 1 < itinerary_.size(); };
  const auto difference = comparison_.place_of_difference();

  if (asked("Key steps only", {Key{'f'}}, true, key_steps_only_ ? Look::chosen : Look::plain)) {
    key_steps_only_ = !key_steps_only_;
    itinerary_ = comparison_.itinerary(folding_for(key_steps_only_));
    go_to(here);
  }
  if (asked("First difference", {Key{'d'}}, difference.has_value())) {
    go_to(*difference);
  }
  if (asked("Next callback", {Key{'c'}}, more())) {
    go_to(comparison_.meeting(callbacks_entered()));
  }
  if (asked("Step", {Key::right}, more(), Look::primary, Icon::forward)) {
    go_to(itinerary_[position_ + 1]);
  }
  if (asked("Back", {Key::left}, position_ > 0, Look::plain, Icon::back)) {
    go_to(itinerary_[position_ - 1]);
  }
  if (asked("Restart", {Key{'r'}}, true)) {
    go_to({0, 0});
  }
  const bool leave =
      button(canvas, row.cut_left(button_width(canvas, "Lessons"), padding), "Lessons");
  canvas.label(row, sides_[0].trace.program + " on both engines", Face::bold, canvas.theme.text);
  return leave ? Then::leave : Then::stay;
}

// The calls in order, in columns that line up with the other side's.
void CompareActivity::draw_callbacks(Scene& scene, Rect row, std::size_t which) {
  constexpr float pitch = 104;
  const std::vector<StepIndex>& steps = comparison_.callbacks(which);
  const auto room = static_cast<std::size_t>(std::max(row.width / pitch, 1.0F));
  const std::size_t entered = callbacks_entered();
  for (std::size_t call = entered - std::min(entered, room - 1), end = call + room; call < end;
       ++call) {
    const Rect cell = row.cut_left(pitch).inset(4, 0);
    if (call == comparison_.first_difference())
      scene.canvas.box(cell.inset(-4, -4), scene.theme().bad_wash, scene.theme().bad, 8, 2);
    if (call >= steps.size()) {
      if (call == steps.size())
        scene.canvas.label(cell, "no more", Face::small, scene.theme().muted, Align::centre);
      continue;
    }
    const Record& record = scene.trace().records[steps[call]];
    const Chip chip{record.event(), Seat::fixed, steps[call] == scene.replay.step(),
                    time_text(record.time())};
    if (draw_chip(scene, cell, chip)) {
      scene.requests.event.reset();
      go_to(comparison_.meeting(call));
    }
  }
}

void CompareActivity::draw_side(Frame& frame, Rect box, std::size_t which) {
  Canvas& canvas = frame.canvas;
  Side& side = sides_[which];
  const std::string engine(engine_text(side.trace.engine));
  const IdScope scope(engine);
  side.replay.seek(itinerary_[position_][which]);
  side.motion.begin_frame(side.replay.step(), frame.elapsed_seconds, frame.animated ? 0.35F : 0);
  Requests requests;
  Scene scene{.canvas = canvas,
              .replay = side.replay,
              .motion = side.motion,
              .requests = requests,
              .base_id = side.replay.state().stepping,
              .selected = side.selected,
              .just_moved = frames_here_ < 3,
              .last_known = side.trace.records.size() - 1};

  canvas.set_region(engine + " callbacks");
  Rect top = box.cut_top(tall_chip_height + 4, gap).inset(0, 2);
  badge(canvas, top, engine_title(side.trace.engine), canvas.theme.primary,
        canvas.theme.primary_wash);
  draw_callbacks(scene, top, which);

  canvas.set_region(engine + " sentence");
  sentence_panel.draw(scene, box.cut_bottom(72, gap));
  canvas.set_region(engine);
  Rect pictures = box.cut_top(std::max(box.height * 0.42F, 240.0F), gap);
  heap_panel.draw(scene, pictures.cut_left(pictures.width / 2, gap));
  {
    const IdScope queues("queues");
    queues_panel.draw(scene, pictures);
  }
  side.reader.draw(scene, box, nullptr);

  if (requests.event) {
    side.selected = *requests.event;
    side.reader.open_fields();
  }
  if (frame.pressed({Key::escape})) {
    side.selected = EventId::none;
    side.reader.close_fields();
  }
}

}  // namespace loopscope
