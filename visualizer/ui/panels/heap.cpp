// The timer heap, as a tree and as the array that it really is.
#include <fmt/format.h>

#include <bit>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float narrowest_node = 66;
constexpr float widest_node = 104;
constexpr float tightest_level = tall_chip_height + 6;
constexpr float slot_number_height = 17;
constexpr float array_height = 44;
constexpr float name_line_height = 18;  // that a tall panel adds to the array
constexpr float tallest_picture = 400;  // so that the array stays near the tree

std::size_t parent_of(std::size_t slot) {
  return (slot - 1) / 2;
}

int level_of(std::size_t slot) {
  return static_cast<int>(std::bit_width(slot + 1)) - 1;
}

// How many slots, from the top, a box can hold as a tree.
std::size_t slots_that_fit(Rect box) {
  const auto levels =
      static_cast<unsigned>(std::clamp((box.height + 6) / tightest_level, 1.0F, 6.0F));
  const auto leaves = static_cast<std::size_t>(std::max(box.width / narrowest_node, 1.0F));
  return std::min((std::size_t{1} << levels) - 1, 2 * leaves);
}

// Gives each leaf a column, and puts each parent above its children.
class TreeLayout {
 public:
  TreeLayout(Rect box, std::size_t count) : box_(box), nodes_(count) {
    const std::size_t leaves = (count + 1) / 2;
    column_ = std::min(box.width / static_cast<float>(leaves), 150.0F);
    next_column_ = box.centre().x - column_ * static_cast<float>(leaves - 1) / 2;
    const auto deepest = static_cast<float>(std::max(level_of(count - 1), 1));
    level_height_ = std::min((box.height - tall_chip_height) / deepest, 76.0F);
    place(0);
  }

  const Rect& operator[](std::size_t slot) const { return nodes_[slot]; }

 private:
  float place(std::size_t slot) {
    const std::size_t left = 2 * slot + 1;
    float x = next_column_;
    if (left + 1 < nodes_.size()) {
      x = place(left);
      x = (x + place(left + 1)) / 2;
    } else if (left < nodes_.size()) {
      x = place(left) + (slot == 0 ? 50 : std::min(column_ - node_width(), 24.0F) / 2 + 4);
    } else {
      next_column_ += column_;
    }
    const float top = box_.y + level_height_ * static_cast<float>(level_of(slot));
    nodes_[slot] = {x - node_width() / 2, top, node_width(), tall_chip_height};
    return x;
  }

  [[nodiscard]] float node_width() const { return std::min(column_ - 4, widest_node); }

  Rect box_;
  std::vector<Rect> nodes_;
  float column_ = 0;
  float next_column_ = 0;
  float level_height_ = 0;
};

Chip timer_chip(const Scene& scene, EventId id) {
  return {id, Seat::heap, scene.lit(Topic::heap, id),
          time_text(scene.base().since_start(scene.event(id).ev_timeout))};
}

void draw_node(Scene& scene, Rect box, std::size_t slot) {
  const EventId id = scene.base().timeheap.slots[slot];
  if (id == EventId::none) {
    scene.canvas.fill(box, scene.theme().accent_wash);
    scene.canvas.dashed_outline(box, scene.theme().accent);
    scene.canvas.label(box, "hole", Face::small, scene.theme().accent, Align::centre);
    if (Canvas::clicked(box)) scene.requests.heap_slot = static_cast<int>(slot);
  } else if (draw_chip(scene, box, timer_chip(scene, id))) {
    scene.requests.heap_slot = static_cast<int>(slot);
  }
}

// Returns the top node's box.
Rect draw_tree(Scene& scene, Rect box, std::size_t count) {
  const TreeLayout tree(box, count);
  for (std::size_t slot = 1; slot < count; ++slot) {
    scene.canvas.line(tree[parent_of(slot)].centre(), tree[slot].top_middle() + Point{0, 6},
                      scene.theme().faint, 1.5F);
  }
  for (std::size_t slot = 0; slot < count; ++slot) {
    const Rect& node = tree[slot];
    draw_node(scene, node, slot);
    // There is room below a leaf, and beside any other node.
    const std::string number = fmt::format("[{}]", slot);
    const float wide = scene.canvas.width(number, Face::mono_small);
    const Point at = 2 * slot + 1 < count ? Point{node.x - wide - 4, node.y}
                                          : node.bottom_middle() + Point{-wide / 2, 2};
    scene.canvas.text(at, number, Face::mono_small, scene.theme().muted);
  }
  return tree[0];
}

