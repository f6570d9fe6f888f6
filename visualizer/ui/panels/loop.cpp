// The phases of one iteration, with what each has found.
#include "ui/panels/loop.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/actors.h"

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
  if (loop.interrupted) return "EINTR";
  // Callbacks use up what the wait found, so it is soon in the past.
  if (loop.phase == Phase::wait) return fmt::format("{} ready", loop.ready);
  return fmt::format("found {}", loop.ready);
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
  if (loop.depth > 0 && loop.iteration == 0) return "Entering";
  if (loop.depth > 0) return "Iteration " + number_text(loop.iteration);
  return loop.result ? fmt::format("Returned {}", *loop.result) : "Not looping";
}

// Phases go clockwise from the top, and `turn` counts them.
Point on_ring(Point centre, Point radii, float turn) {
  const float angle = turn * 2 * std::numbers::pi_v<float> / 5;
  return centre + Point{radii.x * std::sin(angle), -radii.y * std::cos(angle)};
}

void draw_phase_pill(Scene& scene, Rect pill, bool present) {
  const Theme& theme = scene.theme();
  scene.canvas.box(pill, present ? theme.accent_wash : theme.card,
                   present ? theme.accent : theme.border, std::min(pill.height / 2, 16.0F),
                   present ? 2 : 1);
}

void draw_phase_ring(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const LoopState& loop = scene.base().loop;
  const Rect inside = panel_card(canvas, box, loop_panel.heading(scene, "event_base_loop"));
  constexpr float high = 48;
  const Point radii{std::min((inside.width - 180) / 1.9F, 260.0F),
                    std::min((inside.height - high - 16) / 1.81F, 190.0F)};
  const Point centre = inside.centre() + Point{0, radii.y * 0.095F};
  const auto phases = phases_of(scene.base(), scene.state().ended);
  std::vector<Rect> pills;
  for (const PhaseBox& phase : phases) {
    pills.push_back(Rect::around(on_ring(centre, radii, static_cast<float>(pills.size())),
                                 std::max(canvas.width(phase.name, Face::mono_small) + 20, 96.0F),
                                 high));
  }
  // Each arc ends in an arrow where it meets the next phase.
  constexpr int pieces = 40;
  for (std::size_t from = 0; from < pills.size(); ++from) {
    const auto point = [&](int piece) {
      return on_ring(centre, radii, static_cast<float>(from) + static_cast<float>(piece) / pieces);
    };
    int piece = 1;
    for (; piece < pieces && !pills[(from + 1) % pills.size()].contains(point(piece + 1)); ++piece)
      canvas.line(point(piece - 1), point(piece), theme.muted, 2);
    canvas.arrow(point(piece - 1), point(piece), theme.muted, 2);
  }
  for (std::size_t which = 0; which < pills.size(); ++which) {
    draw_phase_pill(scene, pills[which], phases[which].phase == loop.phase);
    Rect words = pills[which].inset(4, 4);
    if (!phases[which].found.empty())
      canvas.label(words.cut_bottom(20), phases[which].found, Face::small, theme.muted,
                   Align::centre);
    canvas.label(words, phases[which].name, Face::mono_small, theme.text, Align::centre);
  }
  canvas.label(Rect::around(centre + Point{0, radii.y * 0.2F}, 160, 24), position_text(loop),
               Face::bold, theme.text, Align::centre);
}

// From the end of the last phase, back below them all, to the first.
void draw_way_back(Scene& scene, Rect pills) {
  Canvas& canvas = scene.canvas;
  const Colour ink = scene.record().kind == Step::iteration && scene.base().loop.iteration > 1
                         ? scene.theme().accent
                         : scene.theme().muted;
  const float level = pills.centre().y;
  const float below = pills.bottom() + 4;
  const float right = pills.right() + 11;
  const float left = pills.x - 17;
  const std::array<Point, 10> way{{{pills.right(), level},
                                   {right - 4, level},
                                   {right, level + 4},
                                   {right, below - 4},
                                   {right - 4, below},
                                   {left + 4, below},
                                   {left, below - 4},
                                   {left, level + 4},
                                   {left + 4, level},
                                   {pills.x, level}}};
  for (std::size_t to = 1; to + 1 < way.size(); ++to) canvas.line(way[to - 1], way[to], ink, 1.5F);
  canvas.arrow(way[way.size() - 2], way.back(), ink);
}

