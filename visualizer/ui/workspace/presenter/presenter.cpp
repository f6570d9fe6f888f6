#include "ui/workspace/presenter/presenter.h"

#include "trace/words.h"
#include "ui/panels/slot.h"

namespace loopscope {
namespace {

using Choice = Presenter::Choice;
using ChoiceKind = Choice::Kind;
using Words = Slide::Words;

std::vector<Choice> choices_for(const Scene& scene, const Slide& slide) {
  std::vector<Choice> choices{{}};
  if (slide.draw_words) choices.push_back({.kind = ChoiceKind::words, .title = "The page's text"});
  choices.push_back({ChoiceKind::panel, Panel::source, source_panel.title});
  for (const Panel panel : all_panels) {
    const PanelDescription& description = description_of(panel);
    if (panel != Panel::source && description.slide_width > 0 && description.suits(scene.trace()))
      choices.push_back({ChoiceKind::panel, panel, description.title});
  }
  choices.push_back({.kind = ChoiceKind::nothing, .title = "Nothing"});
  return choices;
}

void draw_chooser(Frame& frame, Rect& row, const char* label, Key key,
                  const std::vector<Choice>& choices, Choice& chosen) {
  Canvas& canvas = frame.canvas;
  if (frame.pressed({key})) {
    const auto at = std::ranges::find(choices, chosen.title, &Choice::title) - choices.begin();
    chosen = choices[(at + 1) % choices.size()];
  }
  const Rect box = row.cut_right(button_width(canvas, label, Icon::down) - gap);
  if (Popup menu{label, button(canvas, box, label, Look::quiet, Icon::down), box, 230}) {
    for (const Choice& choice : choices) {
      if (!menu.tick_box(canvas, choice.title, choice.title == chosen.title)) continue;
      chosen = choice;
      Popup::close();
    }
  }
}

// Those of the slide's panels that can stand beside the source, best first.
std::vector<Panel> pictures_in(const Slide& slide) {
  if (std::ranges::count(slide.panels, Panel::fields) > 0) return {Panel::fields};
  std::vector<Panel> pictures = slide.panels;
  std::erase_if(pictures, [](Panel panel) { return !description_of(panel).column; });
  // A page that names its picture has that one alone.
  if (slide.focus && slide.focus != Panel::source &&
      (slide.panels.empty() || slide.focus != slide.panels.front()))
    return {*slide.focus};
  if (slide.focus == Panel::loop || tells_whole_step(slide.focus)) return {*slide.focus};
  if (pictures.empty() && !slide.panels.empty())
    return {std::ranges::count(slide.panels, Panel::output) > 0 ? Panel::output : Panel::source};
  return pictures;
}

// Against the width of the other half.
float width_of(const Choice& half) {
  if (half.kind == ChoiceKind::nothing) return 0;
  if (half.kind == ChoiceKind::words) return 1.2F;
  return half.panel == Panel::timeline
             ? 2
             : std::max(description_of(half.panel).slide_width.value, 1.0F);
}

}  // namespace

std::optional<Panel> picture_of(const Scene& scene, const Record& record) {
  const Step kind = record.kind;
  std::optional<Panel> best;
  for (const Panel panel : all_panels) {
    const PanelDescription& description = description_of(panel);
    if (std::ranges::count(description.presented_at, kind) > 0) return panel;
    if ((!best && description.topic == meaning_of(kind).topic) ||
        (description.takes_over != nullptr && description.takes_over(scene, record)))
      best = panel;
  }
  return best;
}

void Presenter::follow_step(const Scene& scene, const Slide& slide) {
  const std::vector<Panel> pictures = pictures_in(slide);
  const auto suits = [&](Panel panel) {
    // Flags change on the way to everything else, and would make the picture flicker.
    return pictures.empty() ? panel != Panel::flags : std::ranges::count(pictures, panel) > 0;
  };
  // Looking back, and not remembering, gives a step the same picture however it was reached.
  // A lesson soon returns to the picture that it lists first.
  const StepIndex reach = pictures.empty() ? 200 : 2;
  const StepIndex now = scene.replay.step();
  picture_ = pictures.empty() ? Panel::heap : pictures.front();
  for (StepIndex back = 0; back <= std::min(now, reach); ++back) {
    const auto changed = picture_of(scene, scene.trace().records[now - back]);
    if (!changed || !suits(*changed)) continue;
    picture_ = *changed;
    return;
  }
}

std::array<Choice, 2> Presenter::halves(const Slide& slide) const {
  auto [left, right] = chosen_;
  if (slide.words != Words::spoken) {
    if (right.kind == ChoiceKind::words) right = {};
    left = {ChoiceKind::words};
  }
  // A wide picture has the slide to itself, unless the page is about the source.
  const bool fills_slide =
      picture_is_wide_ && !slide.about_source && right.kind == ChoiceKind::automatic;
  if (left.kind == ChoiceKind::automatic)
    left = {fills_slide ? ChoiceKind::nothing : ChoiceKind::panel, Panel::source};
  if (right.kind == ChoiceKind::automatic) {
    right = {slide.words == Words::alone ? ChoiceKind::nothing : ChoiceKind::panel,
             slide.words == Words::beside_source ? Panel::source : picture_};
  }
  if (left.kind == ChoiceKind::nothing) std::swap(left, right);
  if (left.kind == right.kind && left.panel == right.panel) right = {ChoiceKind::nothing};
  return {left, right};
}

bool Presenter::draw_heading(Frame& frame, Rect& box, const Scene& scene, const Slide& slide) {
  Canvas& canvas = frame.canvas;
  canvas.set_region("presenter");
  Rect row = Rect(box).cut_top(button_height);
  const Rect way_out = row.cut_right(button_width(canvas, "Esc") - gap);
  const bool leave = button(canvas, way_out, "Esc", Look::quiet);
  const std::vector<Choice> choices = choices_for(scene, slide);
  draw_chooser(frame, row, "Right", Key{'2'}, choices, chosen_[1]);
  draw_chooser(frame, row, "Left", Key{'1'}, choices, chosen_[0]);
  canvas.label(row.cut_right(canvas.width(slide.count, Face::small) + gap, gap), slide.count,
               Face::small, canvas.theme.muted);

  canvas.set_region("position");
  const std::string clock = time_text(scene.state().time);
  canvas.label(row.cut_right(std::max(canvas.width(clock, Face::heading), 70.0F), padding), clock,
               Face::heading, canvas.theme.accent, Align::right);

  canvas.set_region("title");
  row.cut_left(4);
  if (canvas.width(slide.title, Face::heading) <= row.width) {
    canvas.label(row, slide.title, Face::heading, canvas.theme.text);
  } else {
    const float needed = canvas.paragraph_height(slide.title, Face::large, row.width);
    row.height = std::clamp(needed, row.height, 4 * Canvas::line_height(Face::large));
    ScrollArea area("title", row);
    area.rest.cut_top(canvas.paragraph(area.rest, slide.title, Face::large, canvas.theme.text));
  }
  box.cut_top(row.height, 6);
  return leave;
}

bool Presenter::draw(Frame& frame, Scene& scene, const Slide& slide, const PanelPainter& paint) {
  Rect box = frame.screen.inset(gap, 6);
  const bool leave = draw_heading(frame, box, scene, slide);
  follow_step(scene, slide);
  picture_is_wide_ =
      tells_whole_step(picture_) || slot_for(scene, picture_).wanted.x > narrow_picture;
  const std::array<Choice, 2> shown = halves(slide);
  if (slide.words != Words::alone || shown[1].kind != ChoiceKind::nothing) {
    frame.canvas.set_region("sentence");
    sentence_panel.draw(scene, box.cut_bottom(62, 6));
  }

  if (frame.pressed({Key{'3'}})) shows_phases_ = !shows_phases_;
  frame.canvas.set_region("loop");
  if (shows_phases_) loop_panel.draw(scene, box.cut_top(30, 6));

  const float share = width_of(shown[0]) / std::max(width_of(shown[0]) + width_of(shown[1]), 1.0F);
  const Rect left = box.cut_left(box.width * share, gap);
  for (const auto& [half, room] : {std::pair(shown[0], left), std::pair(shown[1], box)}) {
    const std::string_view name =
        half.kind == ChoiceKind::words ? "lesson" : panel_names[index_of(half.panel)];
    const IdScope scope(name);
    frame.canvas.set_region(name);
    if (half.kind == ChoiceKind::panel) paint(room, half.panel);
    if (half.kind == ChoiceKind::words && slide.draw_words) slide.draw_words(scene, room);
  }
  return leave;
}

}  // namespace loopscope
