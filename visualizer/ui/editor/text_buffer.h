// Text that is being edited, with its selection and its undo history.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopscope {

// Places are offsets in bytes, and are never inside a letter.
struct Selection {
  std::size_t anchor = 0;
  std::size_t cursor = 0;

  [[nodiscard]] std::size_t from() const { return std::min(anchor, cursor); }
  [[nodiscard]] std::size_t to() const { return std::max(anchor, cursor); }
  [[nodiscard]] bool empty() const { return anchor == cursor; }
  bool operator==(const Selection&) const = default;
};

// The text is UTF-8, and its lines end in '\n'.
class TextBuffer {
 public:
  // Neighbouring edits of the same kind, other than `single`, are undone together.
  enum class EditKind : std::uint8_t { single, typing, erasing };

  explicit TextBuffer(std::string text = {});

  [[nodiscard]] const std::string& text() const { return text_; }
  // Changes whenever the text does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  // Lines count from 0. Text that ends in '\n' has an empty last line.
  [[nodiscard]] std::size_t line_count() const { return line_starts_.size(); }
  [[nodiscard]] std::size_t line_of(std::size_t place) const;
  [[nodiscard]] std::size_t line_start(std::size_t line) const { return line_starts_[line]; }
  [[nodiscard]] std::size_t line_end(std::size_t line) const;
  [[nodiscard]] std::string_view line(std::size_t line) const;
  [[nodiscard]] std::size_t letter_before(std::size_t place) const;
  [[nodiscard]] std::size_t letter_after(std::size_t place) const;

  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] std::size_t cursor() const { return selection_.cursor; }
  [[nodiscard]] std::string_view selected_text() const;
  void select(Selection selection);
  void move_to(std::size_t place, bool extend = false);

  // The cursor follows the new text, unless `after` says otherwise.
  void replace(Selection range, std::string_view text, EditKind kind = EditKind::single,
               std::optional<Selection> after = {});
  // One edit, of only the part that differs.
  void replace_all(std::string_view text);

  [[nodiscard]] bool can_undo() const { return !done_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
  void undo();
  void redo();
  void end_undo_group() { open_group_ = EditKind::single; }

 private:
  struct Edit {
    std::size_t at = 0;
    std::string removed;
    std::string inserted;
    Selection before;
    Selection after;
  };

  void splice(std::size_t at, std::size_t length, std::string_view text);
  bool join_last(const Edit& edit, EditKind kind);
  [[nodiscard]] std::size_t letter_start(std::size_t place) const;

  std::string text_;
  std::vector<std::size_t> line_starts_;
  Selection selection_;
  std::vector<Edit> done_;
  std::vector<Edit> undone_;
  EditKind open_group_ = EditKind::single;
  std::uint64_t revision_ = 0;
};

}  // namespace loopscope
