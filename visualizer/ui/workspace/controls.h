// The buttons and keys that move through a run.
#pragma once

#include "course/format/instructions.h"
#include "ui/kit/frame.h"
#include "ui/kit/widgets.h"

namespace loopscope {

// Step then tells the story, without the bookkeeping.
inline constexpr Folding story_folding{.sifts = true, .setup = true, .bookkeeping = true};

class Controls {
 public:
  // Cuts the usual buttons, and the `named` ones, from the right of `row`, and obeys them and all
  // the keys.
  void draw(Frame& frame, Rect& row, Player& player, std::span<const Control> named,
            std::optional<Control> main);
  // The moves that have no button, and the speed.
  void draw_menu_items(Canvas& canvas, Popup& menu, Player& player);
  // The keys alone, where there is no room for buttons.
  void obey_keys(const Frame& frame, Player& player);

  [[nodiscard]] bool has_steps_to_take() const { return playing_ || steps_owed_ > 0; }
  // How long a move may take to animate.
  [[nodiscard]] float seconds_per_move() const;

 private:
  void draw_play_button(Canvas& canvas, Rect& row, Player& player);
  void obey(Control control, Player& player);
  void take_steps(Player& player, int presses);
  void set_playing(Player& player, bool playing);
  void play(Player& player, float elapsed_seconds);

  bool playing_ = false;
  std::size_t speed_ = 1;
  float seconds_to_next_step_ = 0;
  int steps_owed_ = 0;  // presses that came faster than a live program could step
};

}  // namespace loopscope
