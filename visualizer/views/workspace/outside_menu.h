// What the user can do to a live program from outside: signals, input and clients.
#pragma once

#include <span>
#include <string>

#include "views/scene.h"

namespace loopscope {

class OutsideMenu {
 public:
  // Cuts its button from the right of `row`. `waiting` has been sent, and has not happened yet.
  void draw(Scene& scene, Rect& row, std::span<const Action> waiting);

 private:
  void draw_input(Scene& scene, Popup& menu);
  void draw_clients(Scene& scene, Popup& menu, std::span<const Action> waiting);

  std::string line_;
  std::string client_line_;
};

}  // namespace loopscope
