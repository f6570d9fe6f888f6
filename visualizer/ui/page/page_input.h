// Hands a web page's events to Dear ImGui and the screen, and says what they need of the page.
#pragma once

#include <optional>
#include <string>

#include "ui/kit/screen.h"
#include "ui/page/page_event.h"

struct ImGuiWindow;

namespace loopscope {

// There can be one at a time, while Dear ImGui has a context.
class PageInput {
 public:
  PageInput();

  // Lets go of the key of the last frame. True if there was one, so that this frame must show it.
  bool release_key();
  // A text field takes a key if one has the keyboard. Otherwise it is returned, if screens know it.
  // `scale` is how many CSS pixels make one of the layout's.
  std::optional<KeyPress> take(const PageEvent& event, Screen& screen, float scale);

  // What has been copied since this was last asked.
  std::optional<std::string> take_copied();

 private:
  struct SwipedArea {
    ImGuiWindow* window;
    float scroll;
  };

  void take_pointer(const PageEvent& event, float scale);
  std::optional<KeyPress> take_key(const PageEvent& event);
  void hold(int key, bool shift, bool control);

  std::optional<int> held_;
  std::optional<SwipedArea> swiped_;
};

// For PageInput.follow in input.js, as of the frame that was last drawn.
std::string page_state_json(const Screen& screen, float scale);

}  // namespace loopscope
