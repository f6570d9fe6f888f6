#include "ui/workspace/accordion.h"

namespace loopscope {
namespace {

constexpr float shut_height = 34;
// Panels bear being a little shorter than they would like.
constexpr float squeeze = 1.06F;

bool step_is_about(const Scene& scene, const PanelDescription& panel) {
  return (panel.topic && scene.lit(*panel.topic)) ||
         std::ranges::count(panel.column->opens_at, Step{scene.record().kind}) > 0;
}

// Returns true if it was clicked.
bool draw_shut(Canvas& canvas, Rect box, std::string_view title) {
  card(canvas, box);
  canvas.label(box.inset(padding, 0), title, Face::bold, canvas.theme.muted);
  canvas.label(box.inset(padding, 0), "Show", Face::small, canvas.theme.primary, Align::right);
  return Canvas::clicked(box);
}

}  // namespace

std::set<Panel> Accordion::panels_to_shut(Column column, float height) {
  // The most recently wanted open first. Of panels that are equally quiet, that is the highest.
  std::ranges::sort(column, {},
                    [&](Panel panel) { return std::pair(-last_wanted_[panel], panel); });
  float used = (shut_height + gap) * static_cast<float>(column.size()) - gap;
  std::set<Panel> shut;
  for (const Panel panel : column) {
    const float with_it_open = used + description_of(panel).column->height - shut_height;
    if (panel == column.front() || with_it_open <= height * squeeze) {
      used = with_it_open;
    } else {
      shut.insert(panel);
    }
  }
  return shut;
}

void Accordion::draw(Scene& scene, Rect box, const Column& column, Splits& splits) {
  for (const Panel panel : column) {
    if (scene.just_moved && step_is_about(scene, description_of(panel)))
      last_wanted_[panel] = ++clock_;
  }
  const std::set<Panel> shut = panels_to_shut(column, box.height);
  std::vector<Track> heights;
  for (const Panel panel : column) {
    const ColumnPlace& place = *description_of(panel).column;
    heights.push_back(shut.contains(panel) ? Track{shut_height, 0}
                                           : Track{place.height, place.growth});
  }

  const std::vector<Rect> rows =
      splits.rows(std::string(panel_names[index_of(column.front())]), box, heights);
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Panel panel = column[row];
    const IdScope scope(panel_names[index_of(panel)]);
    scene.canvas.set_region(panel_names[index_of(panel)]);
    if (!shut.contains(panel)) {
      description_of(panel).draw(scene, rows[row]);
    } else if (draw_shut(scene.canvas, rows[row], description_of(panel).title)) {
      last_wanted_[panel] = ++clock_;
    }
  }
}

}  // namespace loopscope
