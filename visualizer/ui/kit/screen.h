// Whatever fills the window, as the window sees it.
#pragma once

#include "ui/kit/frame.h"

namespace loopscope {

class Screen {
 public:
  virtual ~Screen() = default;

  virtual void draw(Frame& frame) = 0;

  // Called many times a second between frames, so it must be cheap. True asks for a frame although
  // the user has done nothing.
  virtual bool poll() = 0;

  // Shows a notice, if it has a place for one.
  virtual void tell(const std::string& /*notice*/) {}

  // False if the user has first been told what quitting would lose.
  virtual bool may_quit() { return true; }

  // While this holds, keys must wait: they are meant for a text field that is not ready for them.
  [[nodiscard]] bool awaits_field() const { return frames_to_await_field > 0; }

  // How many of the display's pixels make one of the layout's, in a window of this size.
  [[nodiscard]] float scale_in(Point window) const;
  // Presenting fills the display and has a zoom of its own. Afterwards both are as they were.
  void set_presenting(bool presenting);
  [[nodiscard]] float usual_zoom() const { return presenting_ ? zoom_before_ : appearance.zoom; }

  Appearance appearance;
  bool animated = true;
  std::vector<std::string> dropped;  // for the next frame
  int frames_to_await_field = 0;
  bool folds = false;  // as the last frame said

 private:
  bool presenting_ = false;
  bool was_full_screen_ = false;
  float zoom_before_ = 1;
};

// Draws one Dear ImGui frame of a screen, between NewFrame and Render. `shown` and `images` may be
// null.
void draw_screen(Screen& screen, Fonts& fonts, std::span<const KeyPress> keys, bool still,
                 std::vector<ShownText>* shown, Images* images = nullptr);

}  // namespace loopscope