// For a card that is too small for the ring.
void draw_phase_column(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const LoopState& loop = scene.base().loop;
  const std::string position = position_text(loop);
  Rect inside = panel_card(canvas, box, loop_panel.heading(scene, position));
  const float way_back = inside.cut_left(26).x + 4;
  const float pitch = std::min(inside.height / 5, 64.0F);
  std::vector<Rect> pills;
  for (const PhaseBox& phase : phases_of(scene.base(), scene.state().ended)) {
    const Rect pill = inside.cut_top(pitch).with_height(std::min(pitch - 3, 24 + pitch / 5));
    draw_phase_pill(scene, pill, phase.phase == loop.phase);
    Rect words = pill.inset(padding, 0);
    canvas.label(words.cut_left(canvas.width(phase.name, Face::mono_small), 4), phase.name,
                 Face::mono_small, theme.text);
    canvas.label_that_fits(words, std::array{phase.found}, Face::small, theme.muted, Align::right);
    if (!pills.empty() && pill.y > pills.back().bottom() + 10)
      canvas.arrow(pills.back().bottom_middle(), pill.top_middle(), theme.muted, 2);
    pills.push_back(pill);
  }
  const Point top{way_back, pills.front().centre().y};
  const Point bottom{way_back, pills.back().centre().y};
  canvas.line(pills.back().left_middle(), bottom, theme.muted, 2);
  canvas.line(bottom, top, theme.muted, 2);
  canvas.arrow(top, pills.front().left_middle(), theme.muted, 2);
}

// A program with no base has none of libevent's phases.
void draw_own_loop(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  constexpr std::string_view title = "No libevent loop";
  canvas.label(box.cut_left(canvas.width(title, Face::small_bold) + 4, padding).inset(2, 0), title,
               Face::small_bold, scene.theme().muted);
  const ThreadId thread = scene.record().thread;
  const ThreadStretch* stretch = scene.replay.lanes().stretch_at(thread, scene.replay.step());
  if (stretch == nullptr || scene.state().ended) return;
  const std::string text =
      fmt::format("{}: {}", thread_name(thread), stretch_wordings(scene.replay, *stretch).front());
  const Rect pill =
      box.cut_left(std::min(canvas.width(text, Face::small) + 2 * padding, box.width));
  draw_phase_pill(scene, pill, false);
  canvas.label(pill, text, Face::small, scene.theme().text, Align::centre);
}

void draw_loop(Scene& scene, Rect box) {
  if (box.height >= 300 && box.width >= 420) return draw_phase_ring(scene, box);
  if (box.height >= 150) return draw_phase_column(scene, box);
  box = box.with_height(30);
  box.y -= 2;
  box.height = 28;
  if (does_without_base(scene.replay.history())) return draw_own_loop(scene, box);
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const LoopState& loop = scene.base().loop;
  const std::string position = position_text(loop);
  canvas.label(
      box.cut_left(std::max(canvas.width(position, Face::small_bold), 86.0F) + 4, gap).inset(2, 0),
      position, Face::small_bold, theme.muted);
  help_button(canvas, box, loop_panel.title, loop_panel.help);
  box.cut_left(14);
  box.cut_right(12);

  const auto phases = phases_of(scene.base(), scene.state().ended);
  draw_way_back(scene, box);
  float spare = box.width - arrow_room * static_cast<float>(phases.size() - 1);
  for (const PhaseBox& phase : phases) spare -= canvas.width(phase.name, Face::mono_small);
  for (const PhaseBox& phase : phases) {
    const float name_width = canvas.width(phase.name, Face::mono_small);
    const Rect pill = box.cut_left(name_width + spare / static_cast<float>(phases.size()));
    const bool present = phase.phase == loop.phase;
    draw_phase_pill(scene, pill, present);
    Rect words = pill.inset(std::clamp(spare / 40, 2.0F, padding), 0);
    canvas.label(words.cut_left(name_width, 4), phase.name, Face::mono_small, theme.text);
    std::string number = phase.found;
    if (phase.phase >= Phase::wait)
      std::erase_if(number, [](unsigned char letter) { return std::isdigit(letter) == 0; });
    canvas.label_that_fits(words, std::array{phase.found, number}, Face::small,
                           present ? theme.text : theme.muted, Align::right);
    if (&phase == &phases.back()) break;
    const Rect between = box.cut_left(arrow_room).inset(2, 0);
    canvas.arrow(between.left_middle(), between.right_middle(), theme.muted);
  }
}

}  // namespace

void draw_loop_icon(Scene& scene, Point centre, float radius, const LoopState& loop) {
  const Theme& theme = scene.theme();
  scene.canvas.ring(centre, radius, theme.faint);
  for (int turn = 0; turn < 5; ++turn) {
    const bool present = loop.depth > 0 && static_cast<int>(loop.phase) == turn + 1;
    scene.canvas.disc(on_ring(centre, {radius, radius}, static_cast<float>(turn)), present ? 6 : 3,
                      present ? theme.text : theme.faint);
  }
}

const PanelDescription loop_panel{
    .title = "The loop's phases",
    .help =
        "One iteration of event_base_loop, which then begins again. It checks whether it was asked "
        "to "
        "stop, works out how long it may sleep, and sleeps in the kernel. Then it queues the "
        "timers that are due, and calls the callbacks of one priority.\n\nEach phase shows what it "
        "found in this iteration.",
    .draw = draw_loop,
    .size_alone = Point{1200, 46},
    .slide_width = 1.2F,
};

}  // namespace loopscope
