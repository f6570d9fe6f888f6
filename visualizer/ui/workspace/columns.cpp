#include "ui/workspace/columns.h"

namespace loopscope {
namespace {

// Starts a new column whenever the next panel would pass `limit`.
std::vector<Column> fill_columns(const std::set<Panel>& shown, float limit) {
  std::vector<Column> columns;
  float used = 0;
  for (const Panel panel : shown) {
    const std::optional<ColumnPlace>& place = description_of(panel).column;
    if (!place) continue;
    if (columns.empty() || used + place->height > limit) {
      columns.emplace_back();
      used = 0;
    }
    columns.back().push_back(panel);
    used += place->height + gap;
  }
  return columns;
}

}  // namespace

std::vector<Column> arrange_in_columns(const std::set<Panel>& shown, float height,
                                       std::size_t fewest, std::size_t most) {
  const std::size_t count = std::min(std::max(fill_columns(shown, height).size(), fewest), most);
  // The lowest limit that gives no more columns than that makes them most even.
  for (int limit = 200;; limit += 10) {
    std::vector<Column> columns = fill_columns(shown, static_cast<float>(limit));
    if (columns.size() <= std::max<std::size_t>(count, 1)) return columns;
  }
}

std::set<Panel> usual_panels(const Scene& scene) {
  std::set<Panel> panels;
  std::set<Panel> empty;
  bool room = true;  // empty panels teach too, but they make way for ones that few runs need
  for (const Panel panel : all_panels) {
    const std::optional<ColumnPlace>& place = description_of(panel).column;
    if (!place) continue;
    if (!place->in_use || place->in_use(scene.replay.history())) {
      panels.insert(panel);
      room = room && (!place->in_use || place->teaches_when_empty);
    } else if (place->teaches_when_empty) {
      empty.insert(panel);
    }
  }
  if (room) panels.merge(empty);
  return panels;
}

}  // namespace loopscope
