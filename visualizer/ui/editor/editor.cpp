#include "ui/editor/editor.h"

#include <imgui.h>

#include <utility>

#include "trace/error.h"
#include "ui/editor/editing.h"
#include "ui/editor/editor_keys.h"
#include "ui/kit/imgui_versions.h"
#include "ui/kit/widgets.h"

namespace loopscope {
namespace {

bool is_same_text(std::string_view source, std::string_view edited) {
  if (source.starts_with("\xef\xbb\xbf")) source.remove_prefix(3);
  return editing::as_buffer_text(source) == edited;
}

}  // namespace

Editor::Editor(Documents& documents, const std::vector<std::filesystem::path>& files)
    : download_(documents.download) {
  for (const std::filesystem::path& file : files) {
    try {
      files_.push_back({.document = &documents.open(file)});
    } catch (const Error& error) {
      refusal_ = error.what();
    }
  }
}

Document* Editor::document(const std::filesystem::path& file) {
  for (const OpenFile& open : files_) {
    if (open.document->path() == file) return open.document;
  }
  return nullptr;
}

void Editor::go_to_line(const std::filesystem::path& file, std::size_t line) {
  for (std::size_t index = 0; index < files_.size(); ++index) {
    TextBuffer& buffer = files_[index].document->buffer;
    if (files_[index].document->path() != file || line >= buffer.line_count()) continue;
    shown_ = index;
    buffer.move_to(buffer.line_end(line));
    files_[index].view.reveal_line(line);
  }
}

void Editor::go_to_words(std::string_view words) {
  for (const OpenFile& open : files_) {
    const TextBuffer& buffer = open.document->buffer;
    if (const std::size_t at = buffer.text().find(words); at != std::string::npos)
      return go_to_line(open.document->path(), buffer.line_of(at));
  }
}

bool Editor::has_unsaved_text() const {
  return std::any_of(files_.begin(), files_.end(),
                     [](const OpenFile& open) { return open.document->modified(); });
}

std::string Editor::shown_name() const {
  return files_.empty() ? "" : files_[shown_].document->name();
}

bool Editor::marks_errors() const {
  return !files_.empty() && !files_[shown_].errors.empty();
}

// With nothing changed, the file on show is written as it is, so that the program runs again.
void Editor::save() {
  const bool any = has_unsaved_text();
  for (std::size_t index = 0; index < files_.size(); ++index) {
    Document& one = *files_[index].document;
    if ((any ? one.modified() : index == shown_) && !one.save()) shown_ = index;
  }
}

bool Editor::poll() {
  bool news = false;
  for (OpenFile& open : files_) news = open.document->poll() || news;
  return news || (drawn_ && !files_.empty() && shown().view.scrolling());
}

void Editor::light(const SourceFile& source, int line) {
  for (OpenFile& open : files_) {
    if (line > 0 && std::filesystem::path(source.name).filename() == open.document->name() &&
        is_same_text(source.text, open.document->buffer.text())) {
      open.running_line = line - 1;
    }
  }
}

void Editor::take_messages(const std::string& messages) {
  if (messages == messages_) return;
  messages_ = messages;
  for (OpenFile& open : files_) open.errors = errors_in(messages, open.document->path());
  if (has_unsaved_text()) return;  // the user is typing again, and is left in peace
  for (std::size_t index = 0; index < files_.size(); ++index) {
    if (files_[index].errors.empty()) continue;
    shown_ = index;
    return shown().view.reveal_line(shown().errors.front().line);
  }
}

void Editor::begin_frame(Frame& frame, const std::string& messages) {
  take_messages(messages);
  const bool in_sight = std::exchange(drawn_, false);
  has_keyboard_ = has_keyboard_ && in_sight;
  for (OpenFile& open : files_) open.running_line.reset();
  shortcuts_.clear();
  if (files_.empty()) return;

  const bool saves =
      frame.pressed({.key = Key{'s'}, .control = true}) && (in_sight || has_unsaved_text());
  if (saves) save();
  if (has_keyboard_) shortcuts_.assign(frame.keys.begin(), frame.keys.end());
  if (has_keyboard_ || saves) frame.keys = {};
}

void Editor::obey_keys(const Canvas& canvas) {
  Document& edited = *shown().document;
  TextBuffer& buffer = edited.buffer;
  for (const KeyPress& press : shortcuts_) {
    if (press == KeyPress{.key = Key{'f'}, .control = true}) find_.open(buffer);
    if (press.control && press.key == Key{'/'} && !find_.typing()) editing::toggle_comment(buffer);
  }
  if (find_.typing()) {
    find_.obey_keys(buffer, shortcuts_);
  } else {
    if (auto refusal = obey_field_keys(buffer, shortcuts_, false))
      edited.notice = {std::move(*refusal), true};
    shown().view.obey_line_keys(canvas, buffer);
    if (edit_key_pressed(EditKey::enter)) editing::break_line(buffer);
    if (edit_key_pressed(EditKey::tab))
      (shift_is_down() ? editing::unindent : editing::indent)(buffer);
  }
  if (!edit_key_pressed(EditKey::escape)) return;
  has_keyboard_ = find_.is_open();
  find_.close();
}

void Editor::draw(Canvas& canvas, Rect box) {
  canvas.set_region("editor");
  if (files_.empty()) return empty_note(canvas, box.inset(padding), refusal_);
  const IdScope scope("editor");
  drawn_ = true;
  if (has_keyboard_) obey_keys(canvas);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !menu_open_) {
    has_keyboard_ =
        box.contains(Canvas::mouse()) &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_NoPopupHierarchy |
                               ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  }
  if (std::exchange(wants_keyboard_, false)) {
    has_keyboard_ = true;
    // A cursor that has not been put anywhere starts where the run is.
    if (const OpenFile& open = shown(); open.running_line && open.document->buffer.cursor() == 0)
      go_to_line(open.document->path(), *open.running_line);
  }

  draw_footer(canvas, box.cut_bottom(28, 4).inset(gap, 0));
  draw_file_tabs(canvas, box);
  draw_notices(canvas, box);
  OpenFile& open = shown();
  TextBuffer& buffer = open.document->buffer;
  std::vector<ErrorMark> errors;
  if (!open.errors.empty())
    errors = follow_edits(open.errors, TextBuffer(open.document->saved_text()), buffer);
  draw_error(canvas, box, errors);
  std::vector<Selection> matches;
  if (find_.is_open())
    matches = find_.draw(canvas, box.cut_top(36).inset(gap, 4), buffer, has_keyboard_);

  // The view follows the run only while the keys step it.
  if (std::exchange(open.last_running_line, open.running_line) != open.running_line &&
      open.running_line && !has_keyboard_) {
    open.view.reveal_line(*open.running_line);
  }
  canvas.set_region("edited text");
  const IdScope file_scope(open.document->path().native());
  if (open.view.draw(canvas, box.inset(1), buffer,
                     {.errors = errors,
                      .matches = matches,
                      .running_line = open.running_line,
                      .has_keyboard = has_keyboard_ && !find_.typing()})) {
    find_.stop_typing();
  }
  canvas.outline(box, has_keyboard_ ? canvas.theme.primary : canvas.theme.border);
  if (has_keyboard_) claim_keyboard();
  open.document->poll();  // so that the draft has whatever the screen shows
}

}  // namespace loopscope
