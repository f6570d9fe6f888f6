#include "ui/kit/widgets.h"

#include <imgui.h>

#include "ui/kit/tick.h"

#include <cmath>

namespace loopscope {
namespace {

constexpr float icon_room = 16;
constexpr float menu_row = 30;

void draw_icon(Canvas& canvas, Point at, Icon icon, Colour colour) {
  const auto near = [&](float x, float y) { return at + Point{x, y}; };
  switch (icon) {
    case Icon::back: return canvas.triangle(near(-5, 0), near(4, -5), near(4, 5), colour);
    case Icon::forward: return canvas.triangle(near(5, 0), near(-4, 5), near(-4, -5), colour);
    case Icon::down: return canvas.triangle(near(-4, -2), near(4, -2), near(0, 3), colour);
    case Icon::pause:
      canvas.fill(Rect::around(near(-3, 0), 3, 11), colour);
      return canvas.fill(Rect::around(near(3, 0), 3, 11), colour);
    case Icon::none: return;
  }
}

float button_content_width(const Canvas& canvas, std::string_view label, Icon icon) {
  return canvas.width(label, Face::small) + (icon == Icon::none ? 0
                                             : label.empty()    ? 10
                                                                : icon_room);
}

}  // namespace

float button_width(const Canvas& canvas, std::string_view label, Icon icon) {
  return button_content_width(canvas, label, icon) + 20;
}

bool button(Canvas& canvas, Rect box, std::string_view label, Look look, Icon icon) {
  const Theme& theme = canvas.theme;
  const bool hot = look != Look::disabled && Canvas::hovered(box);
  Colour ink = theme.text;
  if (look == Look::primary) {
    canvas.fill(box, with_alpha(theme.primary, hot ? 0.88F : 1), 6);
    ink = theme.on_primary;
  } else if (look == Look::chosen) {
    canvas.box(box, theme.primary_wash, theme.primary);
  } else if (look == Look::quiet) {
    if (hot) canvas.fill(box, theme.hover, 6);
    ink = theme.primary;
  } else {
    canvas.box(box, hot ? theme.hover : theme.card, theme.border);
    if (look == Look::disabled) ink = theme.faint;
  }

  const float wide = std::min(button_content_width(canvas, label, icon), box.width - 6);
  Rect content = Rect::around(box.centre(), wide, box.height);
  if (icon == Icon::back) {
    draw_icon(canvas, content.cut_left(10, icon_room - 10).centre(), icon, ink);
  } else if (icon != Icon::none) {
    draw_icon(canvas, content.cut_right(10, icon_room - 10).centre(), icon, ink);
  }
  if (!label.empty()) canvas.label(content, label, Face::small, ink);
  return hot && Canvas::clicked(box);
}

Rect badge(Canvas& canvas, Rect& row, std::string_view text, Colour ink, Colour wash) {
  const Rect pill = row.cut_left(canvas.width(text, Face::small_bold) + 20, 6).with_height(26);
  canvas.fill(pill, wash, 13);
  canvas.label(pill, text, Face::small_bold, ink, Align::centre);
  return pill;
}

bool tab(Canvas& canvas, Rect& row, std::string_view label, bool chosen) {
  const Theme& theme = canvas.theme;
  const Rect box = row.cut_left(std::min(canvas.width(label, Face::small_bold), row.width), 18);
  const Colour ink = chosen ? theme.primary : Canvas::hovered(box) ? theme.text : theme.muted;
  canvas.label(box, label, Face::small_bold, ink);
  if (chosen) canvas.fill({box.x, box.bottom() - 3, box.width, 3}, theme.primary, 1);
  return Canvas::clicked(box);
}

bool text_field(Canvas& canvas, Rect box, const char* id, std::string& text, const char* hint) {
  constexpr std::size_t longest = 1024;
  static_cast<void>(canvas.width(text, Face::body));  // has its letters loaded
  ImGui::SetCursorScreenPos({box.x, box.centre().y - ImGui::GetFrameHeight() / 2});
  ImGui::SetNextItemWidth(box.width);
  ImGui::PushID(id);
  const std::string before = text;
  text.resize(longest);
  const bool entered =
      ImGui::InputText("##field", text.data(), longest + 1, ImGuiInputTextFlags_EnterReturnsTrue);
  text.resize(std::char_traits<char>::length(text.c_str()));
  // Esc leaves the field. Dear ImGui would also undo the typing.
  if (!entered && ImGui::IsItemDeactivated() && !ImGui::IsAnyMouseDown()) text = before;
  ImGui::PopID();
  if (text.empty()) canvas.label(box.inset(9, 0), hint, Face::small, canvas.theme.muted);
  return entered;
}

void hint(Canvas& canvas, Rect box, std::string_view text) {
  if (!Canvas::hovered(box) || ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  Rect note =
      Rect::around(box.bottom_middle() + Point{0, 18}, canvas.width(text, Face::small) + 16, 26);
  note.x = std::max(std::min(note.x, ImGui::GetIO().DisplaySize.x - note.width), 0.0F);
  if (note.bottom() > ImGui::GetIO().DisplaySize.y) note.y = box.y - note.height - 5;
  canvas.set_on_top(true);
  canvas.fill(note, canvas.theme.text, 6);
  canvas.label(note, text, Face::small, canvas.theme.card, Align::centre);
  canvas.set_on_top(false);
}

void card(Canvas& canvas, Rect box, bool lit) {
  canvas.box(box, canvas.theme.card, lit ? canvas.theme.accent : canvas.theme.border, 8,
             lit ? 2 : 1);
}

void help_button(Canvas& canvas, Rect& row, std::string_view title, std::string_view help) {
  if ((ImGui::GetIO().ConfigFlags & ImGuiConfigFlags_NoMouse) != 0) return;  // in a picture
  const Rect box = row.cut_right(20, gap).with_height(20);
  const Colour ink = Canvas::hovered(box) ? canvas.theme.primary : canvas.theme.muted;
  canvas.ring(box.centre(), 9.5F, with_alpha(ink, 0.6F), 1);
  canvas.label(box, "?", Face::small_bold, ink, Align::centre);
  if (Popup popup{std::string(title).c_str(), Canvas::clicked(box), box, 400}) {
    canvas.label(popup.rest.cut_top(28), title, Face::bold, canvas.theme.text);
    popup.rest.cut_top(canvas.paragraph(popup.rest, help, Face::body, canvas.theme.text));
  }
}

Rect panel_card(Canvas& canvas, Rect box, const PanelHeading& heading) {
  card(canvas, box, heading.lit);
  Rect inside = box.inset(padding, 4);
  Rect row = inside.cut_top(28, 2);
  help_button(canvas, row, heading.title, heading.help);
  canvas.label(row.cut_left(std::min(canvas.width(heading.title, Face::bold), row.width), gap),
               heading.title, Face::bold, canvas.theme.text);
  if (canvas.width(heading.field, Face::mono_small) <= row.width) {
    canvas.label(row, heading.field, Face::mono_small, canvas.theme.muted, Align::right);
  }
  inside.height -= 3;
  return inside;
}

void empty_note(Canvas& canvas, Rect box, std::string_view text) {
  const float high = canvas.paragraph_height(text, Face::small, box.width);
  ScrollArea area(std::string(text).c_str(), box);  // each note scrolls by itself
  area.rest.cut_top(std::max((box.height - high) / 2, 0.0F));
  area.rest.cut_top(
      canvas.paragraph(area.rest, text, Face::small, canvas.theme.muted, Align::centre));
}

float splitter(const char* id, Rect between) {
  const bool upright = between.height > between.width;
  ImGui::SetCursorScreenPos({between.x, between.y});
  ImGui::InvisibleButton(id, {std::max(between.width, 1.0F), std::max(between.height, 1.0F)});
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  }
  if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) return 0;
  const Point away = Canvas::mouse() - between.centre();
  return upright ? away.x : away.y;
}

