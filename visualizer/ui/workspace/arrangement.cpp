// Where each panel of the workspace goes.
#include <fmt/format.h>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/workspace/gaps_strip.h"
#include "ui/workspace/workspace.h"

namespace loopscope {
namespace {

constexpr Track side_track{320, 1};
constexpr Track source_track{578, 1};
constexpr Track structure_track{290, 1.5F};

void draw_position(Scene& scene, Rect& row, const Player& player) {
  const std::string total =
      player.live() || scene.future_hidden ? "" : fmt::format(" / {}", scene.last_known);
  const std::string text =
      fmt::format("t = {} · step {}{}", time_text(scene.state().time), scene.replay.step(), total);
  const float wide = std::max(scene.canvas.width(text, Face::mono_small), 190.0F);
  scene.canvas.label(row.cut_right(wide, gap), text, Face::mono_small, scene.theme().muted,
                     Align::right);
}

void draw_problem(Canvas& canvas, Rect box, const std::string& problem) {
  canvas.set_region("problem");
  canvas.box(box, canvas.theme.bad_wash, canvas.theme.bad, 8);
  box = box.inset(padding, 6);
  canvas.label(box.cut_top(26), "That has a mistake. This is still the last good run.", Face::bold,
               canvas.theme.bad);
  ScrollArea area("problem", box);
  area.rest.cut_top(canvas.paragraph(area.rest, problem, Face::mono_small, canvas.theme.text));
}

bool wants(const RunContext& context, Panel panel) {
  return !context.panels || context.panels->contains(panel);
}

bool shows_findings(const RunContext& context) {
  return !context.is_lesson || (context.panels && context.panels->contains(Panel::findings));
}

}  // namespace

void Workspace::draw_run(Frame& frame, Scene& scene, Rect box, const Player& player,
                         const RunContext& context) {
  if (shows_findings(context)) findings_.follow(scene.trace(), scene.last_known, frame.still);
  Canvas& canvas = scene.canvas;
  Rect phases = box.cut_top(30, gap);
  canvas.set_region("position");
  draw_position(scene, phases, player);
  explorer_.draw_hidden_menu(scene, phases);
  draw_base_menu(scene, phases);
  canvas.set_region("loop");
  if (wants(context, Panel::loop)) loop_panel.draw(scene, phases);

  const float timeline_height = box.height > 800 ? 102 : box.height > 600 ? 66 : 30;
  canvas.set_region("timeline");
  if (wants(context, Panel::timeline))
    timeline_panel.draw(scene, box.cut_bottom(timeline_height, 6));
  Rect words = box.cut_bottom(54, gap);
  canvas.set_region("outside");
  outside_.draw(scene, words, player, WhatIf::obstacle(player, context.start_again));
  bookmarks_.draw(frame, scene, words);
  explorer_.draw_why_button(scene, words);
  canvas.set_region("sentence");
  sentence_panel.draw(scene, words);
  if (!context.is_lesson) draw_gaps(scene, box);
  draw_findings(scene, box, context);
  draw_columns(scene, box, context);
}

void Workspace::draw_findings(Scene& scene, Rect& box, const RunContext& context) {
  if (!shows_findings(context) || (findings_.empty() && !context.is_lesson)) return;
  if (findings_.draw(scene, box.cut_bottom(findings_.height(scene.canvas, box.width), gap)))
    tabs_.tab = TabbedCard::Tab::program;
}

void Workspace::draw_reading(Scene& scene, Rect box, const RunContext& context,
                             const SidePanel* side) {
  const auto draw_tabs = [&](Rect room) {
    explorer_.draw_status(scene, room, tabs_);
    tabs_.draw(scene, room, side, tools(context));
  };
  if (context.problem.empty() && !wants(context, Panel::output)) return draw_tabs(box);
  const bool reads_problem = !context.problem.empty() && !shows_editor();  // which marks it itself
  const std::vector<Rect> reading =
      splits_.rows("reading", box,
                   std::to_array<Track>({{reads_problem ? 300.0F : 430.0F, 3},
                                         {reads_problem ? 230.0F : 102.0F, 1}}));
  draw_tabs(reading[0]);
  scene.canvas.set_region("output");
  if (context.problem.empty()) {
    output_panel.draw(scene, reading[1]);
  } else {
    draw_problem(scene.canvas, reading[1], context.problem);
  }
}

void Workspace::draw_columns(Scene& scene, Rect box, const RunContext& context) {
  const auto columns_within = [](float width) {
    return static_cast<std::size_t>(std::max(width / (structure_track.size + gap), 0.0F));
  };
  const std::size_t beside_side =
      columns_within(box.width - side_track.size - source_track.size - gap);
  const std::size_t needed = arrange_in_columns(shown_, box.height, 1, 3).size();
  const bool side_has_column =
      context.side && (needed <= beside_side || context.side_keeps_column) && box.width > 1200;
  const auto structure_count = std::ranges::count_if(
      shown_, [](Panel panel) { return description_of(panel).column.has_value(); });
  const std::size_t room =
      side_has_column ? beside_side
                      : std::max<std::size_t>(columns_within(box.width - source_track.size), 2);
  const std::vector<Column> columns = arrange_in_columns(
      shown_, box.height, structure_count > (side_has_column ? 3 : 2) ? 2 : 1, room);

  std::vector<Track> tracks;
  if (side_has_column) tracks.push_back(side_track);
  tracks.push_back(source_track);
  tracks.insert(tracks.end(), columns.size(), structure_track);
  const std::vector<Rect> boxes = splits_.columns("columns", box, tracks);
  auto next_box = boxes.begin();

  scene.canvas.set_region("lesson");
  if (side_has_column) context.side->draw(scene, *next_box++);
  draw_reading(scene, *next_box++, context,
               context.side && !side_has_column ? &*context.side : nullptr);

  for (const Column& column : columns) accordion_.draw(scene, *next_box++, column, splits_);
}

void Workspace::draw_alone(Frame& frame, const Player& player, Panel panel) {
  Requests ignored;
  Scene scene = scene_of(frame, player, ignored);
  draw_panel(scene, frame.screen.inset(gap), panel);
}

void Workspace::draw_panel(Scene& scene, Rect box, Panel panel) {
  if (panel == Panel::source) return tabs_.draw_source(scene, box, presenting_);
  if (panel != Panel::findings) return description_of(panel).draw(scene, box);
  findings_.follow(scene.trace(), scene.replay.step(), true);
  findings_.draw(scene, box);
}

}  // namespace loopscope