// The corners beside the top node hold the event that is being sifted, and say how many are not
// shown.
void draw_corners(Scene& scene, Rect box, Rect top_node, Rect hand, std::size_t hidden) {
  Rect left{box.x + 3, box.y, top_node.x - box.x - 36, tall_chip_height};
  Rect right{top_node.right() + 9, box.y, box.right() - top_node.right() - 12, tall_chip_height};
  const bool held_on_left = left.width >= std::min(right.width, widest_node);
  if (hidden > 0) {
    scene.canvas.label((held_on_left ? right : left).with_height(20), more_text(hidden),
                       Face::small, scene.theme().muted, held_on_left ? Align::right : Align::left);
  }
  const EventId held = scene.base().timeheap.sifting;
  if (held == EventId::none) return;
  Chip chip = timer_chip(scene, held);
  chip.lit = true;
  if (hand.height > 0) {
    hand.cut_left(3);
    draw_chip(scene, hand.cut_left(widest_node, padding), chip);
    return scene.canvas.label(hand, "is held aside", Face::small, scene.theme().muted);
  }
  draw_chip(scene,
            held_on_left ? left.cut_left(std::min(left.width, widest_node))
                         : right.cut_right(std::min(right.width, widest_node)),
            chip);
}

// The slot that the student is following: the hole, or else the selected event's.
std::optional<std::size_t> slot_in_focus(const Scene& scene) {
  const HeapState& heap = scene.base().timeheap;
  const EventState& selected = scene.event(scene.selected);
  const int slot = heap.hole >= 0                      ? heap.hole
                   : selected.ev_base == scene.base_id ? selected.min_heap_idx
                                                       : -1;
  if (slot < 0 || slot >= std::ssize(heap.slots)) return std::nullopt;
  return slot;
}

// The way down to a slot that the tree has no room for, in place of the array.
void draw_path(Scene& scene, Rect row, std::size_t slot) {
  for (; row.width > widest_node * 0.8F; slot = parent_of(slot)) {
    Rect cell = row.cut_right(widest_node * 0.8F);
    scene.canvas.label(cell.cut_bottom(18), fmt::format("[{}]", slot), Face::mono_small,
                       scene.theme().muted, Align::centre);
    const EventId id = scene.base().timeheap.slots[slot];
    if (id == EventId::none) {
      draw_node(scene, cell, slot);
    } else {
      draw_chip(scene, cell, {id, Seat::fixed, scene.lit(Topic::heap, id)});
    }
    if (slot == 0) return;
    const Rect link = row.cut_right(18);
    scene.canvas.arrow({link.x + 2, cell.centre().y}, {link.right() - 2, cell.centre().y},
                       scene.theme().muted);
  }
}

// A bare deadline is in milliseconds, for cells that have no room to say so.
std::string deadline_text(const Scene& scene, EventId id, bool bare) {
  const Micros deadline = scene.base().since_start(scene.event(id).ev_timeout);
  if (!bare) return time_text(deadline);
  return fmt::format("{}", static_cast<double>(deadline.count()) / 1000);
}

void draw_array_cell(Scene& scene, Rect cell, std::size_t slot, bool bare) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const HeapState& heap = scene.base().timeheap;
  const bool used = slot < heap.slots.size();
  canvas.label(cell.cut_bottom(18), fmt::format("[{}]", slot), Face::mono_small,
               used ? theme.muted : theme.faint, Align::centre);
  cell = cell.inset(1, 0);
  if (!used) return canvas.box(cell, theme.well, theme.border, 2);
  const EventId id = heap.slots[slot];
  if (id == EventId::none) {
    canvas.fill(cell, theme.accent_wash);
    if (Canvas::clicked(cell)) scene.requests.heap_slot = static_cast<int>(slot);
    return canvas.dashed_outline(cell, theme.accent);
  }
  const Colour colour = event_colour(scene, id);
  canvas.box(cell, scene.lit(Topic::heap, id) ? theme.accent_wash : theme.card, colour, 2,
             id == scene.selected ? 3 : 1.5F);
  Rect words = cell.inset(2, 2);
  if (cell.height > 2 * name_line_height) {
    canvas.label_that_fits(words.cut_top(words.height / 2),
                           std::array{fitted_name(scene, id, Face::small, words.width)},
                           Face::small, colour, Align::centre);
  }
  canvas.label(words, deadline_text(scene, id, bare), Face::small_bold, theme.text, Align::centre);
  if (Canvas::clicked(cell)) {
    scene.requests.event = id;
    scene.requests.heap_slot = static_cast<int>(slot);
  }
}

