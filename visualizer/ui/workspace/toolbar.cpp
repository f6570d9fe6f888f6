// The workspace's top row.
#include <fmt/format.h>

#include "trace/words.h"
#include "ui/kit/appearance.h"
#include "ui/scene/actors.h"
#include "ui/workspace/workspace.h"

namespace loopscope {
namespace {

void draw_folding_menu(Frame& frame, Rect& row, Folding& folding, bool& trace_lines) {
  Canvas& canvas = frame.canvas;
  const bool folded = folding != Folding{};
  bool switched = frame.pressed({Key{'f'}});
  const Rect box = row.cut_right(button_width(canvas, "Detail: some", Icon::down), 4);
  const std::string_view label = !folded                    ? "Detail: all"
                                 : folding == story_folding ? "Detail: story"
                                                            : "Detail: some";
  if (Popup menu{"folding", button(canvas, box, label, Look::plain, Icon::down), box, 380}) {
    menu.caption(canvas, "Step and Back pass over");
    const auto tick = [&](std::string_view what, bool& value) {
      if (menu.tick_box(canvas, what, value)) value = !value;
    };
    tick("The moves of a heap sift", folding.sifts);
    tick("Setting up and tearing down", folding.setup);
    tick("Bookkeeping: counts, flags, the time cache", folding.bookkeeping);
    if (menu.item(canvas, folded ? "Show every step" : "Show only the story", "F")) switched = true;
    menu.caption(canvas, "The reactor's source");
    tick("Show the lines that report steps", trace_lines);
  }
  if (switched) folding = folded ? Folding{} : story_folding;
}

void draw_title(Canvas& canvas, Rect row, const Replay& run, const RunContext& context) {
  const std::string& title = context.title;
  const Trace& trace = run.trace();
  const Theme& theme = canvas.theme;
  const std::string_view engine = context.without_libevent || trace.gaps.contains(Gap::no_engine)
                                      ? "no libevent"
                                  : does_without_base(run.history()) ? "no libevent so far"
                                                                     : engine_title(trace.engine);
  const std::string both = fmt::format("{} · {} clock", engine, clock_text(trace.clock));
  const float title_width = canvas.width(title, Face::bold);
  const bool roomy = title_width + canvas.width(both, Face::small_bold) + 30 <= row.width;
  const std::string_view tag = roomy ? both : engine;
  const float room = row.width - canvas.width(tag, Face::small_bold) - 30;
  if (room > 60)
    canvas.label(row.cut_left(std::min(title_width, room), 10), title, Face::bold, theme.text);
  if (canvas.width(tag, Face::small_bold) + 20 <= row.width)
    badge(canvas, row, tag, theme.primary, theme.primary_wash);
}

}  // namespace

// Returns true if the user asked to restart.
bool Workspace::draw_more_menu(Frame& frame, Rect& row, Player& player) {
  Canvas& canvas = frame.canvas;
  const Rect box = row.cut_right(button_width(canvas, "More", Icon::down), 4);
  bool restart = frame.pressed({Key{'r'}});
  if (Popup menu{"more", button(canvas, box, "More", Look::plain, Icon::down), box, 560}) {
    const bool two_columns = menu.rest.width > 500;
    Rect views = two_columns ? menu.rest.cut_right(240, 2 * padding) : Rect{};
    if (menu.item(canvas, "Restart", "R")) restart = true;
    controls_.draw_menu_items(canvas, menu, player);
    if (menu.item(canvas, "Bookmarks, and saving the run", "M")) bookmarks_.open();
    if (menu.item(canvas, "Present", "F5")) presenting_ = true;
    if (menu.item(canvas, "Index and glossary", "/")) frame.followed = {ProseLink::Kind::index};
    draw_appearance_items(frame, menu);
    if (two_columns) std::swap(menu.rest, views);
    menu.caption(canvas, "Pictures");
    for (const Panel panel : all_panels) {
      const PanelDescription& description = description_of(panel);
      if (!description.column || !description.suits(player.trace())) continue;
      const bool shown = shown_.contains(panel);
      if (menu.tick_box(canvas, description.title, shown)) overruled_[panel] = !shown;
    }
    if (menu.item(canvas, "The base's fields", "B")) {
      selected_ = EventId::none;
      tabs_.open_fields();
    }
    if (two_columns) menu.rest.y = std::max(menu.rest.y, views.y);
  }
  return restart;
}

void Workspace::draw_base_menu(Scene& scene, Rect& row) {
  Canvas& canvas = scene.canvas;
  const std::vector<BaseState>& bases = scene.state().bases;
  if (bases.size() <= 2 && pinned_ == BaseId::none) return;
  const std::string label = fmt::format("Base {}", index_of(scene.base_id));
  const Rect box = row.cut_left(button_width(canvas, label, Icon::down), 4);
  const Look look = pinned_ != BaseId::none ? Look::chosen : Look::plain;
  if (Popup menu{"bases", button(canvas, box, label, look, Icon::down), box, 300}) {
    if (menu.item(canvas, "Follow the one that is stepping")) pinned_ = BaseId::none;
    for (std::size_t index = 1; index < bases.size(); ++index) {
      if (bases[index].life == Life::alive &&
          menu.item(canvas, fmt::format("Pin base {}", index),
                    bases[index].loop.depth > 0 ? "looping" : "")) {
        pinned_ = static_cast<BaseId>(index);
      }
    }
  }
}

void Workspace::draw_toolbar(Frame& frame, Rect& box, Player& player, const RunContext& context,
                             WorkspaceRequests& requests) {
  Canvas& canvas = frame.canvas;
  canvas.set_region("toolbar");
  Rect row = box.cut_top(button_height, 6);
  const Rect way_out = row.cut_left(button_width(canvas, context.way_out), padding);
  requests.lessons = button(canvas, way_out, context.way_out) || frame.pressed({Key{'l'}});
  requests.restart = draw_more_menu(frame, row, player);
  draw_folding_menu(frame, row, player.folding, tabs_.shows_trace_lines);
  row.cut_right(gap);
  const std::optional<Control> main = context.side ? context.press_due : Control::step;
  if (box.width < 604) {
    // Where the thumb is. There is no room for more than the usual ones.
    Rect below = box.cut_bottom(button_height + 6, 6);
    return controls_.draw(frame, below, player, {}, main);
  }
  controls_.draw(frame, row, player, context.controls_named, main);
  draw_title(canvas, row, player.replay(), context);
}

}  // namespace loopscope
