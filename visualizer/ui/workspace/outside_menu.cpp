#include "ui/workspace/outside_menu.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "model/run/what_if.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using ActionKind = Action::Kind;

constexpr float small_gap = 4;

bool cut_right_button(Scene& scene, Rect& row, std::string_view label) {
  return button(scene.canvas, row.cut_right(button_width(scene.canvas, label), small_gap), label);
}

void send(Scene& scene, Action action) {
  scene.requests.action = std::move(action);
}

void draw_signal_buttons(Scene& scene, Popup& menu) {
  menu.caption(scene.canvas, "Send a signal");
  std::set<int> numbers;
  for (const auto* name : {"HUP", "INT", "KILL", "USR1", "USR2", "TERM"})
    numbers.insert(*signal_named(name));
  const std::map<int, SignalState>& known = scene.base().sig.signals;
  for (const auto& [number, signal] : known) numbers.insert(number);

  constexpr int per_row = 3;
  Rect row;
  int column = 0;
  for (const int number : numbers) {
    if (column++ % per_row == 0) row = menu.rest.cut_top(button_height, small_gap);
    const Rect box = row.cut_left((menu.rest.width + small_gap) / per_row - small_gap, small_gap);
    const bool watched = known.contains(number) && known.at(number).handler_installed;
    if (button(scene.canvas, box, signal_text(number), watched ? Look::chosen : Look::plain)) {
      send(scene, {.kind = ActionKind::signal, .number = number});
    }
  }
  menu.rest.cut_top(
      scene.canvas.paragraph(menu.rest, "Marked signals are watched. The others end most programs.",
                             Face::small, scene.theme().muted));
}

// The last thing that each client did to its connection.
std::map<std::string, ActionKind> clients_of(const Replay& replay,
                                             std::span<const Action> waiting) {
  std::map<std::string, ActionKind> clients;
  const auto note = [&](const Action& action) {
    if (!action.client.empty() && action.kind != ActionKind::client_send &&
        action.kind != ActionKind::client_end_stream)
      clients[action.client] = action.kind;
  };
  for (const TimedAction& done : actions_so_far(replay)) note(done.action);
  for (const Action& action : waiting) note(action);
  return clients;
}

}  // namespace

void OutsideMenu::draw(Scene& scene, Rect& row, const Player& player, const std::string& obstacle) {
  Canvas& canvas = scene.canvas;
  const bool in_present = player.live() && player.at_newest();
  constexpr std::string_view label = "Act from outside";
  const auto waiting = in_present ? std::span(player.waiting_actions()) : std::span<const Action>{};
  Rect box = row.cut_right(button_width(canvas, label, Icon::down), gap);
  if (waiting.empty()) {
    box = box.with_height(button_height + 8);
  } else {
    canvas.label(box.cut_bottom(20, 2), fmt::format("{} on the next step", waiting.size()),
                 Face::small_bold, scene.theme().primary, Align::centre);
  }
  const bool open = button(canvas, box, label, Look::plain, Icon::down);
  if (Popup menu{"outside", open, box, 420}) {
    if (!in_present) {
      const std::string note =
          obstacle.empty() ? fmt::format(
                                 "What if? This happens at step {}, and a new future "
                                 "follows from there in place of the old one.",
                                 scene.replay.step())
          : player.live()  ? "This happens at the newest step, not here. " + obstacle
                           : obstacle;
      menu.rest.cut_top(canvas.paragraph(menu.rest, note, Face::small, scene.theme().text));
      if (!obstacle.empty() && !player.live()) return;
    }
    draw_signal_buttons(scene, menu);
    draw_input(scene, menu);
    draw_clients(scene, menu, waiting);
  }
}

void OutsideMenu::draw_input(Scene& scene, Popup& menu) {
  menu.caption(scene.canvas, "Standard input");
  Rect row = menu.rest.cut_top(button_height, small_gap);
  if (scene.state().input_closed) {
    return scene.canvas.label(row, "It has been closed.", Face::small, scene.theme().muted);
  }
  if (cut_right_button(scene, row, "Close it")) send(scene, {.kind = ActionKind::close_input});
  const bool clicked = cut_right_button(scene, row, "Send line");
  if (text_field(scene.canvas, row, "stdin", line_, "Type a line") || clicked) {
    send(scene, {.kind = ActionKind::input_line, .text = std::exchange(line_, {})});
  }
}

void OutsideMenu::draw_clients(Scene& scene, Popup& menu, std::span<const Action> waiting) {
  Canvas& canvas = scene.canvas;
  menu.caption(canvas, "Clients of the port that it listens on");
  const std::map<std::string, ActionKind> clients = clients_of(scene.replay, waiting);
  Rect row = menu.rest.cut_top(button_height, small_gap);
  if (cut_right_button(scene, row, "Connect one")) {
    send(scene, {.kind = ActionKind::client_connect,
                 .client = fmt::format("guest{}", clients.size() + 1)});
  }
  text_field(canvas, row, "client line", client_line_, "hello");

  for (const auto& [name, last] : clients) {
    if (last == ActionKind::client_hang_up) continue;
    row = menu.rest.cut_top(button_height, small_gap);
    const bool stalled = last == ActionKind::client_stall;
    if (cut_right_button(scene, row, "Hang up"))
      send(scene, {.kind = ActionKind::client_hang_up, .client = name});
    if (cut_right_button(scene, row, stalled ? "Read again" : "Stop reading")) {
      send(scene, {.kind = stalled ? ActionKind::client_resume : ActionKind::client_stall,
                   .client = name});
    }
    if (cut_right_button(scene, row, "Send that")) {
      send(scene, {.kind = ActionKind::client_send,
                   .client = name,
                   .text = (client_line_.empty() ? "hello" : client_line_) + "\n"});
    }
    canvas.label(row, name, Face::small_bold, scene.theme().text);
  }
}

}  // namespace loopscope