// Spare capacity is drawn too, as far as there is room.
void draw_array(Scene& scene, Rect row, std::size_t shown) {
  const HeapState& heap = scene.base().timeheap;
  const auto widest = [&](bool bare, bool with_names) {
    float wide = 34;
    for (const EventId id : std::span(heap.slots).first(shown)) {
      if (id == EventId::none) continue;
      const float name = with_names ? scene.canvas.width(scene.name(id), Face::small) : 0;
      const float deadline = scene.canvas.width(deadline_text(scene, id, bare), Face::small_bold);
      wide = std::max({wide, std::min(name + 8, widest_node), deadline + (bare ? 6.0F : 10.0F)});
    }
    return wide;
  };
  const float share = row.width / static_cast<float>(std::max<std::size_t>(shown, 1));
  const bool bare = widest(false, false) > share && widest(true, false) < widest(false, false);
  const float cell =
      std::max(std::min(widest(bare, row.height > array_height), share), widest(bare, false));
  const std::size_t cells =
      shown < heap.slots.size() ? shown : std::max<std::size_t>(heap.capacity, shown);
  for (std::size_t slot = 0; slot < cells && row.width > cell - 1; ++slot) {
    draw_array_cell(scene, row.cut_left(cell), slot, bare);
  }
}

// The time that deadlines are measured against, when it has just been cached or has gone stale.
void draw_cached_time(Scene& scene, Rect& box) {
  const BaseState& base = scene.base();
  if (!base.tv_cache || scene.state().ended || box.height < 200) return;
  const Micros cached = base.since_start(*base.tv_cache);
  const bool stale = std::chrono::abs(scene.state().time - cached) >= std::chrono::milliseconds(10);
  if (!stale && scene.record().kind != Step::time_cached) return;
  const std::string time = time_text(cached);
  scene.canvas.label_that_fits(
      box.cut_bottom(22),
      std::array{fmt::format("tv_cache: for the loop it is {}", time), "tv_cache: " + time},
      Face::small_bold, stale ? scene.theme().bad : scene.theme().accent);
}

void draw_heap(Scene& scene, Rect box) {
  Rect inside = panel_card(scene.canvas, box, heap_panel.heading(scene, "base.timeheap"));
  draw_cached_time(scene, inside);
  const HeapState& heap = scene.base().timeheap;
  inside.height = std::min(inside.height, tallest_picture);
  const bool has_array = heap.capacity > 0 && (!heap.slots.empty() || inside.height > 100);
  const float array_room = array_height + (inside.height > 250 ? name_line_height : 0);
  const Rect array = has_array ? inside.cut_bottom(array_room, 4) : Rect{};
  if (heap.slots.empty()) {
    empty_note(scene.canvas, inside,
               "No timers, so no deadline limits how long the loop may sleep.");
    return draw_array(scene, array, 0);
  }

  inside.cut_top(3);
  inside.cut_bottom(slot_number_height);
  // With height to spare, the event that is held aside gets a row of its own.
  const Rect hand =
      inside.height > 5 * tightest_level ? inside.cut_top(tall_chip_height, padding) : Rect{};
  const std::size_t shown = std::min(heap.slots.size(), slots_that_fit(inside));
  draw_corners(scene, inside, draw_tree(scene, inside, shown), hand, heap.slots.size() - shown);
  if (const auto focus = slot_in_focus(scene); focus && *focus >= shown) {
    draw_path(scene, array.with_height(array_height), *focus);
  } else {
    draw_array(scene, array, shown);
  }
}

Point heap_wants(const Scene& scene) {
  const std::size_t count = std::min<std::size_t>(scene.base().timeheap.slots.size(), 15);
  if (count == 0) return {290, 84};
  const std::size_t leaves = (count + 1) / 2;
  return {std::clamp(static_cast<float>(leaves) * 90 + 30, 290.0F, 620.0F),
          112 + static_cast<float>(level_of(count - 1) + 1) * (tightest_level + 14)};
}

}  // namespace

const PanelDescription heap_panel{
    .title = "Timer heap",
    .help =
        "Every event with a deadline is here. No child is due before its parent, so the top is "
        "always the next to expire, and it alone decides how long the loop may sleep.\n\nThe tree "
        "is only a way of reading the array below it: the children of slot i are slots 2i+1 and "
        "2i+2. During a sift one event is held aside while a hole moves up or down to where it "
        "belongs.",
    .draw = draw_heap,
    .size_alone = Point{520, 320},
    .topic = Topic::heap,
    .column = ColumnPlace{.height = 250,
                          .growth = 2,
                          .in_use = [](const History& run) { return run.saw(Step::heap_grown); },
                          .teaches_when_empty = true},
    .slide_width = 1,
    .presented_at = {Step::wait_chosen, Step::wait_unbounded},
    .wants = heap_wants,
};

}  // namespace loopscope
