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
  Control control;
  Key key;
  std::string_view key_name;
  std::string_view hint;
  bool usual = false;  // it has a button
  Icon icon = Icon::none;
};

constexpr auto moves = std::to_array<Move>({
    {Control::back, Key::left, "←", "One change backwards. Key ←", true, Icon::back},
    {Control::step, Key::right, "→", "One change forwards. Key →", true, Icon::forward},
    {Control::over, Key::down, "↓", "Step, without going into deeper calls. Key ↓"},
    {Control::out, Key::up, "↑", "Run until this function has returned. Key ↑"},
    {Control::next_callback, Key{'c'}, "C", "Key C. With Shift, the previous one", true},
    {Control::next_iteration, Key{'i'}, "I", "Key I. With Shift, the previous one"},
});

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

void Controls::obey(Control control, Player& player) {
  if (control == Control::step) return take_steps(player, 1);
  set_playing(player, false);
  press(control, player);
}

void Controls::draw(Frame& frame, Rect& row, Player& player, std::span<const Control> named,
                    std::optional<Control> main) {
  Canvas& canvas = frame.canvas;
  draw_play_button(canvas, row, player);
  for (auto move = moves.rbegin(); move != moves.rend(); ++move) {
    if (!move->usual && std::ranges::count(named, move->control) == 0) continue;
    const bool possible = move->control == Control::back
                              ? player.replay().started() && player.replay().step() > 0
                              : player.can_go_on();
    const Look look = !possible               ? Look::disabled
                      : move->control == main ? Look::primary
                                              : Look::plain;
    const std::string_view label = label_of(move->control);
    const Rect box = row.cut_right(button_width(canvas, label, move->icon), button_gap);
    if (possible) hint(canvas, box, move->hint);
    if (button(canvas, box, label, look, move->icon)) obey(move->control, player);
  }
  obey_keys(frame, player);
}

void Controls::draw_menu_items(Canvas& canvas, Popup& menu, Player& player) {
  for (const Move& move : moves) {
    if (!move.usual && menu.item(canvas, label_of(move.control), move.key_name))
      obey(move.control, player);
  }
  menu.caption(canvas, "Speed of Play (keys [ and ])");
  Rect row = menu.rest.cut_top(28, 4);
  const float wide = (row.width + 2) / speeds.size() - 2;
  for (std::size_t speed = 0; speed < speeds.size(); ++speed) {
    if (button(canvas, row.cut_left(wide, 2), speeds[speed].name,
               speed == speed_ ? Look::chosen : Look::plain))
      speed_ = speed;
  }
}

void Controls::obey_keys(const Frame& frame, Player& player) {
  for (const KeyPress& pressed : frame.keys) {
    if (pressed.key == Key::page_up || pressed.key == Key::page_down) playing_ = false;
    if (pressed == KeyPress{Key{' '}}) set_playing(player, !playing_ && !player.moving());
    if (pressed == KeyPress{Key{'['}} && speed_ > 0) --speed_;
    if (pressed == KeyPress{Key{']'}} && speed_ + 1 < speeds.size()) ++speed_;
    for (const Move& move : moves) {
      if (pressed == KeyPress{move.key} && move.control != Control::step)
        obey(move.control, player);
    }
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

void Controls::draw_play_button(Canvas& canvas, Rect& row, Player& player) {
  const bool busy = playing_ || player.moving();
  const Rect box = row.cut_right(button_width(canvas, "Pause"), button_gap);
  hint(canvas, box, "Key Space");
  const Look look = busy ? Look::chosen : player.can_go_on() ? Look::plain : Look::disabled;
  if (button(canvas, box, busy ? "Pause" : "Play", look)) set_playing(player, !busy);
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
