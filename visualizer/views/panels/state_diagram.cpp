#include "views/panels/state_diagram.h"

#include "model/bits.h"

namespace loopscope {
namespace {

enum class Stage : std::uint8_t { idle, pending, active };
constexpr auto stage_names = std::to_array<std::string_view>({"idle", "pending", "active"});

constexpr float node_height = 26;
constexpr float arc_room = 17;

Stage stage_of(int flags) {
  if ((flags & flag::active) != 0) return Stage::active;
  return (flags & (flag::inserted | flag::timeout)) != 0 ? Stage::pending : Stage::idle;
}

struct Move {
  Stage from = Stage::idle;
  Stage to = Stage::idle;
  bool just_now = false;
};

Move latest_move(const Scene& scene, std::span<const FlagChange> changes) {
  if (changes.empty()) return {};
  const Stage now = stage_of(changes.back().flags);
  for (std::size_t index = changes.size() - 1; index > 0; --index) {
    if (const Stage before = stage_of(changes[index - 1].flags); before != now) {
      return {before, now, changes[index].step == scene.replay.step()};
    }
  }
  return {now, now};
}

// Moves towards the right pass above, and moves back pass below.
void draw_move(Scene& scene, Rect from, Rect to, bool neighbours, Colour colour, float thickness) {
  const bool forwards = from.x < to.x;
  if (neighbours) {
    const Point lift{0, forwards ? -5.0F : 5.0F};
    return scene.canvas.arrow((forwards ? from.right_middle() : from.left_middle()) + lift,
                              (forwards ? to.left_middle() : to.right_middle()) + lift, colour,
                              thickness);
  }
  const Point start = forwards ? from.top_middle() : from.bottom_middle();
  const Point end = forwards ? to.top_middle() : to.bottom_middle();
  const Point pull = (start + end) * 0.5F + Point{0, (forwards ? -1.7F : 1.7F) * arc_room};
  scene.canvas.curved_arrow(start, pull, end, colour, thickness);
}

}  // namespace

float state_diagram_height(const Scene& /*scene*/) {
  return node_height + 2 * arc_room;
}

void draw_state_diagram(Scene& scene, Rect box, std::span<const FlagChange> changes) {
  const Theme& theme = scene.theme();
  const Move move = latest_move(scene, changes);
  const float wide = std::min((box.width - 44) / 3, 96.0F);
  const auto node = [&](std::size_t stage) {
    return Rect{box.x + (box.width - wide) / 2 * static_cast<float>(stage), box.y + arc_room, wide,
                node_height};
  };
  const Colour emphasis = move.just_now ? theme.accent : theme.text;

  for (std::size_t from = 0; from < stage_names.size(); ++from) {
    for (std::size_t to = 0; to < stage_names.size(); ++to) {
      if (from == to) continue;
      const bool taken = from == index_of(move.from) && to == index_of(move.to);
      draw_move(scene, node(from), node(to), from + to != 2, taken ? emphasis : theme.faint,
                taken ? 2 : 1);
    }
    const bool present = from == index_of(move.to);
    scene.canvas.box(node(from), present && move.just_now ? theme.accent_wash : theme.well,
                     present ? emphasis : theme.border, node_height / 2, present ? 2 : 1);
    scene.canvas.label(node(from), stage_names[from], present ? Face::small_bold : Face::small,
                       present ? theme.text : theme.muted, Align::centre);
  }
}

}  // namespace loopscope