IdScope::IdScope(std::string_view name) {
  ImGui::PushID(name.data(), name.data() + name.size());
}

IdScope::~IdScope() {
  ImGui::PopID();
}

ScrollArea::ScrollArea(const char* id, Rect box, bool sideways) : box_(box) {
  ImGui::SetCursorScreenPos({box.x, box.y});
  ImGui::BeginChild(id, {std::max(box.width, 1.0F), std::max(box.height, 1.0F)}, 0,
                    sideways ? ImGuiWindowFlags_HorizontalScrollbar : 0);
  origin_ = {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
  const float bar = ImGui::GetScrollMaxY() > 0 ? ImGui::GetStyle().ScrollbarSize + 2 : 0;
  rest = {origin_.x, origin_.y, std::floor(box.width) - bar, box.height};
}

ScrollArea::~ScrollArea() {
  ImGui::SetCursorScreenPos({origin_.x, origin_.y});
  ImGui::Dummy({content_width, rest.y - origin_.y - 1});
  ImGui::EndChild();
}

void ScrollArea::reveal(Rect part) const {
  if (part.y < box_.y) {
    scroll_to(part.y - origin_.y);
  } else if (part.bottom() > box_.bottom()) {
    scroll_to(std::min(part.bottom() - box_.height, part.y) - origin_.y);
  }
}

void ScrollArea::scroll_by(float distance) const {
  scroll_to(box_.y - origin_.y + distance);
}

void ScrollArea::scroll_to(float distance_from_top) const {
  ImGui::SetScrollY(std::max(distance_from_top, 0.0F));
}

Popup::Popup(const char* id, bool open, Rect anchor, float width) {
  if (open) ImGui::OpenPopup(id);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  width = std::min(width, screen.x - 2 * gap);
  anchor.y =
      std::max(std::min(anchor.y, screen.y - anchor.height), 0.0F);  // it may be scrolled away
  const bool upwards = anchor.y > screen.y * 0.6F;
  const float left = std::max(std::min(anchor.x, screen.x - width - gap), 0.0F);
  ImGui::SetNextWindowPos({left, upwards ? anchor.y - 4 : anchor.bottom() + 4}, 0,
                          {0, upwards ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints(
      {width, 0}, {width, (upwards ? anchor.y : screen.y - anchor.bottom()) - 2 * gap});
  showing_ = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
  if (!showing_) return;
  outer_ = {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y, width, 0};
  rest = outer_.inset(padding, gap);
}

Popup::~Popup() {
  if (!showing_) return;
  ImGui::SetCursorScreenPos({outer_.x, outer_.y});
  ImGui::Dummy({1, rest.y - outer_.y + gap});
  ImGui::EndPopup();
}

void Popup::close() {
  ImGui::CloseCurrentPopup();
}

bool Popup::row(Canvas& canvas, std::string_view label, std::string_view key, float indent) {
  Rect line = rest.cut_top(menu_row);
  const Rect whole = line.inset(-6, 0);
  if (Canvas::hovered(whole)) canvas.fill(whole, canvas.theme.hover, 6);
  line.cut_left(indent);
  canvas.label(line.cut_right(canvas.width(key, Face::small), gap), key, Face::small,
               canvas.theme.muted);
  canvas.label(line, label, Face::small, canvas.theme.text);
  return Canvas::clicked(whole);
}

bool Popup::item(Canvas& canvas, std::string_view label, std::string_view key) {
  const bool chosen = row(canvas, label, key, 0);
  if (chosen) close();
  return chosen;
}

bool Popup::tick_box(Canvas& canvas, std::string_view label, bool ticked, std::string_view key) {
  const Point at{rest.x + 8, rest.y + menu_row / 2};
  const bool chosen = row(canvas, label, key, 26);
  draw_tick(canvas, at, ticked);
  return chosen;
}

void Popup::caption(Canvas& canvas, std::string_view text) {
  canvas.label(rest.cut_top(menu_row), text, Face::small_bold, canvas.theme.muted);
}

}  // namespace loopscope
