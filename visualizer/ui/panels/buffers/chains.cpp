#include "ui/panels/buffers/chains.h"

#include <fmt/format.h>

#include <cmath>

#include "model/buffers/queries.h"
#include "trace/words.h"

namespace loopscope {
namespace {

constexpr float least_chain_width = 62;
constexpr float next_pointer_length = 16;

void draw_hatching(Canvas& canvas, Rect box) {
  canvas.fill(box, canvas.theme.well);
  for (int offset = 4; static_cast<float>(offset) < box.width + box.height; offset += 7) {
    const auto reach = static_cast<float>(offset);
    const float across = std::min(reach, box.width);
    const float down = std::min(reach, box.height);
    canvas.line({box.x + across, box.y + reach - across}, {box.x + reach - down, box.y + down},
                canvas.theme.faint);
  }
}

// A chain keeps its colour, so that it is known again in another buffer.
Colour chain_colour(const Theme& theme, const ChainState& chain) {
  constexpr std::array<std::size_t, 6> far_apart{1, 3, 4, 2, 5, 0};
  return theme.events[far_apart[chain.number % far_apart.size()]];
}

// To scale, except that no part which exists is too thin to see.
std::array<float, 3> part_widths(const ChainState& chain, float whole) {
  const std::array sizes{chain.misalign, chain.off, chain.room()};
  const float least = std::min(7.0F, whole / 3);
  const float shared = whole - least * static_cast<float>(3 - std::ranges::count(sizes, 0));
  std::array<float, 3> widths{};
  for (std::size_t part = 0; part < sizes.size(); ++part) {
    if (sizes[part] > 0)
      widths[part] =
          least + shared * static_cast<float>(sizes[part]) / static_cast<float>(chain.buffer_len);
  }
  return widths;
}

std::vector<std::string> chain_wordings(const ChainState& chain, bool flat) {
  const std::string used = number_text(chain.off);
  const std::string number = flat ? "" : fmt::format("#{}: ", chain.number);
  if (chain.kind != ChainKind::plain) {
    const bool of_file = chain.kind == ChainKind::file;
    return {number + used + (of_file ? " of a file" : " of the program's memory"),
            number + used + (of_file ? ", file" : ", reference"), number + used, used};
  }
  const std::string rest = fmt::format("{} used, {} free", used, number_text(chain.room()));
  const std::string drained = chain.misalign > 0 ? number_text(chain.misalign) + " drained, " : "";
  return {number + drained + rest, number + used + " of " + number_text(chain.buffer_len),
          number + used, used};
}

void draw_chain(Scene& scene, Rect bar, const ChainState& chain, bool lit) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const Colour colour = chain_colour(theme, chain);
  Rect rest = bar.inset(2);
  const auto [drained, used, free] = part_widths(chain, rest.width);
  canvas.fill(bar, theme.card, 3);
  if (drained > 0) draw_hatching(canvas, rest.cut_left(drained));
  Rect data = Rect(rest).cut_left(used);

  const Record& record = scene.record();
  if (lit && (record.kind == Step::array_realigned || record.kind == Step::chain_slid)) {
    ChainState before = chain;
    before.misalign = std::clamp<std::int64_t>(record.value, 0, chain.room());
    Rect former = data;
    former.x += part_widths(before, rest.width)[0];
    canvas.dashed_outline(former, theme.accent);
    if (former.x > data.right() + 12)
      canvas.arrow(former.left_middle(), data.right_middle() + Point{2, 0}, theme.accent, 2);
    data.x = std::lerp(former.x, data.x, scene.motion.progress());
  }
  if (used > 0) canvas.fill(data, colour);
  canvas.label_that_fits(data, std::array{number_text(chain.off)}, Face::small_bold, theme.on_event,
                         Align::centre);
  if (chain.kind == ChainKind::reference) {
    canvas.dashed_outline(bar, colour);
  } else {
    canvas.outline(bar, colour, 3, 1.5F);
  }
  if (lit) canvas.outline(bar.inset(-3), theme.accent, 5, 2.5F);
}

// As many as fit, with the lit ones among them.
ChainRange chains_on_show(const ChainRow& row, float width, float for_count) {
  const auto fitting = [](float room) {
    return static_cast<std::size_t>(
        std::max((room + next_pointer_length) / (least_chain_width + next_pointer_length), 1.0F));
  };
  const std::size_t total = row.chains.size();
  if (total <= fitting(width)) return {0, total};
  const std::size_t at_an_end = fitting(width - for_count);
  if (row.lit.count == 0 || row.lit.first < at_an_end) return {0, at_an_end};
  if (row.lit.first >= total - at_an_end) return {total - at_an_end, at_an_end};
  return {row.lit.first, fitting(width - 2 * for_count)};
}

}  // namespace

Rect draw_chain_row(Scene& scene, Rect box, const ChainRow& row) {
  Canvas& canvas = scene.canvas;
  if (row.chains.empty()) return {};
  Rect bars = box.cut_top(chain_bar_height);
  const auto more = [](std::size_t count) {
    return "+" + number_text(static_cast<std::int64_t>(count));
  };
  const float for_count = canvas.width(more(row.chains.size()), Face::small) + gap;
  const ChainRange shown = chains_on_show(row, bars.width, for_count);
  if (shown.first > 0)
    canvas.label(bars.cut_left(for_count), more(shown.first), Face::small, scene.theme().muted);
  if (const std::size_t after = row.chains.size() - shown.first - shown.count; after > 0)
    canvas.label(bars.cut_right(for_count), more(after), Face::small, scene.theme().muted,
                 Align::right);

  const float pitch = (bars.width + next_pointer_length) / static_cast<float>(shown.count);
  Rect around_lit;
  for (std::size_t position = shown.first; shown.has(position); ++position) {
    const ChainState& chain = row.chains[position];
    Rect bar = bars.cut_left(pitch - next_pointer_length, next_pointer_length);
    const Rect caption{bar.x, bar.bottom() + 3, bar.width + next_pointer_length / 2, 18};
    // The one array is seen to grow, though not in proportion.
    if (const auto size = static_cast<float>(chain.buffer_len); row.flat)
      bar.width *= std::max(size / (size + 300), 0.2F);
    if (shown.has(position + 1)) {
      canvas.arrow(bar.right_middle(), bar.right_middle() + Point{next_pointer_length - 2, 0},
                   scene.theme().muted);
    }
    const std::vector<std::string> wordings = chain_wordings(chain, row.flat);
    canvas.label_that_fits(caption, wordings, Face::small, scene.theme().muted);
    hint(canvas, bar, wordings.front());
    if (row.lit.has(position)) {
      if (around_lit.width == 0) around_lit = bar;
      around_lit.width = bar.right() - around_lit.x;
      bar.y += row.slides_by * (1 - scene.motion.progress());
    }
    draw_chain(scene, bar, chain, row.lit.has(position));
  }
  return around_lit;
}

void draw_chain_legend(Scene& scene, Rect line) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const auto entry = [&](std::string_view name) {
    const Rect swatch = line.cut_left(18, 4).with_height(14);
    canvas.label(line.cut_left(canvas.width(name, Face::small), padding), name, Face::small,
                 theme.muted);
    canvas.outline(swatch.inset(-1), theme.faint);
    return swatch;
  };
  draw_hatching(canvas, entry("drained"));
  canvas.fill(entry("used"), theme.library_event);
  entry("free");
}

}  // namespace loopscope
