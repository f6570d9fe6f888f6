#include "ui/panels/connections/overview.h"

#include <fmt/format.h>

#include <set>

#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// The most notable thing that is known of a row. The library's side is known even when the
// kernel's was not measured.
enum class RowNews : std::uint8_t { unknown, quiet, buffered, readable, queued };

std::set<int> queued_descriptors(const State& state) {
  std::set<int> found;
  for (const BaseState& base : state.bases) {
    for (const EventList& queue : base.activequeues) {
      for (const EventId id : state.members(queue, Chain::active)) {
        if ((state.event(id).ev_res & (condition::read | condition::write)) != 0)
          found.insert(state.event(id).ev_fd);
      }
    }
  }
  return found;
}

RowNews news_of(const State& state, const ConnectionRow& row, const std::set<int>& queued) {
  if (row.fd >= 0 && queued.contains(row.fd)) return RowNews::queued;
  const Measurement* now = row.fd < 0 ? nullptr : state.measured(row.fd);
  if (now != nullptr && now->readable) return RowNews::readable;
  const BuffereventState& whole = state.buffers.bufferevent(row.bufferevent);
  if (state.buffers.buffer(whole.read.buffer).total_len > 0 ||
      state.buffers.buffer(whole.write.buffer).total_len > 0)
    return RowNews::buffered;
  return now != nullptr ? RowNews::quiet : RowNews::unknown;
}

}  // namespace

std::optional<std::size_t> draw_overview(Scene& scene, Rect box,
                                         std::span<const ConnectionRow> rows,
                                         std::size_t first_shown) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  constexpr auto names = std::to_array<std::string_view>(
      {"not measured", "quiet", "with bytes buffered", "readable", "queued"});
  constexpr std::array heights{0.0F, 0.25F, 0.5F, 0.75F, 1.0F};
  const std::array colours{theme.muted, theme.muted, theme.constant, theme.good, theme.keyword};

  Rect words = box.cut_top(20);
  const Rect bar = box.inset(0, 3);
  canvas.box(bar, theme.card, theme.border, 3);
  const std::size_t cells = std::clamp<std::size_t>(
      static_cast<std::size_t>(std::max(bar.width, 0.0F)) / 4, 1, rows.size());
  const float pitch = bar.width / static_cast<float>(cells);
  const std::set<int> queued = queued_descriptors(scene.state());
  std::array<std::int64_t, names.size()> counts{};
  for (std::size_t cell = 0, row = 0; cell < cells; ++cell) {
    std::size_t most = 0;
    for (; row < (cell + 1) * rows.size() / cells; ++row) {
      const std::size_t news = index_of(news_of(scene.state(), rows[row], queued));
      ++counts[news];
      most = std::max(most, news);
    }
    const float high = bar.height * heights[most];
    if (high > 0)
      canvas.fill({bar.x + pitch * static_cast<float>(cell), bar.bottom() - high, pitch - 1, high},
                  colours[most]);
  }
  const auto count = static_cast<float>(rows.size());
  canvas.outline({bar.x + bar.width * static_cast<float>(first_shown) / count, bar.y - 2,
                  std::max(bar.width * 4 / count, 5.0F), bar.height + 4},
                 theme.text, 2, 2);

  // The counts are the legend too.
  const auto write = [&](const std::string& text, Face face, Colour colour) {
    words.cut_left(canvas.label_that_fits(words, std::array{text}, face, colour), padding);
  };
  write(number_text(std::ssize(rows)) + " in all:", Face::small_bold, theme.text);
  for (std::size_t news = counts.size(); news-- > 0;) {
    if (counts[news] > 0)
      write(fmt::format("{} {}", number_text(counts[news]), names[news]), Face::small,
            colours[news]);
  }
  if (!Canvas::clicked(bar)) return std::nullopt;
  return std::min(static_cast<std::size_t>((Canvas::mouse().x - bar.x) / bar.width * count),
                  rows.size() - 1);
}

}  // namespace loopscope
