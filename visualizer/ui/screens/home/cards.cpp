#include "ui/screens/home/cards.h"

#include <fmt/format.h>

#include "course/playback/page_progress.h"

namespace loopscope {

Standing::Standing(const Lesson& lesson, const Progress& progress) : pages(lesson.pages.size()) {
  const auto record = progress.lessons.find(lesson.key);
  if (record == progress.lessons.end()) return;
  page = page_left_at(lesson, record->second) + 1;
  finished = record->second.finished;
}

std::string Standing::place_text() const {
  return fmt::format("Page {} of {}", page, pages);
}

void draw_progress_bar(Canvas& canvas, Rect box, std::size_t done, std::size_t total,
                       Colour colour) {
  box = box.with_height(6);
  canvas.fill(box, canvas.theme.border, 3);
  if (done == 0) return;
  box.width *= static_cast<float>(done) / static_cast<float>(total);
  canvas.fill(box, colour, 3);
}

void scroll_by_keys(const Frame& frame, const ScrollArea& area) {
  const float page = frame.screen.height * 0.8F;
  for (const auto& [key, distance] : {std::pair{Key::page_down, page},
                                      {Key::page_up, -page},
                                      {Key::down, 60.0F},
                                      {Key::up, -60.0F}}) {
    if (frame.pressed({key})) area.scroll_by(distance);
  }
}

constexpr float narrowest_card = 290;

CardGrid::CardGrid(float width, std::size_t most_columns)
    : columns(std::min(most_columns, static_cast<std::size_t>(std::max(
                                         (width + card_gap) / (narrowest_card + card_gap), 1.0F)))),
      card_width((width + card_gap) / static_cast<float>(columns) - card_gap) {}

}  // namespace loopscope
