#include "ui/editor/text_view.h"

#include <imgui.h>

#include <cmath>
#include <utility>

#include "ui/editor/editing.h"
#include "ui/editor/editor_keys.h"
#include "ui/kit/imgui_versions.h"
#include "ui/kit/widgets.h"

namespace loopscope {
namespace {

constexpr Face editor_face = Face::mono_small;
constexpr float editor_pitch = 20;

float top_of_line(std::size_t line) {
  return editor_pitch * static_cast<float>(line);
}

// How far a place is from the start of its line.
float distance_to(const Canvas& canvas, const TextBuffer& buffer, std::size_t place) {
  const std::size_t line = buffer.line_of(place);
  const std::vector<CodeLine> start =
      code_lines(buffer.line(line).substr(0, place - buffer.line_start(line)));
  return start.empty() ? 0 : canvas.width(start.front().text, editor_face);
}

std::size_t place_nearest(const Canvas& canvas, const TextBuffer& buffer, std::size_t line,
                          float distance) {
  std::vector<std::size_t> places;
  for (std::size_t at = buffer.line_start(line); at < buffer.line_end(line);
       at = buffer.letter_after(at)) {
    places.push_back(at);
  }
  const auto found = std::partition_point(places.begin(), places.end(), [&](std::size_t at) {
    return distance_to(canvas, buffer, at) + distance_to(canvas, buffer, buffer.letter_after(at)) <
           2 * distance;
  });
  return found == places.end() ? buffer.line_end(line) : *found;
}

// The part of a line's row that a range covers. A line's end is shown as a space.
std::optional<Rect> covered_part(const Canvas& canvas, const TextBuffer& buffer, std::size_t line,
                                 Rect row, Selection range) {
  const std::size_t start = buffer.line_start(line);
  const std::size_t end = buffer.line_end(line);
  if (range.empty() || range.to() <= start || range.from() > end) return std::nullopt;
  const float left = distance_to(canvas, buffer, std::max(range.from(), start));
  const float right =
      distance_to(canvas, buffer, std::min(range.to(), end)) + (range.to() > end ? 7.0F : 0.0F);
  return Rect{row.x + left, row.y, right - left, row.height};
}

const ErrorMark* error_at(const TextMarks& marks, std::size_t line) {
  const auto found = std::find_if(marks.errors.begin(), marks.errors.end(),
                                  [&](const ErrorMark& mark) { return mark.line == line; });
  return found == marks.errors.end() ? nullptr : &*found;
}

}  // namespace

void TextView::reveal_line(std::size_t line) {
  line_to_reveal_ = line;
  frames_to_scroll_ = 3;  // the scroll area learns its size late
}

void TextView::obey_line_keys(const Canvas& canvas, TextBuffer& buffer) {
  const auto page = static_cast<std::ptrdiff_t>(lines_in_sight_);
  const std::ptrdiff_t by = edit_key_pressed(EditKey::up)          ? -1
                            : edit_key_pressed(EditKey::down)      ? 1
                            : edit_key_pressed(EditKey::page_up)   ? -page
                            : edit_key_pressed(EditKey::page_down) ? page
                                                                   : 0;
  if (by == 0) return;
  if (aimed_from_ != buffer.cursor()) aim_ = distance_to(canvas, buffer, buffer.cursor());
  const std::ptrdiff_t line = static_cast<std::ptrdiff_t>(buffer.line_of(buffer.cursor())) + by;
  const std::size_t place = line < 0 ? 0
                            : static_cast<std::size_t>(line) >= buffer.line_count()
                                ? buffer.text().size()
                                : place_nearest(canvas, buffer, line, aim_);
  buffer.move_to(place, shift_is_down());
  aimed_from_ = place;
}

bool TextView::obey_mouse(const Canvas& canvas, Rect box, Point origin, TextBuffer& buffer) {
  const bool hovered = Canvas::hovered(box);
  if (hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_TextInput);
  const bool clicked = hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  if (!clicked && (!drag_start_ || !ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
    drag_start_.reset();
    return false;
  }
  if (!ImGui::IsMousePosValid()) return false;

  const Point at = Canvas::mouse() - origin;
  const auto line = std::min(static_cast<std::size_t>(std::max(at.y / editor_pitch, 0.0F)),
                             buffer.line_count() - 1);
  const std::size_t place = place_nearest(canvas, buffer, line, at.x);
  if (clicked) clicks_ = ImGui::GetMouseClickedCount(ImGuiMouseButton_Left);
  const Selection here = clicks_ == 1   ? Selection{place, place}
                         : clicks_ == 2 ? editing::word_at(buffer, place)
                                        : editing::whole_lines(buffer, {place, place});
  const std::size_t anchor = buffer.selection().anchor;
  if (clicked) drag_start_ = shift_is_down() ? Selection{anchor, anchor} : here;
  buffer.select(here.from() < drag_start_->from()
                    ? Selection{drag_start_->to(), here.from()}
                    : Selection{drag_start_->from(), std::max(here.to(), drag_start_->to())});
  return clicked;
}

// A line that is far away is put in the middle.
void TextView::scroll(const Canvas& canvas, Rect box, float margin, const TextBuffer& buffer) {
  if (frames_to_scroll_ == 0) return;
  --frames_to_scroll_;
  const float high = box.height - 14;
  const float top = top_of_line(line_to_reveal_.value_or(buffer.line_of(buffer.cursor())));
  const float scrolled = ImGui::GetScrollY();
  const float least = std::clamp(scrolled, std::min(top + editor_pitch - high, top), top);
  const bool far = std::abs(least - scrolled) > 2 * editor_pitch && !dragging();
  ImGui::SetScrollY(std::max(far ? top - std::floor(high / 2) : least, 0.0F));

  const float across = line_to_reveal_ ? 0 : distance_to(canvas, buffer, buffer.cursor());
  const float room = std::max(box.width - margin - 40, 40.0F);
  const float left = ImGui::GetScrollX();
  if (across < left + 20) ImGui::SetScrollX(across < room ? 0 : across - 20);
  if (across > left + room) ImGui::SetScrollX(across - room);
}

void TextView::draw_number(Canvas& canvas, Rect margin, std::size_t line, const TextMarks& marks,
                           bool has_cursor) const {
  const Theme& theme = canvas.theme;
  const ErrorMark* const error = error_at(marks, line);
  const Point sign{margin.x + 9, margin.centre().y};
  canvas.fill(margin, error ? theme.bad_wash : theme.well);
  if (error) {
    canvas.line(sign + Point{-4, -4}, sign + Point{4, 4}, theme.bad, 2);
    canvas.line(sign + Point{-4, 4}, sign + Point{4, -4}, theme.bad, 2);
    if (!dragging()) hint(canvas, margin, error->text);
  } else if (marks.running_line == line) {
    canvas.triangle(sign + Point{5, 0}, sign + Point{-4, 5}, sign + Point{-4, -5}, theme.accent);
  }
  margin.cut_right(gap);
  canvas.label(margin, std::to_string(line + 1), Face::mono_small,
               error        ? theme.bad
               : has_cursor ? theme.text
                            : theme.faint,
               Align::right);
}

bool TextView::draw(Canvas& canvas, Rect box, TextBuffer& buffer, const TextMarks& marks) {
  const Theme& theme = canvas.theme;
  const float margin = canvas.width(std::to_string(buffer.line_count()), Face::mono_small) + 26;
  ScrollArea area("text", box, true);
  const Rect all = area.rest.cut_top(top_of_line(buffer.line_count()) + 6);
  const Point origin{all.x + margin + 4, all.y + 2};
  const bool clicked = obey_mouse(canvas, box, origin, buffer);

  const bool edited = revision_ != buffer.revision();
  if (edited) lines_ = code_lines(buffer.text() + '\n');
  if ((edited && revision_ != 0) || selection_ != buffer.selection()) {
    line_to_reveal_.reset();
    frames_to_scroll_ = 3;
  }
  if (std::exchange(left_edge_, box.x) != box.x) frames_to_scroll_ = 3;  // it is a new scroll area
  if (std::exchange(height_, box.height) > box.height && marks.has_keyboard) frames_to_scroll_ = 3;
  revision_ = buffer.revision();
  selection_ = buffer.selection();
  lines_in_sight_ = static_cast<std::size_t>(std::max(box.height / editor_pitch - 1, 1.0F));

  const std::size_t cursor_line = buffer.line_of(buffer.cursor());
  const Point caret =
      origin + Point{distance_to(canvas, buffer, buffer.cursor()), top_of_line(cursor_line)};
  area.content_width = caret.x - all.x + 24;
  canvas.fill({box.x, box.y, margin, box.height}, theme.well);
  for (auto line = static_cast<std::size_t>(std::max(box.y - origin.y, 0.0F) / editor_pitch);
       line < lines_.size() && origin.y + top_of_line(line) < box.bottom(); ++line) {
    const Rect row{origin.x, origin.y + top_of_line(line), 0, editor_pitch};
    const Rect band{box.x, row.y, box.width, row.height};
    if (marks.running_line == line) canvas.fill(band, theme.accent_wash);
    if (error_at(marks, line)) canvas.fill(band, theme.bad_wash);
    for (const Selection match : marks.matches) {
      if (const auto part = covered_part(canvas, buffer, line, row, match))
        canvas.outline(*part, theme.primary, 3);
    }
    if (const auto part = covered_part(canvas, buffer, line, row, selection_))
      canvas.fill(*part, with_alpha(theme.primary, 0.25F));
    const float wide = draw_code(canvas, {row.x, row.centre().y - Fonts::height(editor_face) / 2},
                                 lines_[line], editor_face);
    area.content_width = std::max(area.content_width, margin + wide + 28);
    if (marks.has_keyboard && line == cursor_line)
      canvas.fill({caret.x - 1, caret.y, 2, editor_pitch}, theme.text);
    draw_number(canvas, {box.x, row.y, margin, row.height}, line, marks, line == cursor_line);
  }
  if (marks.has_keyboard) place_input_method(caret, editor_pitch);
  scroll(canvas, box, margin, buffer);
  return clicked;
}

}  // namespace loopscope
