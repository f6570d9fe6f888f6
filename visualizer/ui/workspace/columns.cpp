#include "ui/panels/structures.h"

#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr auto all_structures = std::to_array<StructurePanel>({
    {Panel::heap, "Timer heap", draw_heap, 240, 2},
    {Panel::common_timeouts, "Common timeouts", draw_common_timeouts, 146, 1},
    {Panel::signals, "Signals", draw_signals, 150, 1},
    {Panel::descriptors, "Descriptors", draw_descriptors, 136, 1},
    {Panel::threads, "Threads", draw_threads, 166, 1},
    {Panel::queues, "Active queues", draw_queues, 190, 1},
    {Panel::flags, "Flags", draw_flags, 270, 2},
});

// Starts a new column whenever the next panel would pass `limit`.
std::vector<Column> fill_columns(const std::set<Panel>& shown, float limit) {
  std::vector<Column> columns;
  float used = 0;
  for (const StructurePanel& structure : all_structures) {
    if (!shown.contains(structure.panel)) continue;
    if (columns.empty() || used + structure.height > limit) {
      columns.emplace_back();
      used = 0;
    }
    columns.back().push_back(&structure);
    used += structure.height + gap;
  }
  return columns;
}

}  // namespace

std::span<const StructurePanel> structure_panels() {
  return all_structures;
}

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
  const History& history = scene.replay.history();
  std::set<Panel> panels{Panel::heap, Panel::queues, Panel::flags};
  if (history.saw(Step::common_list_made)) panels.insert(Panel::common_timeouts);
  if (history.saw(Step::lock_created)) panels.insert(Panel::threads);
  // Empty panels teach too, but they make way for ones that are in use.
  const bool room = panels.size() == 3;
  if (room || history.saw(Step::handler_installed)) panels.insert(Panel::signals);
  if (room || history.saw(Step::descriptor_watched)) panels.insert(Panel::descriptors);
  return panels;
}

}  // namespace loopscope
