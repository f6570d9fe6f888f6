// The buttons and keys that move through a run.
#pragma once

#include "model/run/player.h"
#include "ui/kit/frame.h"

namespace loopscope {

class Controls {
 public:
  // Cuts the buttons from the right of `row`, and obeys them and their keys. Returns true if the
  // user asked to restart.
  bool draw(Frame& frame, Rect& row, Player& player);
  // The keys alone, where there is no room for buttons.
  void obey_keys(const Frame& frame, Player& player);

  [[nodiscard]] bool has_steps_to_take() const { return playing_ || steps_owed_ > 0; }
  // How long a move may take to animate.
  [[nodiscard]] float seconds_per_move() const;

 private:
  void draw_play_buttons(Frame& frame, Rect& row, Player& player);
  void take_steps(Player& player, int presses);
  void set_playing(Player& player, bool playing);
  void play(Player& player, float elapsed_seconds);

  bool playing_ = false;
  std::size_t speed_ = 1;
  float seconds_to_next_step_ = 0;
  int steps_owed_ = 0;  // presses that came faster than a live program could step
};

}  // namespace loopscope
