// An evbuffer as a level between its watermarks.
#include <fmt/format.h>

#include <cmath>

#include "model/buffers/queries.h"
#include "trace/words.h"
#include "ui/panels/connections/library.h"

namespace loopscope {
namespace {

// How far along the tank a length lies. A buffer has no capacity, so the scale is even up to the
// furthest mark and never quite reaches the end. With no mark it is logarithmic.
float tank_level(std::int64_t length, std::int64_t low, std::int64_t high) {
  const auto size = static_cast<float>(length);
  const auto furthest = static_cast<float>(std::max(low, high));
  if (furthest == 0) return std::min(std::log2(1 + size) / 24, 1.0F);
  const float at_mark = high > 0 ? 0.82F : 0.5F;
  return size <= furthest ? at_mark * size / furthest : 1 - (1 - at_mark) * furthest / size;
}

std::string round_size_text(std::int64_t size) {
  constexpr std::int64_t kilo = 1024;
  if (size % (kilo * kilo) == 0) return number_text(size / kilo / kilo) + "M";
  return size % kilo == 0 ? number_text(size / kilo) + "K" : number_text(size);
}

// Each label is under its mark, or as near as the other allows.
void draw_mark_labels(Scene& scene, Rect line, std::int64_t low, std::int64_t high) {
  Canvas& canvas = scene.canvas;
  const auto words = [&](std::string_view name, std::int64_t size, int brevity) {
    if (size == 0) return std::string();
    const std::string number = brevity > 0 ? round_size_text(size) : number_text(size);
    return brevity > 1 ? number : fmt::format("{} {}", name, number);
  };
  for (int brevity = 0; brevity < 3; ++brevity) {
    const std::string lower = words("low", low, brevity);
    const std::string higher = words("high", high, brevity);
    const float for_lower = low > 0 ? canvas.width(lower, Face::small) + gap : 0;
    if (for_lower + canvas.width(higher, Face::small) > line.width) continue;
    const auto put = [&](const std::string& text, std::int64_t size, float limit) {
      const float wide = canvas.width(text, Face::small);
      const float centred = line.x + line.width * tank_level(size, low, high) - wide / 2;
      const float left = std::max(std::min(centred, limit - wide), line.x);
      return Rect{left, line.y, wide, line.height};
    };
    Rect upper = put(higher, high, line.right());
    upper.x = std::max(upper.x, line.x + for_lower);
    canvas.label(upper, higher, Face::small, scene.theme().bad);
    canvas.label(put(lower, low, high > 0 ? upper.x - gap : line.right()), lower, Face::small,
                 scene.theme().good);
    return;
  }
}

}  // namespace

void draw_tank(Scene& scene, Rect box, const DirectionState& half, bool is_input, Colour colour) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const BufferState& buffer = scene.state().buffers.buffer(half.buffer);
  if (buffer.life != Life::alive) return canvas.dashed_outline(box, theme.faint);
  const bool lit = scene.record().subject.object() == half.buffer;
  const Step kind = scene.record().kind;
  const std::int64_t high = is_input ? half.high : 0;  // the output's has no effect

  const Rect inside = box.inset(2);
  const std::int64_t length = length_at(scene.record(), buffer);
  float level = tank_level(length, half.low, high);
  if (lit && (kind == Step::buffer_grew || kind == Step::buffer_shrank) &&
      static_cast<ByteFlow>(scene.record().index) != ByteFlow::moved) {
    level = std::lerp(tank_level(buffer.total_len - buffer.last_change, half.low, high), level,
                      scene.motion.progress());
  }
  canvas.fill(box, theme.card, 3);
  if (level > 0) {
    Rect held = Rect(inside).cut_left(std::max(inside.width * level, 3.0F));
    canvas.fill(held, with_alpha(colour, 0.3F));
    canvas.fill(held.cut_bottom(4), colour);
  }
  for (const auto& [mark, ink] : {std::pair(half.low, theme.good), std::pair(high, theme.bad)}) {
    if (mark == 0) continue;
    const float x = inside.x + inside.width * tank_level(mark, half.low, high);
    canvas.triangle({x - 5, box.y - 2}, {x + 5, box.y - 2}, {x, box.y + 4}, ink);
    canvas.triangle({x - 5, box.bottom() + 2}, {x, box.bottom() - 4}, {x + 5, box.bottom() + 2},
                    ink);
  }
  const bool chosen = scene.memory != nullptr && scene.memory->buffer_chosen == half.buffer;
  canvas.outline(box,
                 lit      ? theme.accent
                 : chosen ? theme.text
                          : theme.faint,
                 3, lit || chosen ? 2.5F : 1.5F);

  const bool empty = length == 0;
  const std::string name = is_input ? "input: " : "output: ";
  const std::string count = empty ? "empty" : number_text(length);
  canvas.label_that_fits(inside.inset(3, 0),
                         std::array{name + (empty ? count : bytes_text(length)), name + count,
                                    (is_input ? "in: " : "out: ") + count, count},
                         empty ? Face::small : Face::small_bold, empty ? theme.muted : theme.text,
                         Align::centre);
  draw_mark_labels(scene, {inside.x, box.bottom() + 2, inside.width, caption_height}, half.low,
                   high);
  if (scene.memory != nullptr && Canvas::clicked(box))
    scene.memory->buffer_chosen = chosen ? ObjectId::none : half.buffer;
}

}  // namespace loopscope
