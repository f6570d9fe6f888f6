#include "ui/workspace/columns.h"

namespace loopscope {
namespace {

// Starts a new column whenever the next panel would pass `limit`.
std::vector<Column> fill_columns(const Column& slots, float limit) {
  std::vector<Column> columns;
  float used = 0;
  for (const Slot& slot : slots) {
    if (columns.empty() || used + slot.least > limit) {
      columns.emplace_back();
      used = 0;
    }
    columns.back().push_back(slot);
    used += slot.least + gap;
  }
  return columns;
}

bool is_in_use(const Scene& scene, const ColumnPlace& place) {
  return !place.in_use || place.in_use(scene.replay.history());
}

}  // namespace

std::vector<Column> arrange_in_columns(const Column& slots, float height, std::size_t fewest,
                                       std::size_t most) {
  const std::size_t count = std::min(std::max(fill_columns(slots, height).size(), fewest), most);
  // The lowest limit that gives no more columns than that makes them most even.
  for (int limit = 200;; limit += 10) {
    std::vector<Column> columns = fill_columns(slots, static_cast<float>(limit));
    if (columns.size() <= std::max<std::size_t>(count, 1)) return columns;
  }
}

std::set<Panel> pictures_in_use(const Scene& scene) {
  std::set<Panel> panels;
  for (const Panel panel : all_panels) {
    const std::optional<ColumnPlace>& place = description_of(panel).column;
    if (place && is_in_use(scene, *place)) panels.insert(panel);
  }
  return panels;
}

std::vector<Panel> unused_pictures(const Scene& scene) {
  std::vector<Panel> panels;
  for (const Panel panel : all_panels) {
    const std::optional<ColumnPlace>& place = description_of(panel).column;
    if (place && place->teaches_when_empty && !is_in_use(scene, *place)) panels.push_back(panel);
  }
  return panels;
}

}  // namespace loopscope
