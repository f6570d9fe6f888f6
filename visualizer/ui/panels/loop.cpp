// The phases of one iteration, with what each has found.
#include <fmt/format.h>

#include "trace/words.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr float arrow_room = 20;

struct PhaseBox {
  Phase phase;
  std::string_view name;
  std::string found;
};

std::string limit_text(const LoopState& loop) {
  return loop.wait ? time_text(*loop.wait) : "no limit";
}

std::string wait_text(const LoopState& loop, bool ended) {
  if (loop.asleep) return loop.wait == Micros::zero() ? "polling" : "asleep";
  if (loop.phase <= Phase::wait && loop.ready == 0 && !loop.interrupted)
    return ended ? "never returned" : "";
  return loop.interrupted ? "EINTR" : fmt::format("{} ready", loop.ready);
}

std::array<PhaseBox, 5> phases_of(const BaseState& base, bool ended) {
  const LoopState& loop = base.loop;
  const auto once_past = [&](Phase phase, std::string text) {
    return loop.phase >= phase ? std::move(text) : "";
  };
  return {{
      {Phase::stop_check, "Stop?", once_past(Phase::choose_wait, "no")},
      {Phase::choose_wait, "timeout_next",
       loop.wait_chosen ? once_past(Phase::choose_wait, limit_text(loop)) : ""},
      {Phase::wait, wait_call_text(base.method), once_past(Phase::wait, wait_text(loop, ended))},
      {Phase::timeouts, "timeout_process",
       once_past(Phase::timeouts, fmt::format("{} due", loop.expired))},
      {Phase::callbacks, "event_process_active",
       once_past(Phase::callbacks, fmt::format("{} called", loop.called))},
  }};
}

std::string position_text(const LoopState& loop) {
  if (loop.depth > 0) return "Iteration " + number_text(loop.iteration);
  return loop.result ? fmt::format("Returned {}", *loop.result) : "Not looping";
}

void draw_loop(Scene& scene, Rect box) {
  box = box.with_height(30);
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const LoopState& loop = scene.base().loop;
  const std::string position = position_text(loop);
  canvas.label(
      box.cut_left(std::max(canvas.width(position, Face::small_bold), 86.0F) + 4, gap).inset(2, 0),
      position, Face::small_bold, theme.muted);
  help_button(canvas, box, loop_panel.title, loop_panel.help);

  const auto phases = phases_of(scene.base(), scene.state().ended);
  float spare = box.width - arrow_room * static_cast<float>(phases.size() - 1);
  for (const PhaseBox& phase : phases) spare -= canvas.width(phase.name, Face::mono_small);
  for (const PhaseBox& phase : phases) {
    const float name_width = canvas.width(phase.name, Face::mono_small);
    const Rect pill = box.cut_left(name_width + spare / static_cast<float>(phases.size()));
    const bool present = phase.phase == loop.phase;
    canvas.box(pill, present ? theme.accent_wash : theme.card,
               present ? theme.accent : theme.border, pill.height / 2, present ? 2 : 1);
    Rect words = pill.inset(std::clamp(spare / 40, 2.0F, padding), 0);
    canvas.label(words.cut_left(name_width, 4), phase.name, Face::mono_small, theme.text);
    if (canvas.width(phase.found, Face::small) <= words.width) {
      canvas.label(words, phase.found, Face::small, present ? theme.text : theme.muted,
                   Align::right);
    }
    if (&phase == &phases.back()) break;
    const Rect between = box.cut_left(arrow_room).inset(2, 0);
    canvas.arrow(between.left_middle(), between.right_middle(), theme.muted);
  }
}

}  // namespace

const PanelDescription loop_panel{
    .title = "The loop's phases",
    .help =
        "One iteration of event_base_loop, from left to right. It checks whether it was asked to "
        "stop, works out how long it may sleep, and sleeps in the kernel. Then it queues the "
        "timers that are due, and calls the callbacks of one priority.\n\nEach phase shows what it "
        "found in this iteration.",
    .draw = draw_loop,
    .size_alone = Point{1200, 46},
    .slide_width = 0,
};

}  // namespace loopscope
