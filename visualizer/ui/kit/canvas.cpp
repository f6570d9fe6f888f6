#include "ui/kit/canvas.h"

#include <imgui.h>

#include <cmath>

#include "ui/kit/imgui_versions.h"
#include "ui/kit/line_breaks.h"

namespace loopscope {
namespace {

constexpr float head_length = 8;

ImVec2 im(Point point) {
  return {point.x, point.y};
}

// On whole pixels, so that edges are sharp.
ImVec2 snapped(Point point) {
  return {std::round(point.x), std::round(point.y)};
}

Point direction(Point from, Point to) {
  const Point span = to - from;
  return span * (1 / std::max(std::hypot(span.x, span.y), 0.001F));
}

}  // namespace

ImDrawList& Canvas::list() const {
  return on_top_ ? *ImGui::GetForegroundDrawList() : *ImGui::GetWindowDrawList();
}

float Canvas::width(std::string_view text, Face face) const {
  if (text.empty()) return 0;
  fonts_.want(text);
  return std::ceil(
      font(face)
          ->CalcTextSizeA(Fonts::height(face), FLT_MAX, 0, text.data(), text.data() + text.size())
          .x);
}

std::string_view Canvas::fitting(std::string_view text, Face face, float room) const {
  if (text.empty()) return text;
  const char* end = nullptr;
  font(face)->CalcTextSizeA(Fonts::height(face), std::max(room, 0.0F) + 0.5F, 0, text.data(),
                            text.data() + text.size(), &end);
  std::string_view after_first = text;
  take_letter(after_first);
  return {text.data(), std::max(end, after_first.data())};
}

std::vector<std::string_view> Canvas::wrap(std::string_view text, Face face, float room) const {
  return break_into_lines(text, [&](std::string_view rest) { return fitting(rest, face, room); });
}

float Canvas::paragraph_height(std::string_view text, Face face, float room) const {
  return static_cast<float>(wrap(text, face, room).size()) * line_height(face);
}

float Canvas::text(Point at, std::string_view text, Face face, Colour colour) {
  if (text.empty()) return 0;
  const Rect box{at.x, at.y, width(text, face), Fonts::height(face)};
  list().AddText(font(face), box.height, snapped(at), colour, text.data(),
                 text.data() + text.size());
  if (shown_ != nullptr && visible(box)) shown_->push_back({region_, std::string(text), box});
  return box.width;
}

void Canvas::label(Rect box, std::string_view text, Face face, Colour colour, Align align) {
  std::string shortened;
  if (width(text, face) > box.width + 1) {
    shortened = std::string(fitting(text, face, box.width - width("…", face))) + "…";
    text = shortened;
  }
  const float slack = box.width - width(text, face);
  const float indent = align == Align::left ? 0 : align == Align::centre ? slack / 2 : slack;
  const std::size_t shown_before = shown_ != nullptr ? shown_->size() : 0;
  this->text({box.x + indent, box.centre().y - Fonts::height(face) / 2}, text, face, colour);
  if (shown_ != nullptr && shown_->size() > shown_before) {
    shown_->back().shortened = !shortened.empty();
  }
}

float Canvas::label_that_fits(Rect box, std::span<const std::string> wordings, Face face,
                              Colour colour, Align align) {
  for (const std::string& text : wordings) {
    if (width(text, face) > box.width) continue;
    label(box, text, face, colour, align);
    return width(text, face);
  }
  return 0;
}

float Canvas::paragraph(Rect box, std::string_view text, Face face, Colour colour, Align align) {
  const float top = box.y;
  for (const std::string_view line : wrap(text, face, box.width)) {
    label(box.cut_top(line_height(face)), line, face, colour, align);
  }
  return box.y - top;
}

void Canvas::fill(Rect box, Colour colour, float rounding) {
  list().AddRectFilled(snapped(box.top_left()), snapped(box.bottom_right()), colour, rounding);
}

void Canvas::outline(Rect box, Colour colour, float rounding, float thickness) {
  list().AddRect(snapped(box.top_left()), snapped(box.bottom_right()), colour, rounding, 0,
                 thickness);
}

void Canvas::box(Rect box, Colour inside, Colour edge, float rounding, float thickness) {
  fill(box, inside, rounding);
  outline(box, edge, rounding, thickness);
}

void Canvas::dashed_outline(Rect box, Colour colour) {
  for (const Point corner : {Point{box.right(), box.y}, Point{box.x, box.bottom()}}) {
    dashed_line(box.top_left(), corner, colour);
    dashed_line(box.bottom_right(), corner, colour);
  }
}

void Canvas::line(Point from, Point to, Colour colour, float thickness) {
  list().AddLine(snapped(from), snapped(to), colour, thickness);
}

void Canvas::dashed_line(Point from, Point to, Colour colour, float thickness) {
  constexpr int pitch = 8;
  const Point along = direction(from, to);
  const float length = std::hypot(to.x - from.x, to.y - from.y);
  for (int done = 0; static_cast<float>(done) < length; done += pitch) {
    const auto start = static_cast<float>(done);
    line(from + along * start, from + along * std::min(start + 5, length), colour, thickness);
  }
}

void Canvas::arrow_head(Point from, Point tip, Colour colour) {
  const Point along = direction(from, tip);
  const Point across = Point{-along.y, along.x} * 4.5F;
  const Point foot = tip - along * head_length;
  triangle(tip, foot + across, foot - across, colour);
}

void Canvas::arrow(Point from, Point to, Colour colour, float thickness) {
  const Point half_pixel{0.5F, 0.5F};
  list().AddLine(im(from - half_pixel),
                 im(to - direction(from, to) * (head_length - 1) - half_pixel), colour, thickness);
  arrow_head(from, to, colour);
}

void Canvas::curved_arrow(Point from, Point pull, Point to, Colour colour, float thickness) {
  list().AddBezierQuadratic(im(from), im(pull), im(to - direction(pull, to) * (head_length - 1)),
                            colour, thickness);
  arrow_head(pull, to, colour);
}

void Canvas::triangle(Point a, Point b, Point c, Colour colour) {
  list().AddTriangleFilled(im(a), im(b), im(c), colour);
}

void Canvas::disc(Point centre, float radius, Colour colour) {
  list().AddCircleFilled(im(centre), radius, colour, 24);
}

void Canvas::ring(Point centre, float radius, Colour colour, float thickness) {
  list().AddCircle(im(centre), radius, colour, 24, thickness);
}

std::optional<Point> Canvas::image_size(const std::filesystem::path& file) const {
  return images_ != nullptr ? images_->size_of(file) : std::nullopt;
}

void Canvas::image(Rect box, const std::filesystem::path& file) {
  if (images_ == nullptr) return;
  const float width = box.width * ImGui::GetIO().DisplayFramebufferScale.x;
  if (const std::optional<TextureId> texture = images_->texture_of(file, width)) {
    list().AddImage(texture_handle<ImTextureID>(*texture), snapped(box.top_left()),
                    snapped(box.bottom_right()));
  }
}

bool Canvas::hovered(Rect box) {
  const bool over = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                    ImGui::IsMouseHoveringRect(im(box.top_left()), im(box.bottom_right()));
  if (over) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return over;
}

bool Canvas::clicked(Rect box) {
  return hovered(box) && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

bool Canvas::visible(Rect box) {
  return ImGui::IsRectVisible(im(box.top_left()), im(box.bottom_right()));
}

Point Canvas::mouse() {
  return {ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y};
}

}  // namespace loopscope
