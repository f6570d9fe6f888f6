// Where each panel of the workspace goes.
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/workspace/gaps_strip.h"
#include "ui/workspace/workspace.h"

namespace loopscope {
namespace {

constexpr Track side_track{312, 1};
constexpr float whole_source = 578;  // no line of the engine is wrapped
constexpr float least_source = 400;
constexpr float picture_width = 290;
constexpr float widest_picture = 690;
// In a narrower window the side panel is a tab, and in a still narrower the pictures go below.
constexpr float least_for_side = 1060;
constexpr float least_for_columns = 860;

void draw_position(Scene& scene, Rect& row, const Player& player) {
  const std::string total =
      player.live() || scene.future_hidden ? "" : fmt::format(" / {}", scene.last_known);
  const std::string step = fmt::format("step {}{}", scene.replay.step(), total);
  const std::string time = "t = " + time_text(scene.state().time);
  Canvas& canvas = scene.canvas;
  const float step_width = canvas.width(step, Face::small);
  Rect room =
      row.cut_right(std::max(canvas.width(time, Face::bold) + padding + step_width, 170.0F), gap);
  const Rect count = room.cut_right(step_width, padding);
  canvas.label(room, time, Face::bold, scene.theme().text, Align::right);
  canvas.label(count, step, Face::small, scene.theme().muted);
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

float timeline_height(const Scene& scene, float room, bool in_focus) {
  // In focus, it has a title and a legend, and its lanes are twice as high.
  if (in_focus)
    return std::floor(
        std::clamp(2 * timeline_panel.wants(scene).y + 60, room * 0.42F, room * 0.62F));
  const float wanted = timeline_panel.wants(scene).y;
  // Short of room, its lanes get thinner before any is left out.
  const float most = room > 800   ? 170
                     : room > 600 ? std::clamp(wanted * 0.84F, 128.0F, 142.0F)
                                  : 30;
  return std::min(wanted, most);
}

float widest_of(const Column& slots) {
  float widest = picture_width;
  for (const Slot& slot : slots) widest = std::max(widest, slot.wanted.x);
  return widest > narrow_picture ? std::min(widest, widest_picture) : picture_width;
}

// Takes from `slots` the wide pictures, the one in focus, and any others that fit beside them.
Column take_wide_column(Column& slots, float height) {
  const auto belongs = [](const Slot& slot) {
    return slot.wanted.x > narrow_picture || slot.stays_open;
  };
  for (const Slot& slot : slots) height -= belongs(slot) ? slot.wanted.y + gap : 0;
  Column wide;
  Column others;
  for (const Slot& slot : slots) {
    const bool fits = !belongs(slot) && slot.wanted.y <= height;
    if (fits) height -= slot.wanted.y + gap;
    (belongs(slot) || fits ? wide : others).push_back(slot);
  }
  slots = std::move(others);
  return wide;
}

std::size_t columns_within(float width) {
  return static_cast<std::size_t>(std::max(width / (picture_width + gap), 0.0F));
}

}  // namespace

void Workspace::draw_run(Frame& frame, Scene& scene, Rect box, const Player& player,
                         const RunContext& context) {
  // A picture stands alone, so it tells of nothing later than its own step.
  if (shows_findings(context))
    findings_.follow(scene.trace(), frame.still ? scene.replay.step() : scene.last_known,
                     frame.still);
  Canvas& canvas = scene.canvas;
  Rect phases = box.cut_top(30, gap);
  canvas.set_region("position");
  draw_position(scene, phases, player);
  explorer_.draw_hidden_menu(scene, phases);
  draw_base_menu(scene, phases);
  if (needs_one_column(frame.screen)) {
    canvas.set_region("toolbar");
    if (box.width < 604 && phases.width > 60)
      canvas.label(phases, context.title, Face::bold, scene.theme().text);
    return draw_one_column(frame, scene, box, player, context);
  }
  canvas.set_region("loop");
  if (wants(context, Panel::loop) && context.focus != Panel::loop && phases.width > 700)
    loop_panel.draw(scene, phases);

  const bool stacked = box.width < least_for_columns;
  const SidePanel* side = context.side ? &*context.side : nullptr;
  if (side != nullptr && box.width >= least_for_side) {
    const std::array tracks{side_track,
                            Track{std::min(box.width - side_track.size - gap, 1030.0F), 4}};
    const std::vector<Rect> parts = splits_.columns("side", box, tracks);
    canvas.set_region("lesson");
    std::exchange(side, nullptr)->draw(scene, parts[0]);
    box = parts[1];
  }

  canvas.set_region("timeline");
  if (const bool in_focus = context.focus == Panel::timeline;
      wants(context, Panel::timeline) && !editor_is_enlarged(context)) {
    const float high = stacked && !in_focus ? 30 : timeline_height(scene, box.height, in_focus);
    timeline_height_ = std::min(std::max(timeline_height_, high), box.height * 0.62F);
    timeline_panel.draw(scene, box.cut_bottom(high > 30 ? timeline_height_ : high, 6));
  }
  Rect words = box.cut_bottom(stacked ? 66 : 54, gap);
  canvas.set_region("outside");
  outside_.draw(scene, words, player, WhatIf::obstacle(player, context.start_again));
  bookmarks_.draw(frame, scene, words);
  explorer_.draw_why_button(scene, words);
  canvas.set_region("sentence");
  sentence_panel.draw(scene, words);
  if (!context.is_lesson) draw_gaps(scene, box, context.without_libevent);
  draw_findings(scene, box, context);
  if (editor_is_enlarged(context)) return draw_enlarged_editor(scene, box, context, side);
  if (stacked) return draw_stacked(scene, box, context, side);
  draw_columns(scene, box, context, side);
}

void Workspace::draw_findings(Scene& scene, Rect& box, const RunContext& context) {
  const bool has_news = !findings_.empty() || findings_.has_account();
  if (!shows_findings(context) || !(has_news || context.is_lesson)) return;
  if (findings_.draw(scene, box.cut_bottom(findings_.height(scene.canvas, box.width), gap)))
    tabs_.tab = TabbedCard::Tab::program;
}

// A picture keeps the most room that it has wanted, so that panels do not jump at every step.
Slot Workspace::steady_slot(const Scene& scene, Panel panel) {
  Slot slot = slot_for(scene, panel);
  Slot& most = largest_.try_emplace(panel, slot).first->second;
  slot.wanted = {std::max(slot.wanted.x, most.wanted.x), std::max(slot.wanted.y, most.wanted.y)};
  slot.least = std::max(slot.least, most.least);
  return most = slot;
}

Column Workspace::picture_slots(const Scene& scene, const RunContext& context) {
  Column slots;
  if (context.focus == Panel::loop) slots.push_back({Panel::loop, {440, 310}, 190, 4, true});
  for (const Panel panel : shown_) {
    if (!description_of(panel).column) continue;
    Slot slot = steady_slot(scene, panel);
    slot.stays_open = panel == context.focus;
    if (slot.stays_open) slot.growth *= 4;
    slots.insert(slot.stays_open ? slots.begin() : slots.end(), slot);
  }
  return slots;
}

void Workspace::draw_column(Scene& scene, Rect box, const Column& column, const RunContext& context,
                            const SidePanel* side) {
  accordion_.draw(scene, box, column, splits_, [&](Rect room, Panel panel) {
    if (panel == Panel::source) {
      explorer_.draw_status(scene, room, tabs_);
      tabs_.draw(scene, room, side, tools(context));
    } else if (panel == Panel::output && !context.problem.empty()) {
      draw_problem(scene.canvas, room, context.problem);
    } else {
      description_of(panel).draw(scene, room);
    }
  });
}

// The output or, in its place, what is wrong with the source.
void Workspace::add_output(const Scene& scene, Column& column, const RunContext& context) {
  const float room_for_problem = shows_editor() ? 102 : 230;  // the editor marks it itself
  if (!context.problem.empty())
    return column.push_back(
        {Panel::output, {290, room_for_problem}, room_for_problem * 0.7F, 1, true});
  if (!wants(context, Panel::output)) return;
  Slot slot = steady_slot(scene, Panel::output);
  slot.stays_open = context.focus == Panel::output;
  slot.growth = slot.stays_open ? 4 : 0.3F;
  // Beside a page, its last four lines are enough, and the source needs the room.
  if (context.is_lesson && !slot.stays_open) slot.wanted.y = std::min(slot.wanted.y, 122.0F);
  column.push_back(slot);
}

void Workspace::draw_unused(Scene& scene, Rect& box, const RunContext& context) {
  if (context.panels) return;
  std::vector<Panel> unused = unused_pictures(scene);
  std::erase_if(unused, [&](Panel panel) { return shown_.contains(panel); });
  if (unused.empty()) return;
  Canvas& canvas = scene.canvas;
  canvas.set_region("unused");
  Rect row = box.cut_bottom(22, 4).inset(4, 0);
  const std::string_view caption = scene.live ? "Not used so far:" : "Not used:";
  canvas.label(row.cut_left(canvas.width(caption, Face::small), gap), caption, Face::small,
               canvas.theme.muted);
  for (const Panel panel : unused) {
    const std::string_view title = description_of(panel).title;
    const float wide = canvas.width(title, Face::small);
    if (wide > row.width) return;
    const Rect name = row.cut_left(wide, padding);
    canvas.label(name, title, Face::small,
                 Canvas::hovered(name) ? canvas.theme.primary : canvas.theme.text);
    if (Canvas::clicked(name)) overruled_[panel] = true;
  }
}

void Workspace::draw_columns(Scene& scene, Rect box, const RunContext& context,
                             const SidePanel* side) {
  draw_unused(scene, box, context);
  Column slots = picture_slots(scene, context);
  const bool source_leads = context.focus == Panel::source || shows_editor();
  const float widest = source_leads ? std::min(widest_of(slots), 440.0F) : widest_of(slots);
  const bool has_wide = widest > narrow_picture;
  std::vector<Column> columns;
  std::vector<Track> tracks;
  // The source's lines are wrapped, if that makes room for the pictures that a lesson lists.
  const std::size_t needed = arrange_in_columns(slots, box.height * 1.06F, 1, 3).size();
  const bool wraps =
      has_wide || (context.panels && !source_leads &&
                   needed > std::max<std::size_t>(columns_within(box.width - whole_source), 1));
  const float source_width = wraps ? least_source : whole_source;
  float spare = box.width - source_width;
  if (has_wide) {
    columns.push_back(take_wide_column(slots, box.height));
    // It gives up a little of its width, if that makes room for another column.
    const std::size_t more = std::min(columns_within(spare - widest * 0.85F - gap), slots.size());
    const float for_more = static_cast<float>(more) * (picture_width + gap);
    tracks.push_back({std::min(widest, spare - for_more - gap), 1});
    spare = for_more + 1;
  }
  if (const std::size_t room = std::max<std::size_t>(columns_within(spare), has_wide ? 0 : 1);
      room > 0) {
    for (Column& column : arrange_in_columns(slots, box.height, slots.size() > 2 ? 2 : 1, room)) {
      columns.push_back(std::move(column));
      tracks.push_back({has_wide ? picture_width : widest, has_wide ? 0.5F : 3});
    }
    slots.clear();
  }

  Column& reading =
      columns.emplace_back(Column{{Panel::source, {least_source, 330}, 230, 3, true}});
  reading.insert(reading.end(), slots.begin(), slots.end());
  add_output(scene, reading, context);
  tracks.push_back({source_width, wraps ? 2 : 0.5F});
  const std::vector<Rect> boxes = splits_.columns("columns", box, tracks);
  for (std::size_t column = 0; column < columns.size(); ++column)
    draw_column(scene, boxes[column], columns[column], context, side);
}

void Workspace::draw_stacked(Scene& scene, Rect box, const RunContext& context,
                             const SidePanel* side) {
  Column slots = picture_slots(scene, context);
  const bool has_wide = widest_of(slots) > narrow_picture;
  add_output(scene, slots, context);
  const Column reading{{Panel::source, {}, 0, 1, true}};
  if (slots.empty()) return draw_column(scene, box, reading, context, side);
  const std::vector<Rect> rows = splits_.rows(
      "halves", box, std::to_array<Track>({{side != nullptr ? 360.0F : 290.0F}, {270}}));
  draw_column(scene, rows[0], reading, context, side);

  const std::size_t room = has_wide ? 1 : columns_within(box.width + gap);
  const std::vector<Column> columns = arrange_in_columns(slots, rows[1].height, 1, room);
  const std::vector<Rect> boxes =
      splits_.columns("stacked", rows[1], std::vector(columns.size(), Track{picture_width}));
  for (std::size_t column = 0; column < columns.size(); ++column)
    draw_column(scene, boxes[column], columns[column], context, side);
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
