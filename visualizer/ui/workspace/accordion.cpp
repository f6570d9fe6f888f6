#include "ui/workspace/accordion.h"

#include <algorithm>
#include <tuple>

namespace loopscope {
namespace {

constexpr float shut_height = 34;
// Panels bear being a little shorter than they would like.
constexpr float squeeze = 1.06F;

bool step_is_about(const Scene& scene, const PanelDescription& panel) {
  return (panel.topic && scene.lit(*panel.topic)) ||
         (panel.column &&
          std::ranges::count(panel.column->opens_at, Step{scene.record().kind}) > 0);
}

// Returns true if it was clicked.
bool draw_shut(Canvas& canvas, Rect box, std::string_view title) {
  card(canvas, box);
  canvas.label(box.inset(padding, 0), title, Face::bold, canvas.theme.muted);
  canvas.label(box.inset(padding, 0), "Show", Face::small, canvas.theme.primary, Align::right);
  return Canvas::clicked(box);
}

// Each gets its least, then as much of what it wants as there is, and then its share of the rest.
std::vector<Track> heights_in(const Column& column, const std::set<Panel>& shut, float height) {
  float spare = height + gap;
  float wished = 0;
  for (const Slot& slot : column) {
    spare -= (shut.contains(slot.panel) ? shut_height : slot.least) + gap;
    wished += shut.contains(slot.panel) ? 0 : slot.wanted.y - slot.least;
  }
  const float granted = wished > 0 ? std::clamp(spare / wished, 0.0F, 1.0F) : 0;
  std::vector<Track> heights;
  for (const Slot& slot : column) {
    const float size = slot.least + (slot.wanted.y - slot.least) * granted;
    heights.push_back(shut.contains(slot.panel) ? Track{shut_height, 0} : Track{size, slot.growth});
  }
  return heights;
}

}  // namespace

std::set<Panel> Accordion::panels_to_shut(Column column, float height) {
  // The most recently wanted open first. Of panels that are equally quiet, that is the highest.
  std::ranges::sort(column, {}, [&](const Slot& slot) {
    return std::tuple(!slot.stays_open, -last_wanted_[slot.panel], slot.panel);
  });
  float used = (shut_height + gap) * static_cast<float>(column.size()) - gap;
  std::set<Panel> shut;
  for (const Slot& slot : column) {
    const float with_it_open = used + slot.least - shut_height;
    const bool must_open = slot.stays_open || &slot == column.data() || slot.panel == clicked_;
    if (must_open || with_it_open <= height * squeeze) {
      used = with_it_open;
    } else {
      shut.insert(slot.panel);
    }
  }
  return shut;
}

void Accordion::draw(Scene& scene, Rect box, const Column& column, Splits& splits,
                     const Painter& paint) {
  for (const Slot& slot : column) {
    if (scene.just_moved && step_is_about(scene, description_of(slot.panel)))
      last_wanted_[slot.panel] = ++clock_;
  }
  const std::set<Panel> shut = panels_to_shut(column, box.height);
  const std::vector<Rect> rows =
      splits.rows(std::string(panel_names[index_of(column.front().panel)]), box,
                  heights_in(column, shut, box.height));
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Panel panel = column[row].panel;
    const IdScope scope(panel_names[index_of(panel)]);
    scene.canvas.set_region(panel_names[index_of(panel)]);
    if (!shut.contains(panel)) {
      paint(rows[row], panel);
    } else if (draw_shut(scene.canvas, rows[row], description_of(panel).title)) {
      last_wanted_[panel] = ++clock_;
      clicked_ = panel;
    }
  }
}

}  // namespace loopscope
