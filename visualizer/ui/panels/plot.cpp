// The measurements that the program has printed so far, on logarithmic scales.
#include "model/diagrams/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "trace/words.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

// From one power of ten to another.
struct Decades {
  int low = INT_MAX;
  int high = INT_MIN;

  void include(double value) {
    low = std::min(low, static_cast<int>(std::floor(std::log10(value))));
    high = std::max({high, static_cast<int>(std::ceil(std::log10(value))), low + 1});
  }
  [[nodiscard]] float share(double value) const {
    return static_cast<float>((std::log10(value) - low) / (high - low));
  }
};

std::string plotted_text(double value) {
  return value >= 100 ? number_text(std::llround(value)) : fmt::format("{:.3g}", value);
}

// Each line has a shape as well as a colour.
void draw_plot_mark(Canvas& canvas, Point at, std::size_t series) {
  const Colour colour = canvas.theme.events[series];
  switch (series % 4) {
    case 0: return canvas.disc(at, 4, colour);
    case 1: return canvas.fill(Rect::around(at, 8, 8), colour);
    case 2: return canvas.triangle(at + Point{0, -6}, at + Point{5, 4}, at + Point{-5, 4}, colour);
    default: canvas.disc(at, 4, canvas.theme.card); return canvas.ring(at, 4, colour, 2);
  }
}

void draw_plot_grid(Canvas& canvas, Rect field, Decades across, Decades up) {
  const Theme& theme = canvas.theme;
  canvas.fill(field, theme.well);
  float free_above = field.bottom() + 20;
  for (int power = up.low; power <= up.high; ++power) {
    const double value = std::pow(10.0, power);
    const float y = field.bottom() - field.height * up.share(value);
    canvas.line({field.x, y}, {field.right(), y}, theme.border);
    if (y + 9 > free_above) continue;
    canvas.label({field.x - 56, y - 9, 50, 18}, plotted_text(value), Face::small, theme.muted,
                 Align::right);
    free_above = y - 9;
  }
  float free_from = 0;
  for (int power = across.low; power <= across.high; ++power) {
    const double value = std::pow(10.0, power);
    const float x = field.x + field.width * across.share(value);
    canvas.line({x, field.y}, {x, field.bottom()}, theme.border);
    const std::string text = plotted_text(value);
    const Rect words =
        Rect::around({x, field.bottom() + 14}, canvas.width(text, Face::small) + 2, 18);
    if (words.x < free_from) continue;
    canvas.label(words, text, Face::small, theme.muted, Align::centre);
    free_from = words.right() + 2;
  }
}

void draw_chart(Canvas& canvas, Rect box, const Plot& plot, std::size_t measure) {
  Decades across;
  Decades up;
  for (const Series& series : plot.series) {
    for (const PlotPoint& point : series.points) {
      across.include(point.x);
      up.include(point.values[measure]);
    }
  }
  up.high = std::max(up.high, up.low + 3);  // so that a small change looks small
  canvas.label(box.cut_top(22, 10), plot.measures[measure], Face::small_bold, canvas.theme.text,
               Align::centre);
  box.cut_left(54);
  box.cut_right(24);
  canvas.label(box.cut_bottom(20, 24), plot.across, Face::small, canvas.theme.muted, Align::centre);
  if (box.width < 20 || box.height < 20) return;
  draw_plot_grid(canvas, box, across, up);
  for (std::size_t number = 0; number < plot.series.size(); ++number) {
    const Series& series = plot.series[number];
    const auto place = [&](const PlotPoint& point) {
      return Point{box.x + box.width * across.share(point.x),
                   box.bottom() - box.height * up.share(point.values[measure])};
    };
    for (std::size_t next = 1; next < series.points.size(); ++next) {
      canvas.line(place(series.points[next - 1]), place(series.points[next]),
                  canvas.theme.events[number], 2);
    }
    for (const PlotPoint& point : series.points) {
      draw_plot_mark(canvas, place(point), number);
      hint(canvas, Rect::around(place(point), 12, 12),
           fmt::format("{}: {} {}, {} {}", series.name, plotted_text(point.x), plot.across,
                       plotted_text(point.values[measure]), plot.measures[measure]));
    }
  }
}

