// Finds text in the editor, as it is typed.
#pragma once

#include "ui/editor/text_buffer.h"
#include "ui/kit/frame.h"

namespace loopscope {

class FindBar {
 public:
  // Starts from the buffer's selection, if that is within a line.
  void open(const TextBuffer& buffer);
  [[nodiscard]] bool is_open() const { return open_; }
  void close() { open_ = typing_ = false; }
  // Whether the editor's keys go here, and not to its text.
  [[nodiscard]] bool typing() const { return typing_; }
  void stop_typing() { typing_ = false; }

  void obey_keys(TextBuffer& buffer, std::span<const KeyPress> shortcuts);
  // Returns the matches.
  std::vector<Selection> draw(Canvas& canvas, Rect row, TextBuffer& buffer, bool has_keyboard);

 private:
  void select_match(TextBuffer& buffer, std::size_t place, bool backwards) const;
  void draw_field(Canvas& canvas, Rect box, bool has_keyboard);

  TextBuffer wanted_;
  bool open_ = false;
  bool typing_ = false;
};

}  // namespace loopscope
