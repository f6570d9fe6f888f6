#include "ui/screens/lesson/figure.h"

#include <fmt/format.h>

#include <cmath>

#include "course/queries/cue.h"
#include "ui/panels/tabbed_card.h"
#include "ui/scene/chip.h"
#include "ui/screens/lesson/picture_labels.h"
#include "ui/workspace/columns.h"
#include "ui/workspace/presenter/presenter.h"

namespace loopscope {
namespace {

constexpr float figure_width = 960;  // unless one picture needs more
constexpr float figure_margin = 2;
constexpr float least_picture_width = 440;
constexpr float timeline_heading_height = 76;  // which it has when it is given room
constexpr float signal_row_height = 36;
constexpr float room_for_labels = 30;

bool has_printed(const Replay& replay) {
  const std::vector<std::uint32_t>& steps = replay.history().output;
  return !steps.empty() && steps.front() <= replay.step();
}

}  // namespace

Figure::Figure(const Replay& replay, const Page& page, StepIndex last_known,
               std::optional<RunBeside> beside)
    : replay_(replay),
      page_(page),
      last_known_(last_known),
      memory_{.timeline = {.by_time = page.axis_by_time}, .beside = std::move(beside)} {
  const auto note_names = [&](const Prose& prose) {
    for (const Block& block : prose) {
      for (const Span& span : block.spans) {
        if (span.code) memory_.names_on_page.insert(span.text);
      }
    }
  };
  note_names(page.prose);
  if (page.prediction) note_names(page.prediction->question);
}

// The strips that every page has, such as the timeline, are left out unless it is about them.
std::vector<Panel> Figure::pictures(const Scene& scene) {
  std::vector<Panel> panels;
  const auto add = [&](Panel panel) {
    const bool is_text = panel == Panel::source || panel == Panel::sentence;
    if (!is_text && std::ranges::count(panels, panel) == 0) panels.push_back(panel);
  };
  if (page_.focus) add(*page_.focus);
  const std::set<Panel> in_use = pictures_in_use(scene);
  for (const Panel panel : page_.panels) {
    if (panel == Panel::findings) findings_.follow(scene.trace(), replay_.step(), true);
    const bool is_diagram =
        panel == Panel::classes || panel == Panel::sequence || panel == Panel::plot;
    const bool wanted = panel == Panel::output ? has_printed(replay_)
                        : panel == Panel::findings
                            ? !findings_.empty()
                            : panel == Panel::fields || is_diagram || in_use.contains(panel);
    if (wanted) add(panel);
  }
  if (!page_.beside.empty()) add(Panel::timeline);
  if (page_.panels.empty()) {
    if (const std::optional<Panel> changed = picture_of(scene, scene.record())) add(*changed);
    if (panels.empty()) add(Panel::heap);
  }
  return panels;
}

Point Figure::size_wanted(const Scene& scene, Panel panel) const {
  constexpr float full = figure_width - 2 * figure_margin;
  if (panel == Panel::findings)
    return {full, std::max(findings_.height(scene.canvas, full), 44.0F)};
  if (panel == Panel::fields) return {full, 420};
  if (panel == Panel::loop) return {full, 40};
  Point wanted = slot_for(scene, panel).wanted;
  if (panel == Panel::timeline) wanted.y += timeline_heading_height + (memory_.beside ? 46 : 0);
  if (panel == Panel::signals) {
    const auto rows = std::clamp<std::size_t>(scene.base().sig.signals.size(), 1, 8);
    wanted.y += signal_row_height * static_cast<float>(rows - 1);
  }
  // A lower one leaves out what the back end watches.
  if (panel == Panel::connections && wanted.x > narrow_picture)
    wanted.y = std::max(wanted.y, 196.0F);
  return {std::ceil(std::max(wanted.x, least_picture_width)), std::ceil(wanted.y)};
}

// In rows, each stretched to the width of the widest.
std::vector<std::pair<Panel, Rect>> Figure::arrange(const Scene& scene) {
  struct Row {
    std::vector<std::pair<Panel, float>> widths;
    Point size{-gap, 0};
  };
  std::vector<Row> rows;
  float widest = 0;
  for (const Panel panel : pictures(scene)) {
    const Point wanted = size_wanted(scene, panel);
    if (rows.empty() || rows.back().size.x + gap + wanted.x > figure_width) rows.emplace_back();
    Row& row = rows.back();
    row.widths.emplace_back(panel, wanted.x);
    row.size = {row.size.x + gap + wanted.x, std::max(row.size.y, wanted.y)};
    widest = std::max(widest, row.size.x);
  }
  if (widest > narrow_picture) widest = std::max(widest, figure_width - 2 * figure_margin);

  std::vector<std::pair<Panel, Rect>> places;
  Rect rest{figure_margin, figure_margin, widest, 0};
  for (const Row& row : rows) {
    Rect strip = rest.cut_top(row.size.y, gap);
    const float share = (widest - row.size.x) / static_cast<float>(row.widths.size());
    for (const auto& [panel, width] : row.widths)
      places.emplace_back(panel, strip.cut_left(width + share, gap));
  }
  if (shows_labels && !page_.labels.empty()) rest.cut_top(room_for_labels);
  size = rows.empty() ? Point{} : Point{widest + 2 * figure_margin, rest.y - gap + figure_margin};
  return places;
}

void Figure::draw(Frame& frame) {
  Motion motion;
  Requests ignored;
  Scene scene{.canvas = frame.canvas,
              .replay = replay_,
              .motion = motion,
              .requests = ignored,
              .base_id = replay_.state().stepping,
              .selected = event_named(replay_.trace(), page_.select),
              .just_moved = true,
              .last_known = last_known_,
              .future_hidden = last_known_ + 1 < replay_.trace().records.size(),
              .memory = &memory_};
  frame.canvas.fill(frame.screen, frame.canvas.theme.card);
  const PictureLabels labels(frame.canvas, page_, shows_labels);
  for (const auto& [panel, box] : arrange(scene)) {
    const std::string_view name = panel_names[index_of(panel)];
    // So that it does not begin where another figure has scrolled to.
    const IdScope scope(fmt::format("{} {} {}", name, page_.line, replay_.step()));
    frame.canvas.set_region(name);
    if (panel == Panel::findings) {
      findings_.follow(scene.trace(), replay_.step(), true);
      findings_.draw(scene, box);
    } else {
      description_of(panel).draw(scene, box);
    }
  }
  labels.draw();

  TabbedCard source;
  source.watched = page_.function;
  if (page_.source)
    source.tab =
        page_.source == SourceTab::program ? TabbedCard::Tab::program : TabbedCard::Tab::reactor;
  source_line = source.line_on_show(scene);
  stack = call_stack(scene.trace(), record_with_a_line(scene));
  for (const std::string& name : memory_.names_on_page) {
    const EventId event = event_named(scene.trace(), name);
    if (event != EventId::none && scene.name(event) == name)
      event_colours[name] = event_colour(scene, event);
  }
}

}  // namespace loopscope
