#include "ui/panels/state_diagram.h"

#include "trace/bits.h"

namespace loopscope {
namespace {

// The first three are the upper row. The others appear below when the run uses them.
enum class Stage : std::uint8_t { idle, pending, active, later, finalizing };
constexpr auto stage_names =
    std::to_array<std::string_view>({"idle", "pending", "active", "later", "finalizing"});

constexpr float node_height = 26;
constexpr float arc_room = 17;

struct Transition {
  Stage from = Stage::idle;
  Stage to = Stage::idle;

  bool operator==(const Transition&) const = default;
};

constexpr auto possible_moves = std::to_array<Transition>({
    {Stage::idle, Stage::pending},
    {Stage::pending, Stage::idle},
    {Stage::pending, Stage::active},
    {Stage::active, Stage::pending},
    {Stage::idle, Stage::active},
    {Stage::active, Stage::idle},
    {Stage::idle, Stage::later},
    {Stage::later, Stage::active},
    {Stage::active, Stage::finalizing},
});

Stage stage_of(int flags) {
  if ((flags & flag::finalizing) != 0) return Stage::finalizing;
  if ((flags & flag::active) != 0) return Stage::active;
  if ((flags & flag::active_later) != 0) return Stage::later;
  return (flags & (flag::inserted | flag::timeout)) != 0 ? Stage::pending : Stage::idle;
}

bool is_used(const Scene& scene, Stage stage) {
  const int bit = stage == Stage::later ? flag::active_later : flag::finalizing;
  return stage <= Stage::active || (scene.replay.history().flags_seen & bit) != 0;
}

// With the step that made it.
std::pair<Transition, std::optional<StepIndex>> latest_move(std::span<const FlagChange> changes) {
  if (changes.empty()) return {};
  const Stage now = stage_of(changes.back().flags);
  for (std::size_t index = changes.size() - 1; index > 0; --index) {
    if (const Stage before = stage_of(changes[index - 1].flags); before != now) {
      return {{before, now}, changes[index].step};
    }
  }
  return {{now, now}, std::nullopt};
}

Rect node_of(Rect box, Stage stage) {
  const float wide = std::min((box.width - 44) / 3, 96.0F);
  const bool lower = stage > Stage::active;
  const auto column = static_cast<float>(index_of(stage) - (lower ? 2 : 0));
  return {box.x + (box.width - wide) / 2 * column,
          box.y + arc_room + (lower ? node_height + arc_room + 4 : 0), wide, node_height};
}

// Moves towards the right pass above, and moves back pass below.
void draw_move(Canvas& canvas, Rect box, Transition move, Colour colour, float thickness) {
  const Rect from = node_of(box, move.from);
  const Rect to = node_of(box, move.to);
  const bool forwards = from.x < to.x;
  if (from.x == to.x) {
    const Point aside{from.width / 4, 0};
    const bool down = from.y < to.y;
    return canvas.arrow((down ? from.bottom_middle() : from.top_middle()) + aside,
                        (down ? to.top_middle() : to.bottom_middle()) + aside, colour, thickness);
  }
  if (from.y < to.y) {
    const Point start = from.bottom_middle() - Point{from.width / 4, 0};
    return canvas.curved_arrow(start, {start.x, to.centre().y},
                               forwards ? to.left_middle() : to.right_middle(), colour, thickness);
  }
  if (from.y > to.y) {
    return canvas.arrow(forwards ? from.right_middle() : from.left_middle(),
                        to.bottom_middle() + Point{to.width / (forwards ? -4.0F : 4.0F), 0}, colour,
                        thickness);
  }
  if (index_of(move.from) + index_of(move.to) != 2) {
    const Point lift{0, forwards ? -5.0F : 5.0F};
    return canvas.arrow((forwards ? from.right_middle() : from.left_middle()) + lift,
                        (forwards ? to.left_middle() : to.right_middle()) + lift, colour,
                        thickness);
  }
  const Point start = forwards ? from.top_middle() : from.bottom_middle();
  const Point end = forwards ? to.top_middle() : to.bottom_middle();
  canvas.curved_arrow(start, (start + end) * 0.5F + Point{0, (forwards ? -1.7F : 1.7F) * arc_room},
                      end, colour, thickness);
}

}  // namespace

float state_diagram_height(const Scene& scene) {
  const bool two_rows = is_used(scene, Stage::later) || is_used(scene, Stage::finalizing);
  return node_height + 2 * arc_room + (two_rows ? node_height + 6 : 0);
}

void draw_state_diagram(Scene& scene, Rect box, std::span<const FlagChange> changes) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const auto [latest, step] = latest_move(changes);
  const bool just_now = step == scene.replay.step();
  const Colour emphasis = just_now ? theme.accent : theme.text;

  for (const Transition move : possible_moves) {
    if (move != latest && is_used(scene, move.from) && is_used(scene, move.to))
      draw_move(canvas, box, move, theme.faint, 1);
  }
  if (latest.from != latest.to) draw_move(canvas, box, latest, emphasis, 2);

  for (std::size_t index = 0; index < stage_names.size(); ++index) {
    const auto stage = static_cast<Stage>(index);
    if (!is_used(scene, stage)) continue;
    const bool present = stage == latest.to;
    const Rect node = node_of(box, stage);
    canvas.box(node, present && just_now ? theme.accent_wash : theme.well,
               present ? emphasis : theme.border, node_height / 2, present ? 2 : 1);
    canvas.label(node, stage_names[index], present ? Face::small_bold : Face::small,
                 present ? theme.text : theme.muted, Align::centre);
  }
}

}  // namespace loopscope
