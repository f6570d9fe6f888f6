#include "ui/workspace/controls.h"

#include "ui/kit/widgets.h"

namespace loopscope {
namespace {

constexpr float button_gap = 4;
// Few, so that presses made while the program sleeps do not carry it far once it wakes.
constexpr int most_steps_owed = 8;

struct Speed {
  std::string_view name;
  float seconds_per_step;
};

constexpr auto speeds = std::to_array<Speed>(
    {{"½×", 2}, {"1×", 1}, {"2×", 0.5F}, {"5×", 0.2F}, {"20×", 0.05F}, {"Full", 0}});

struct Move {
  std::string_view label;
  std::string_view short_label;
  Key key;
  std::string_view hint;
  void (Player::*go)();
};

// From right to left.
constexpr auto moves = std::to_array<Move>({
    {"Next iteration", "Iteration", Key{'i'}, "Key I. With Shift, the previous one",
     &Player::next_iteration},
    {"Next callback", "Callback", Key{'c'}, "Key C. With Shift, the previous one",
     &Player::next_callback},
    {"Out", "Out", Key::up, "Run until this function has returned. Key ↑", &Player::out},
    {"Over", "Over", Key::down, "Step, without going into deeper calls. Key ↓", &Player::over},
});

bool cut_button(Frame& frame, Rect& row, std::string_view label, std::string_view tip, Look look,
                Icon icon = Icon::none) {
  const Rect box = row.cut_right(button_width(frame.canvas, label, icon), button_gap);
  if (look != Look::disabled) hint(frame.canvas, box, tip);
  return button(frame.canvas, box, label, look, icon);
}

// A held key is owed nothing, so that stepping stops when it is let go.
int step_presses(const Frame& frame, const Player& player) {
  return static_cast<int>(std::ranges::count_if(frame.keys, [&](const KeyPress& press) {
    return press == KeyPress{Key::right} && !(press.repeated && player.moving());
  }));
}

void obey_backward_keys(const Frame& frame, Player& player) {
  for (const KeyPress& press : frame.keys) {
    const auto back_to = [&](Step kind) {
      player.back_until(
          [&](const Record& record) { return record.kind == kind && !player.is_hidden(record); });
    };
    if (press == KeyPress{Key::left}) player.back();
    if (press == KeyPress{.key = Key{'c'}, .shift = true}) back_to(Step::callback);
    if (press == KeyPress{.key = Key{'i'}, .shift = true}) back_to(Step::iteration);
    if (press == KeyPress{Key::home}) player.go_to(0);
    if (press == KeyPress{Key::end} && !player.trace().records.empty()) {
      player.go_to(player.trace().records.size() - 1);
    }
  }
}

}  // namespace

float Controls::seconds_per_move() const {
  constexpr float unhurried = 0.35F;
  return playing_ ? std::min(unhurried, speeds[speed_].seconds_per_step * 0.8F) : unhurried;
}

bool Controls::draw(Frame& frame, Rect& row, Player& player) {
  const bool narrow = frame.screen.width < 1300;
  const bool can_go = player.can_go_on();
  draw_play_buttons(frame, row, player);

  for (const Move& move : moves) {
    if (cut_button(frame, row, narrow ? move.short_label : move.label, move.hint,
                   can_go ? Look::plain : Look::disabled) ||
        frame.pressed({move.key})) {
      set_playing(player, false);
      (player.*move.go)();
    }
  }

  int presses = step_presses(frame, player);
  if (cut_button(frame, row, "Step", "One change forwards. Key →",
                 can_go ? Look::primary : Look::disabled, Icon::forward))
    ++presses;
  take_steps(player, presses);

  const bool can_go_back = player.replay().started() && player.replay().step() > 0;
  const bool back = cut_button(frame, row, "Back", "One change backwards. Key ←",
                               can_go_back ? Look::plain : Look::disabled, Icon::back);
  if (back || frame.pressed({Key::left})) set_playing(player, false);
  if (back) player.back();
  obey_backward_keys(frame, player);

  play(player, frame.elapsed_seconds);
  return cut_button(frame, row, "Restart", "From the beginning. Key R", Look::plain) ||
         frame.pressed({Key{'r'}});
}

void Controls::obey_keys(const Frame& frame, Player& player) {
  for (const KeyPress& press : frame.keys) {
    if (press.key == Key::right) continue;
    const auto move = std::ranges::find(moves, press.key, &Move::key);
    const bool turns_page = press.key == Key::page_up || press.key == Key::page_down;
    if (turns_page || press.key == Key::left || move != moves.end()) playing_ = false;
    if (move != moves.end() && press == KeyPress{move->key}) (player.*move->go)();
    if (press.key == Key{' '}) set_playing(player, !playing_ && !player.moving());
  }
  take_steps(player, step_presses(frame, player));
  obey_backward_keys(frame, player);
  play(player, frame.elapsed_seconds);
}

void Controls::take_steps(Player& player, int presses) {
  if (presses > 0 && playing_) set_playing(player, false);
  steps_owed_ = player.can_go_on() ? std::min(steps_owed_ + presses, most_steps_owed) : 0;
  for (; steps_owed_ > 0 && !player.moving(); --steps_owed_) {
    player.step();
    player.update(std::chrono::milliseconds(4));
  }
}

void Controls::draw_play_buttons(Frame& frame, Rect& row, Player& player) {
  Canvas& canvas = frame.canvas;
  const Rect speed_box = row.cut_right(button_width(canvas, "20×", Icon::down) - 4, button_gap);
  if (Popup menu{"speed", button(canvas, speed_box, speeds[speed_].name, Look::plain, Icon::down),
                 speed_box, 190}) {
    menu.caption(canvas, "Speed (keys [ and ])");
    for (std::size_t speed = 0; speed < speeds.size(); ++speed) {
      if (menu.item(canvas, speeds[speed].name)) speed_ = speed;
    }
  }
  if (frame.pressed({Key{'['}}) && speed_ > 0) --speed_;
  if (frame.pressed({Key{']'}}) && speed_ + 1 < speeds.size()) ++speed_;

  const bool busy = playing_ || player.moving();
  const Rect box = row.cut_right(button_width(canvas, "Pause"), button_gap);
  hint(canvas, box, "Key Space");
  const Look look = busy ? Look::chosen : player.can_go_on() ? Look::plain : Look::disabled;
  if (button(canvas, box, busy ? "Pause" : "Play", look) || frame.pressed({Key{' '}})) {
    set_playing(player, !busy);
  }
}

void Controls::set_playing(Player& player, bool playing) {
  playing_ = playing;
  seconds_to_next_step_ = 0;
  steps_owed_ = 0;
  player.stop();
}

void Controls::play(Player& player, float elapsed_seconds) {
  if (!player.can_go_on()) playing_ = false;
  if (!playing_) return;
  const float interval = speeds[speed_].seconds_per_step;
  seconds_to_next_step_ -= elapsed_seconds;
  if (player.moving() || seconds_to_next_step_ > 0) return;
  seconds_to_next_step_ = interval;
  if (interval > 0) return player.step();
  player.run_until([this](const Replay&) { return speeds[speed_].seconds_per_step > 0; }, SIZE_MAX);
}

}  // namespace loopscope