// A row for each line, with its last point.
void draw_plot_key(Canvas& canvas, Rect rows, const Plot& plot) {
  float widest = 0;
  for (const Series& series : plot.series)
    widest = std::max(widest, canvas.width(series.name, Face::small_bold));
  for (std::size_t number = 0; number < plot.series.size(); ++number) {
    const Series& series = plot.series[number];
    Rect row = rows.cut_top(20);
    draw_plot_mark(canvas, row.cut_left(16, 4).centre(), number);
    canvas.label(row.cut_left(std::min(widest, row.width / 3), padding), series.name,
                 Face::small_bold, canvas.theme.events[number]);
    const PlotPoint& last = series.points.back();
    std::string figures = fmt::format("at {}", plotted_text(last.x));
    for (std::size_t measure = 0; measure < plot.measures.size(); ++measure) {
      const std::string& unit = plot.measures[measure];
      figures += fmt::format("{} {} {}", measure == 0 ? ":" : ",",
                             plotted_text(last.values[measure]), unit.substr(0, unit.find(' ')));
    }
    const std::string whole = series.remark.empty() ? figures : figures + "; " + series.remark;
    canvas.label_that_fits(row, std::array{whole, figures}, Face::small,
                           series.name == plot.latest ? canvas.theme.text : canvas.theme.muted);
  }
}

void draw_plot_progress(Canvas& canvas, Rect row, const Plot& plot) {
  const std::string words = fmt::format("{} of {} measured", plot.done, plot.total);
  canvas.label(row.cut_right(canvas.width(words, Face::small), padding), words, Face::small,
               canvas.theme.muted);
  Rect bar = row.with_height(6);
  canvas.fill(bar, canvas.theme.border, 3);
  bar.width *= static_cast<float>(plot.done) / static_cast<float>(plot.total);
  canvas.fill(bar, canvas.theme.primary, 3);
}

void draw_plot(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  Rect inside = panel_card(canvas, box, plot_panel.heading(scene, ""));
  const std::vector<std::uint32_t>& steps = scene.replay.history().output;
  const Plot plot =
      plot_of(scene.trace(), {steps.begin(), std::ranges::upper_bound(steps, scene.replay.step())});
  if (plot.series.empty()) return empty_note(canvas, inside, "Nothing has been measured yet.");
  if (plot.total > 0) draw_plot_progress(canvas, inside.cut_bottom(20, 2), plot);
  const auto rows = static_cast<float>(std::max<std::size_t>(plot.series.size(), 4));
  if (inside.height > 20 * rows + 130) draw_plot_key(canvas, inside.cut_bottom(20 * rows, 6), plot);
  const float wide = inside.width / static_cast<float>(plot.measures.size());
  for (std::size_t measure = 0; measure < plot.measures.size(); ++measure)
    draw_chart(canvas, inside.cut_left(wide), plot, measure);
}

}  // namespace

const PanelDescription plot_panel{
    .title = "Plot",
    .help =
        "The measurements that the program has printed so far, in lines such as \"poll: 100 "
        "connections, 8.5 µs a request\". Rest the mouse on a point for its figures.\n\nBoth "
        "scales "
        "are logarithmic: each line of the grid is ten times the one before. A flat line does not "
        "depend on what is along the bottom.",
    .draw = draw_plot,
    .size_alone = Point{680, 460},
    .column = ColumnPlace{.height = 300, .in_use = [](const History&) { return false; }},
    .slide_width = 1.5F,
    .wants = [](const Scene&) { return Point{620, 420}; },
};

}  // namespace loopscope
