// The panels that draw the reactor's structures, and how they share out columns.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "course/format/panel.h"
#include "ui/scene/scene.h"

namespace loopscope {

struct StructurePanel {
  Panel panel;
  std::string_view title;
  void (*draw)(Scene&, Rect);
  float height;  // the least that shows a small example whole
  float growth;
};

using Column = std::vector<const StructurePanel*>;

// In the order in which they are laid out.
std::span<const StructurePanel> structure_panels();

// Shares the shown panels, in order, among as few columns of this height as will hold them.
std::vector<Column> arrange_in_columns(const std::set<Panel>& shown, float height,
                                       std::size_t fewest, std::size_t most);

// What a run shows when no lesson says.
std::set<Panel> usual_panels(const Scene& scene);

}  // namespace loopscope
