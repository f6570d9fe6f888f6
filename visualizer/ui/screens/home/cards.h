// What the cards of the home screen share.
#pragma once

#include "course/format/lesson.h"
#include "course/playback/progress.h"
#include "ui/kit/frame.h"
#include "ui/kit/widgets.h"

namespace loopscope {

inline constexpr float card_gap = 12;
inline constexpr float card_padding = 14;
inline constexpr float card_footer_height = 24;

struct Standing {
  Standing(const Lesson& lesson, const Progress& progress);

  std::size_t page = 0;  // from 1; 0 if the lesson has not been opened
  std::size_t pages = 0;
  bool finished = false;

  [[nodiscard]] std::string place_text() const;  // "Page 3 of 9"
};

void draw_progress_bar(Canvas& canvas, Rect box, std::size_t done, std::size_t total,
                       Colour colour);

// Page Down, Page Up and the arrows scroll a page of cards.
void scroll_by_keys(const Frame& frame, const ScrollArea& area);

// How many cards go side by side, and how wide each is.
struct CardGrid {
  explicit CardGrid(float width, std::size_t most_columns = SIZE_MAX);

  std::size_t columns;
  float card_width;
};

}  // namespace loopscope
