#include "ui/workspace/accordion.h"

namespace loopscope {
namespace {

constexpr float shut_height = 34;
// Panels bear being a little shorter than they would like.
constexpr float squeeze = 1.06F;

bool is_lit(const Scene& scene, Panel panel) {
  switch (panel) {
    case Panel::heap: return scene.lit(Topic::heap);
    case Panel::common_timeouts: return scene.lit(Topic::common_timeouts);
    case Panel::signals: return scene.lit(Topic::signals);
    case Panel::descriptors: return scene.lit(Topic::descriptors);
    case Panel::threads: return scene.lit(Topic::threads);
    case Panel::queues: return scene.lit(Topic::queues) || scene.record().kind == Step::callback;
    case Panel::flags: return scene.lit(Topic::flags);
    default: return false;
  }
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
  std::ranges::sort(column, {}, [&](const StructurePanel* structure) {
    return std::pair(-last_wanted_[structure->panel], structure->panel);
  });
  float used = (shut_height + gap) * static_cast<float>(column.size()) - gap;
  std::set<Panel> shut;
  for (const StructurePanel* structure : column) {
    const float with_it_open = used + structure->height - shut_height;
    if (structure == column.front() || with_it_open <= height * squeeze) {
      used = with_it_open;
    } else {
      shut.insert(structure->panel);
    }
  }
  return shut;
}

void Accordion::draw(Scene& scene, Rect box, const Column& column, Splits& splits) {
  for (const StructurePanel* structure : column) {
    if (scene.just_moved && is_lit(scene, structure->panel))
      last_wanted_[structure->panel] = ++clock_;
  }
  const std::set<Panel> shut = panels_to_shut(column, box.height);
  std::vector<Track> heights;
  for (const StructurePanel* structure : column) {
    heights.push_back(shut.contains(structure->panel)
                          ? Track{shut_height, 0}
                          : Track{structure->height, structure->growth});
  }

  const std::vector<Rect> rows = splits.rows(std::string(column.front()->title), box, heights);
  for (std::size_t row = 0; row < column.size(); ++row) {
    const Panel panel = column[row]->panel;
    const IdScope scope(panel_names[index_of(panel)]);
    scene.canvas.set_region(panel_names[index_of(panel)]);
    if (!shut.contains(panel)) {
      column[row]->draw(scene, rows[row]);
    } else if (draw_shut(scene.canvas, rows[row], column[row]->title)) {
      last_wanted_[panel] = ++clock_;
    }
  }
}

}  // namespace loopscope
