// A window that is laid out and can be clicked, but is never painted. It needs no display.
#pragma once

#include "ui/kit/screen.h"

namespace loopscope {

// It owns the Dear ImGui context, so there can be one at a time.
class UnseenWindow {
 public:
  UnseenWindow(FontFiles fonts, Point size);
  UnseenWindow(const UnseenWindow&) = delete;
  UnseenWindow& operator=(const UnseenWindow&) = delete;
  ~UnseenWindow();

  // Each draws frames until the screen has come to rest.
  void settle(Screen& screen);
  void click(Screen& screen, Point at);

  [[nodiscard]] const std::vector<ShownText>& shown() const { return shown_; }

 private:
  void draw(Screen& screen);

  Fonts fonts_;
  Images images_;
  std::vector<ShownText> shown_;
};

}  // namespace loopscope
