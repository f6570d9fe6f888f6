// All that the rest of the window knows about a panel.
#pragma once

#include <concepts>

#include "course/format/panel.h"
#include "ui/scene/scene.h"

namespace loopscope {

// A member that the compiler does not let a description leave out.
template <typename Value>
struct Required {
  template <std::convertible_to<Value> Given>
  constexpr Required(Given given) : value(given) {}
  constexpr operator Value() const { return value; }
  Value value;
};

// For a panel that shares the columns beside the source.
struct ColumnPlace {
  Required<float> height;  // the least that shows a small example whole
  float growth = 1;        // its share of the height that is left over
  // Whether the run has needed it so far. Null if every run does.
  bool (*in_use)(const History&) = nullptr;
  bool teaches_when_empty = false;  // so it is then named on one line, and can be shown
  std::vector<Step> opens_at;       // as well as at the steps of its topic
};

struct PanelDescription {
  Required<std::string_view> title;
  std::string_view help;
  // Draws its card too. Null for the source and the findings, whose state the workspace keeps.
  Required<void (*)(Scene&, Rect)> draw;
  Required<Point> size_alone;  // in an exported picture, before scaling
  std::optional<Topic> topic;  // of the steps that light it
  bool modern_only = false;
  std::optional<ColumnPlace> column;
  // On a projector, against the panel beside it. Zero if it is not offered there.
  Required<float> slide_width;
  std::vector<Step> presented_at;  // as well as at the steps of its topic
  // The size of the card that shows all that it holds now. Null if its column's height does.
  Point (*wants)(const Scene&) = nullptr;
  // Whether it shows a step better than the panel of the step's topic does.
  bool (*takes_over)(const Scene&, const Record&) = nullptr;

  [[nodiscard]] bool suits(const Trace& trace) const {
    return !modern_only || trace.engine == Engine::modern;
  }
  // `field` says what it shows, in libevent's words.
  [[nodiscard]] PanelHeading heading(const Scene& scene, std::string_view field) const {
    return {title, field, help, topic && scene.lit(*topic)};
  }
};

#define PANEL(id, name) extern const PanelDescription id##_panel;
#include "course/format/panels.def"
#undef PANEL

inline constexpr std::array all_panels{
#define PANEL(id, name) Panel::id,
#include "course/format/panels.def"
#undef PANEL
};

inline const PanelDescription& description_of(Panel panel) {
  static constexpr std::array descriptions{
#define PANEL(id, name) &id##_panel,
#include "course/format/panels.def"
#undef PANEL
  };
  return *descriptions[index_of(panel)];
}

}  // namespace loopscope
