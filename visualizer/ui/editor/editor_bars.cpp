// The strips above and below the editor's text.
#include <fmt/format.h>
#include <imgui.h>

#include "ui/editor/editing.h"
#include "ui/editor/editor.h"
#include "ui/editor/editor_keys.h"
#include "ui/kit/widgets.h"

namespace loopscope {
namespace {

// Cuts a strip from the top of the box. Returns the number of the button that was pressed.
std::optional<std::size_t> draw_editor_notice(Canvas& canvas, Rect& box, std::string_view text,
                                              Colour wash,
                                              const std::vector<std::string_view>& buttons) {
  float room = box.width - 2 * gap;
  for (const std::string_view label : buttons) room -= button_width(canvas, label) + 4;
  const float high = canvas.paragraph_height(text, Face::small, room);
  Rect strip = box.cut_top(std::max(high, 28.0F) + gap);
  canvas.fill(strip, wash);
  strip = strip.inset(gap, 4);
  canvas.paragraph(strip.cut_left(room).with_height(high), text, Face::small, canvas.theme.text);
  std::optional<std::size_t> pressed;
  for (std::size_t index = 0; index < buttons.size(); ++index) {
    strip.cut_left(4);
    const Rect place = strip.cut_left(button_width(canvas, buttons[index])).with_height(28);
    if (button(canvas, place, buttons[index])) pressed = index;
  }
  return pressed;
}

}  // namespace

void Editor::draw_file_tabs(Canvas& canvas, Rect& box) {
  if (files_.size() < 2) return;
  Rect row = box.cut_top(32).inset(gap, 2);
  const auto title = [](const Document& one) { return one.name() + (one.modified() ? " *" : ""); };
  const std::string present = title(*shown().document);
  const Rect place = row.cut_left(std::min(button_width(canvas, present, Icon::down), row.width));
  if (Popup menu{"files", button(canvas, place, present, Look::plain, Icon::down), place, 300}) {
    for (std::size_t index = 0; index < files_.size(); ++index) {
      if (!menu.item(canvas, title(*files_[index].document))) continue;
      shown_ = index;
      focus();
    }
  }
}

void Editor::draw_notices(Canvas& canvas, Rect& box) {
  const Theme& theme = canvas.theme;
  Document& edited = *shown().document;
  if (!refusal_.empty() && draw_editor_notice(canvas, box, refusal_, theme.bad_wash, {"OK"}))
    refusal_.clear();
  if (edited.in_conflict()) {
    const auto choice = draw_editor_notice(canvas, box,
                                           "The file has been changed outside, and so has this "
                                           "text. Undo brings back the one that you drop.",
                                           theme.bad_wash, {"Save mine", "Load the file"});
    if (choice) *choice == 0 ? edited.save_over_file() : edited.take_file();
  }
  if (!edited.draft_problem().empty() &&
      draw_editor_notice(canvas, box, "This text is only in the window: " + edited.draft_problem(),
                         theme.bad_wash, {"Copy it all"})) {
    ImGui::SetClipboardText(edited.buffer.text().c_str());
  }
  if (!edited.notice.text.empty() &&
      draw_editor_notice(canvas, box, edited.notice.text,
                         edited.notice.is_failure ? theme.bad_wash : theme.primary_wash, {"OK"})) {
    edited.notice = {};
  }
}

// The error on the cursor's line, or else the first. A click goes there, and then to the next.
void Editor::draw_error(Canvas& canvas, Rect& box, const std::vector<ErrorMark>& errors) {
  if (errors.empty()) return;
  const Document& edited = *shown().document;
  const std::size_t line = edited.buffer.line_of(edited.buffer.cursor());
  const auto here = std::find_if(errors.begin(), errors.end(),
                                 [&](const ErrorMark& mark) { return mark.line == line; });
  const std::size_t index = here == errors.end() ? 0 : here - errors.begin();
  const std::string words = fmt::format("Line {}: {}", errors[index].line + 1, errors[index].text);
  const std::string count =
      errors.size() > 1 ? fmt::format("{} of {}", index + 1, errors.size()) : "";
  const float room = box.width - 3 * gap - canvas.width(count, Face::small);
  const float high = canvas.paragraph_height(words, Face::small, room);
  const bool wraps = high < box.height / 4;
  Rect strip = box.cut_bottom(wraps ? high + 6 : 26);
  canvas.fill(strip, canvas.theme.bad_wash);
  if (Canvas::clicked(strip))
    go_to_line(edited.path(), errors[here == errors.end() ? 0 : (index + 1) % errors.size()].line);
  strip = strip.inset(gap, 0);
  const Rect place = strip.cut_left(room, gap);
  if (!count.empty()) canvas.label(strip, count, Face::small, canvas.theme.muted);
  if (wraps) {
    canvas.paragraph(place.inset(0, 3), words, Face::small, canvas.theme.bad);
  } else {
    canvas.label(place, words, Face::small, canvas.theme.bad);
  }
}

void Editor::draw_menu(Canvas& canvas, Rect& row) {
  Document& edited = *shown().document;
  TextBuffer& buffer = edited.buffer;
  const Rect box = row.cut_right(button_width(canvas, "More", Icon::down), 4);
  Popup menu{"more", button(canvas, box, "More", Look::plain, Icon::down), box, 300};
  menu_open_ = static_cast<bool>(menu);
  if (!menu) return;
  if (menu.item(canvas, "Undo", "Ctrl+Z")) buffer.undo();
  if (menu.item(canvas, "Redo", "Ctrl+Y")) buffer.redo();
  if (menu.item(canvas, "Find", "Ctrl+F")) find_.open(buffer);
  if (menu.item(canvas, "Comment out, or back in", "Ctrl+/")) editing::toggle_comment(buffer);
  if (menu.item(canvas, "Copy the file's path")) ImGui::SetClipboardText(edited.path().c_str());
  const std::vector<std::string> encodings = edited.encodings();
  if (encodings.front() == "UTF-8") return;
  menu.caption(canvas, "The file is read as " + encodings.front());
  for (std::size_t other = 1; other < encodings.size(); ++other) {
    if (menu.item(canvas, "Read it as " + encodings[other])) edited.read_as(encodings[other]);
  }
  if (menu.item(canvas, "Save it as UTF-8")) edited.save_as_utf8();
}

void Editor::draw_footer(Canvas& canvas, Rect row) {
  Document& edited = *shown().document;
  const auto pressed = [&](std::string_view label, std::string_view tip, Look look) {
    const Rect box = row.cut_right(button_width(canvas, label), 4);
    hint(canvas, box, tip);
    return button(canvas, box, label, look);
  };
  if (pressed("Save and run", "Ctrl+S", has_unsaved_text() ? Look::primary : Look::plain)) save();
  if (download_) {
    if (pressed("Download", "Save it, and copy it to your own computer", Look::plain) &&
        (!edited.modified() || edited.save())) {
      download_(edited.path());
    }
  } else if (pressed("Open outside", "In your own editor: " + edited.path().string(),
                     Look::plain)) {
    edited.open_outside();
  }
  if (enlarged &&
      pressed(*enlarged ? "Smaller" : "Larger",
              *enlarged ? "Bring the pictures back" : "Take the pictures' room", Look::plain)) {
    enlarged = !*enlarged;
  }
  draw_menu(canvas, row);

  const std::string_view state = edited.modified() ? "Not saved" : "Saved";
  canvas.label(row.cut_left(canvas.width(state, Face::small_bold), gap), state, Face::small_bold,
               edited.modified() ? canvas.theme.text : canvas.theme.muted);
  const std::string_view advice = has_keyboard_ ? "Esc frees the keys" : "Click, or E, to type";
  if (canvas.width(advice, Face::small) <= row.width)
    canvas.label(row, advice, Face::small, canvas.theme.muted);
}

}  // namespace loopscope
