#include "ui/screens/playground/example_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/playground/examples.h"
#include "ui/kit/widgets.h"

namespace loopscope {
namespace {

bool draw_example_row(Canvas& canvas, Rect row, std::string_view title, bool shown) {
  const Theme& theme = canvas.theme;
  canvas.box(row, shown ? theme.primary_wash : theme.card,
             shown || Canvas::hovered(row) ? theme.primary : theme.border);
  canvas.label(row.inset(gap, 0), title, shown ? Face::small_bold : Face::small, theme.text);
  return Canvas::clicked(row);
}

}  // namespace

std::optional<Scenario> draw_example_list(Canvas& canvas, Rect box, const Scenario& shown,
                                          std::vector<Scenario>& shelf) {
  std::optional<Scenario> chosen;
  ScrollArea area("examples", box);
  const auto next_row = [&] { return area.rest.cut_top(button_height, 4); };
  const auto caption = [&](std::string_view words) {
    canvas.label(area.rest.cut_top(28), words, Face::small, canvas.theme.muted);
  };
  caption("Choose one, and then change it.");
  for (const PlaygroundExample& example : playground_examples()) {
    const Rect row = next_row();
    if (draw_example_row(canvas, row, example.title, &example == example_in(shown)))
      chosen = example.scenario;
    if (&example == example_in(shown))
      area.rest.cut_top(
          canvas.paragraph(area.rest.inset(gap, 0), example.about, Face::small, canvas.theme.muted),
          gap);
  }

  if (!shelf.empty()) caption("Your own, put aside");
  for (auto own = shelf.begin(); own != shelf.end();) {
    Rect row = next_row();
    const Rect cross = row.cut_right(button_height, 2);
    hint(canvas, cross, "Throws it away");
    const bool dropped = button(canvas, cross, "×", Look::quiet);
    if (draw_example_row(canvas, row, fmt::to_string(fmt::join(own->identifiers(), ", ")), false))
      chosen = *own;
    own = dropped ? shelf.erase(own) : own + 1;
  }
  return chosen;
}

}  // namespace loopscope
