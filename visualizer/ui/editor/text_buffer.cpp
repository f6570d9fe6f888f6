#include "ui/editor/text_buffer.h"

#include <utility>

namespace loopscope {
namespace {

bool is_inside_letter(std::string_view text, std::size_t place) {
  return place < text.size() && (static_cast<unsigned char>(text[place]) & 0xc0) == 0x80;
}

}  // namespace

TextBuffer::TextBuffer(std::string text) : text_(std::move(text)) {
  splice(0, 0, {});
}

std::size_t TextBuffer::line_of(std::size_t place) const {
  return std::upper_bound(line_starts_.begin(), line_starts_.end(), place) - line_starts_.begin() -
         1;
}

std::size_t TextBuffer::line_end(std::size_t line) const {
  return line + 1 < line_count() ? line_starts_[line + 1] - 1 : text_.size();
}

std::string_view TextBuffer::line(std::size_t line) const {
  return std::string_view(text_).substr(line_start(line), line_end(line) - line_start(line));
}

std::size_t TextBuffer::letter_start(std::size_t place) const {
  place = std::min(place, text_.size());
  while (place > 0 && is_inside_letter(text_, place)) --place;
  return place;
}

std::size_t TextBuffer::letter_before(std::size_t place) const {
  return place == 0 ? 0 : letter_start(place - 1);
}

std::size_t TextBuffer::letter_after(std::size_t place) const {
  if (place < text_.size()) ++place;
  while (is_inside_letter(text_, place)) ++place;
  return place;
}

std::string_view TextBuffer::selected_text() const {
  return std::string_view(text_).substr(selection_.from(), selection_.to() - selection_.from());
}

void TextBuffer::select(Selection selection) {
  selection_ = {letter_start(selection.anchor), letter_start(selection.cursor)};
  end_undo_group();
}

void TextBuffer::move_to(std::size_t place, bool extend) {
  select({extend ? selection_.anchor : place, place});
}

void TextBuffer::splice(std::size_t at, std::size_t length, std::string_view text) {
  text_.replace(at, length, text);
  line_starts_.assign(1, 0);
  for (std::size_t end = 0; (end = text_.find('\n', end)) != std::string::npos;)
    line_starts_.push_back(++end);
  ++revision_;
}

// Typing is undone a word at a time.
bool TextBuffer::join_last(const Edit& edit, EditKind kind) {
  if (kind == EditKind::single || kind != open_group_) return false;
  Edit& last = done_.back();
  if (kind == EditKind::typing) {
    const bool ends_word = edit.inserted == " " && !last.inserted.ends_with(' ');
    if (ends_word || !edit.removed.empty() || edit.at != last.at + last.inserted.size())
      return false;
    last.inserted += edit.inserted;
  } else if (edit.at == last.at) {
    last.removed += edit.removed;
  } else if (edit.at + edit.removed.size() == last.at) {
    last.removed.insert(0, edit.removed);
    last.at = edit.at;
  } else {
    return false;
  }
  last.after = edit.after;
  return true;
}

void TextBuffer::replace(Selection range, std::string_view text, EditKind kind,
                         std::optional<Selection> after) {
  const std::size_t end = range.from() + text.size();
  Edit edit{.at = range.from(),
            .removed = text_.substr(range.from(), range.to() - range.from()),
            .inserted = std::string(text),
            .before = selection_,
            .after = after.value_or(Selection{end, end})};
  if (edit.removed == edit.inserted) return select(edit.after);
  splice(edit.at, edit.removed.size(), edit.inserted);
  selection_ = edit.after = {letter_start(edit.after.anchor), letter_start(edit.after.cursor)};
  undone_.clear();
  if (!join_last(edit, kind)) done_.push_back(std::move(edit));
  open_group_ = kind;
}

void TextBuffer::replace_all(std::string_view text) {
  if (text == text_) return;
  const std::size_t start = letter_start(
      std::mismatch(text_.begin(), text_.end(), text.begin(), text.end()).first - text_.begin());
  const auto most = static_cast<std::ptrdiff_t>(std::min(text_.size(), text.size()) - start);
  std::size_t tail =
      std::mismatch(text_.rbegin(), text_.rbegin() + most, text.rbegin()).first - text_.rbegin();
  while (is_inside_letter(text_, text_.size() - tail)) --tail;
  replace({start, text_.size() - tail}, text.substr(start, text.size() - tail - start));
}

void TextBuffer::undo() {
  if (done_.empty()) return;
  const Edit& edit = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  splice(edit.at, edit.inserted.size(), edit.removed);
  select(edit.before);
}

void TextBuffer::redo() {
  if (undone_.empty()) return;
  const Edit& edit = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  splice(edit.at, edit.removed.size(), edit.inserted);
  select(edit.after);
}

}  // namespace loopscope
