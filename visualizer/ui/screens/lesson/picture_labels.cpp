#include "ui/screens/lesson/picture_labels.h"

#include <imgui.h>

#include <array>

namespace loopscope {
namespace {

constexpr float tag_height = 24;
constexpr float tag_distance = 14;

bool can_be_labelled(const ShownText& text, std::optional<Panel> focus) {
  const std::optional<Panel> panel = panel_named(text.region);
  return panel && panel != Panel::source && panel != Panel::stack && panel != Panel::sentence &&
         panel != Panel::output && (panel != Panel::timeline || focus == Panel::timeline);
}

float area_in_common(Rect a, Rect b) {
  return std::max(std::min(a.right(), b.right()) - std::max(a.x, b.x), 0.0F) *
         std::max(std::min(a.bottom(), b.bottom()) - std::max(a.y, b.y), 0.0F);
}

// Below, above or beside what it names: wherever it hides least.
Rect place_for_tag(Rect named, float wide, std::span<const ShownText> texts) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const auto hidden_by = [&](Rect tag) {
    float area = 4 * (wide * tag_height - area_in_common(tag, {0, 0, size.x, size.y}));
    for (const ShownText& text : texts) area += area_in_common(tag, text.box.inset(-6, -3));
    return static_cast<int>(area);
  };
  const float down = (named.height + tag_height) / 2 + tag_distance;
  const float across = (named.width + wide) / 2 + tag_distance + 4;
  const auto at = [&](float x, float y) {
    return Rect::around(named.centre() + Point{x, y}, wide, tag_height);
  };
  return std::ranges::min(std::array{at(0, -down), at(0, down), at(across, 0), at(-across, 0)}, {},
                          hidden_by);
}

Point nearest_in(Rect box, Point point) {
  return {std::clamp(point.x, box.x, box.right()), std::clamp(point.y, box.y, box.bottom())};
}

}  // namespace

PictureLabels::PictureLabels(Canvas& canvas, const LessonPlayer& lesson)
    : PictureLabels(canvas, lesson.page(), !lesson.strayed()) {}

PictureLabels::PictureLabels(Canvas& canvas, const Page& page, bool at_its_step)
    : canvas_(canvas), focus_(page.focus) {
  // They would be drawn over a menu.
  if (!at_its_step || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) return;
  labels_ = page.labels;
  if (!labels_.empty()) canvas.keep_texts();
}

void PictureLabels::draw() const {
  const Theme& theme = canvas_.theme;
  canvas_.set_region("labels");
  canvas_.set_on_top(true);
  for (const PictureLabel& label : labels_) {
    const std::span<const ShownText> texts = canvas_.texts();
    const auto named = std::ranges::find_if(texts, [&](const ShownText& text) {
      return can_be_labelled(text, focus_) && text.text.starts_with(label.text);
    });
    if (named == texts.end()) continue;
    const Rect edge = named->box.inset(-4, -2);
    const Rect tag = place_for_tag(named->box, canvas_.width(label.name, Face::bold) + 18, texts);
    canvas_.line(nearest_in(edge, tag.centre()), tag.centre(), theme.text, 2);
    canvas_.disc(nearest_in(edge, tag.centre()), 3.5F, theme.text);
    canvas_.fill(tag, theme.text, tag_height / 2);
    canvas_.label(tag, label.name, Face::bold, theme.card, Align::centre);
  }
  canvas_.set_on_top(false);
}

}  // namespace loopscope
