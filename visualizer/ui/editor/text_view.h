// Draws a buffer of code, and moves its cursor by the mouse and from line to line.
#pragma once

#include <span>

#include "ui/editor/error_marks.h"
#include "ui/kit/syntax.h"

namespace loopscope {

struct TextMarks {
  std::span<const ErrorMark> errors;
  std::span<const Selection> matches;
  std::optional<std::size_t> running_line;
  bool has_keyboard = false;
};

// Of one buffer.
class TextView {
 public:
  // Returns true if the text was clicked.
  bool draw(Canvas& canvas, Rect box, TextBuffer& buffer, const TextMarks& marks);
  void obey_line_keys(const Canvas& canvas, TextBuffer& buffer);

  // Scrolls there, if it is out of sight. The view follows a cursor that moves by itself.
  void reveal_line(std::size_t line);
  // A drag that has left the box scrolls it, although the mouse rests.
  [[nodiscard]] bool scrolling() const { return dragging() && frames_to_scroll_ > 0; }

 private:
  [[nodiscard]] bool dragging() const { return drag_start_.has_value(); }
  bool obey_mouse(const Canvas& canvas, Rect box, Point origin, TextBuffer& buffer);
  void scroll(const Canvas& canvas, Rect box, float margin, const TextBuffer& buffer);
  void draw_number(Canvas& canvas, Rect margin, std::size_t line, const TextMarks& marks,
                   bool has_cursor) const;

  std::vector<CodeLine> lines_;
  std::uint64_t revision_ = 0;  // of those
  Selection selection_;         // in the last frame
  float left_edge_ = 0;         // the same
  float height_ = 0;            // the same
  std::size_t lines_in_sight_ = 1;

  // Up and Down aim for one distance from the margin, for as long as nothing else moves the cursor.
  float aim_ = 0;
  std::optional<std::size_t> aimed_from_;

  std::optional<Selection> drag_start_;
  int clicks_ = 0;  // that began the drag: by letters, words or lines

  std::optional<std::size_t> line_to_reveal_;  // none: the cursor
  int frames_to_scroll_ = 0;
};

}  // namespace loopscope
