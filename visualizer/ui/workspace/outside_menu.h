// What the user can do to a program from outside, now or at a past step: signals, input and
// clients.
#pragma once

#include <span>
#include <string>

#include "model/run/player.h"
#include "ui/scene/scene.h"

namespace loopscope {

class OutsideMenu {
 public:
  // Cuts its button from the right of `row`. `obstacle` is why nothing can be done at a past step.
  void draw(Scene& scene, Rect& row, const Player& player, const std::string& obstacle);

 private:
  void draw_input(Scene& scene, Popup& menu);
  void draw_clients(Scene& scene, Popup& menu, std::span<const Action> waiting);

  std::string line_;
  std::string client_line_;
};

}  // namespace loopscope
