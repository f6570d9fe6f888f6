// A signal's way from the handler to a callback: the pair, the counters and the lists.
#include <fmt/format.h>

#include <cmath>

#include "trace/words.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr std::string_view modern_help =
    "A signal handler may interrupt anything, so it must not touch the loop's lists. It only "
    "writes one byte into a pipe: the signal's number.\n\nThe loop watches the other end with its "
    "own event, ev_signal, whose callback reads the bytes, counts them and activates each signal's "
    "events. So in 2.1 a signal is just another ready descriptor.";

constexpr float byte_size = 20;

void draw_bytes(Scene& scene, Rect pipe) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::int64_t bytes = scene.base().sig.bytes;
  Rect room = pipe.inset(gap, 0).with_height(byte_size);
  if (bytes <= 0 || static_cast<float>(bytes) * (byte_size + 2) > room.width) {
    return canvas.label(pipe, count_text(bytes, "byte"), Face::small,
                        bytes > 0 ? theme.text : theme.muted, Align::centre);
  }
  for (std::int64_t byte = 0; byte < bytes; ++byte) {
    Rect box = room.cut_right(byte_size, 2);
    const Step kind = scene.record().kind;
    const bool arriving =
        byte + 1 == bytes && (kind == Step::wake_byte_sent || kind == Step::signal_byte_written);
    if (arriving) box.x = std::lerp(pipe.x - byte_size, box.x, scene.motion.progress());
    canvas.fill(box, arriving ? theme.accent : theme.text, 4);
    const std::vector<std::uint8_t>& numbers = scene.base().modern.signal_pipe;
    canvas.label(box, byte < std::ssize(numbers) ? std::to_string(numbers[byte]) : "a",
                 Face::mono_small, theme.card, Align::centre);
  }
}

void draw_pair(Scene& scene, Rect row) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const SignalPairState& sig = scene.base().sig;
  Rect ends = row.cut_top(17);
  const Chip reader{sig.ev_signal, Seat::fixed, scene.record().event() == sig.ev_signal};
  const Rect handler = row.cut_left(canvas.width("handler", Face::small) + 10, 14);
  const Rect ev_signal = row.cut_right(chip_width(scene, reader) - 6, 14);

  canvas.box(handler, theme.well, theme.border);
  canvas.label(handler, "handler", Face::small, theme.text, Align::centre);
  canvas.arrow(handler.right_middle(), row.left_middle(), theme.muted);
  canvas.box(row, theme.well, theme.faint, row.height / 2, 1.5F);
  draw_bytes(scene, row);
  // Until ev_signal is added, nobody watches the pair.
  if (sig.ev_signal_added) canvas.arrow(row.right_middle(), ev_signal.left_middle(), theme.muted);
  if (sig.ev_signal != EventId::none) draw_chip(scene, ev_signal.with_height(chip_height), reader);

  const int written = scene.modern() ? 1 : 0;
  const auto end_text = [&](int end) {
    return fmt::format("[{}] fd {}", end, sig.ev_signal_pair.at(end));
  };
  ends =
      Rect::around({row.centre().x, ends.centre().y - 1}, std::max(row.width, 170.0F), ends.height);
  canvas.label(ends, end_text(written), Face::mono_small, theme.muted);
  canvas.label(ends, end_text(1 - written), Face::mono_small, theme.muted, Align::right);
}

void draw_signal(Scene& scene, Rect row, int number, const SignalState& signal) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  if (scene.live && signal.handler_installed &&
      button(canvas, row.cut_right(button_width(canvas, "Send") - 6, 6), "Send")) {
    scene.requests.action = Action{.kind = Action::Kind::signal, .number = number};
  }
  const std::string name = signal_text(number);
  canvas.label(row.cut_left(std::max(canvas.width(name, Face::mono_small), 55.0F), 6), name,
               Face::mono_small, theme.text);
  if (!scene.modern()) {
    const bool roomy = row.width > 190;
    const std::string count = fmt::format("{}{}", roomy ? "caught " : "×", signal.caught);
    const Rect counter = row.cut_left(canvas.width(count, Face::mono_small) + 8, 6).with_height(22);
    if (signal.caught > 0) canvas.fill(counter, theme.text, 6);
    canvas.label(counter, count, Face::mono_small, signal.caught > 0 ? theme.card : theme.muted,
                 Align::centre);
  }
  if (signal.events.size == 0) {
    return canvas.label(row, signal.handler_installed ? "no event yet" : "not watched", Face::small,
                        theme.muted);
  }
  draw_chip_list(scene, row.inset(3, 0),
                 chips_of(scene, signal.events, Chain::watchers, Seat::signal_list, Topic::signals),
                 signal.events.size);
}

void draw_signals(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  PanelHeading heading = signals_panel.heading(scene, "base.sig");
  heading.title = scene.modern() ? "Signal pipe" : "Signal pair";
  if (scene.modern()) heading.help = modern_help;
  const Rect inside = panel_card(canvas, box, heading);
  const SignalPairState& sig = scene.base().sig;
  if (sig.ev_signal_pair[0] < 0) {
    return empty_note(canvas, inside, "Not open. A base opens it when its back end starts.");
  }

  ScrollArea area("signals", inside.inset(-4, 0));
  area.rest = area.rest.inset(4, 0);
  draw_pair(scene, area.rest.cut_top(47, 6));
  if (sig.signals.empty()) {
    canvas.label(area.rest.cut_top(22), "No signal is watched.", Face::small, scene.theme().muted);
    return;
  }
  for (const auto& [number, signal] : sig.signals) {
    draw_signal(scene, area.rest.cut_top(chip_height + 6).with_height(chip_height), number, signal);
  }
  if (scene.modern()) return;
  canvas.label(area.rest.cut_top(20), fmt::format("evsignal_caught = {:d}", sig.evsignal_caught),
               Face::mono_small, sig.evsignal_caught ? scene.theme().text : scene.theme().muted);
}

}  // namespace

const PanelDescription signals_panel{
    .title = "Signals",
    .help =
        "A signal handler may interrupt anything, so it must not touch the loop's lists. It only "
        "counts the signal, sets evsignal_caught and writes one byte into a socket pair.\n\nThe "
        "loop watches the other end with its own event, ev_signal. So a signal that arrives just "
        "before the wait still ends it. After the wait, the counters say which signals' events to "
        "activate.",
    .draw = draw_signals,
    .size_alone = Point{520, 320},
    .topic = Topic::signals,
    .column =
        ColumnPlace{.height = 150,
                    .in_use = [](const History& run) { return run.saw(Step::handler_installed); },
                    .teaches_when_empty = true},
    .slide_width = 1,
};

}  // namespace loopscope
