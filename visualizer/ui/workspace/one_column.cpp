// The workspace on a phone: one column that scrolls, above the step's sentence.
#include "ui/panels/panels.h"
#include "ui/workspace/gaps_strip.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

bool Workspace::needs_one_column(Rect screen) {
  return screen.width < 620 || screen.height < 400;
}

void Workspace::draw_one_column(Frame& frame, Scene& scene, Rect box, const Player& player,
                                const RunContext& context) {
  Canvas& canvas = scene.canvas;
  canvas.set_region("sentence");
  sentence_panel.draw(scene, box.cut_bottom(box.width < 600 ? 84 : 50, 4));
  if (!context.is_lesson) draw_gaps(scene, box, context.without_libevent);
  draw_findings(scene, box, context);

  // Another lesson must not open where this one was scrolled to.
  const IdScope run_scope(context.title);
  ScrollArea column(context.side ? "lesson's column" : "column", box);
  Rect& rest = column.rest;
  // A little of the next panel stays in sight, to show that there is one.
  const float tallest = std::clamp(box.height - 50, 300.0F, 480.0F);
  if (context.side) {
    canvas.set_region("lesson");
    context.side->draw(scene, rest.cut_top(tallest, gap));
  }

  Column slots = picture_slots(scene, context);
  const bool source_first = context.focus == Panel::source || shows_editor();
  slots.insert(source_first ? slots.begin() : slots.end(),
               {Panel::source, {0, tallest}, 0, 1, true});
  add_output(scene, slots, context);
  for (const Slot& slot : slots) {
    // A picture that is much too wide scrolls sideways.
    const float wide = slot.wanted.x > narrow_picture ? slot.wanted.x * 0.85F : 0;
    if (wide <= rest.width) {
      draw_column(scene, rest.cut_top(slot.wanted.y, gap), {slot}, context, nullptr);
      continue;
    }
    const IdScope scope(panel_names[index_of(slot.panel)]);
    ScrollArea sideways("sideways", rest.cut_top(slot.wanted.y + padding, gap), true);
    sideways.rest.width = sideways.content_width = wide;
    draw_column(scene, sideways.rest.cut_top(slot.wanted.y), {slot}, context, nullptr);
  }
  if (!context.panels || context.panels->contains(Panel::timeline)) {
    canvas.set_region("timeline");
    timeline_panel.draw(scene, rest.cut_top(context.focus == Panel::timeline ? 240 : 30, gap));
  }

  Rect row = rest.cut_top(54, 2);
  canvas.set_region("outside");
  outside_.draw(scene, row, player, WhatIf::obstacle(player, context.start_again));
  explorer_.draw_why_button(scene, row);
  row = rest.cut_top(54);
  bookmarks_.draw(frame, scene, row);
}

}  // namespace loopscope
