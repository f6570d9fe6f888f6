#include "ui/panels/slot.h"

namespace loopscope {

Slot slot_for(const Scene& scene, Panel panel) {
  const PanelDescription& description = description_of(panel);
  const std::optional<ColumnPlace>& place = description.column;
  const float usual = place ? place->height.value : 102;
  const Point wanted = description.wants ? description.wants(scene) : Point{290, usual};
  return {panel, wanted, std::min(wanted.y, usual), place ? place->growth : 1};
}

}  // namespace loopscope
