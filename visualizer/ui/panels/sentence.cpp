// The present step in words and, while the loop sleeps, what it is waiting for.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "trace/words.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

// Everything that could end the present wait.
std::string sleep_text(const Scene& scene) {
  const BaseState& base = scene.base();
  std::vector<std::string> causes;
  if (base.loop.wait && !base.timeheap.slots.empty()) {
    causes.push_back(scene.name(base.timeheap.slots.front()) + " is due");
  }
  std::vector<int> watched;
  for (int fd = 0; fd < std::ssize(base.descriptors); ++fd) {
    if (base.descriptors[fd].watched != 0 && fd != base.sig.ev_signal_pair[0] &&
        fd != base.sig.ev_signal_pair[1]) {
      watched.push_back(fd);
    }
  }
  if (watched.size() > 4) {
    causes.push_back(
        fmt::format("one of {} is ready", count_text(std::ssize(watched), "descriptor")));
  } else if (!watched.empty()) {
    causes.push_back(fmt::format("fd {} is ready", fmt::join(watched, " or ")));
  }
  std::vector<std::string> signals;
  for (const auto& [number, signal] : base.sig.signals) {
    if (signal.handler_installed) signals.push_back(signal_text(number));
  }
  if (!signals.empty()) causes.push_back(fmt::format("{} arrives", fmt::join(signals, " or ")));

  const std::string limit =
      base.loop.wait ? "for up to " + time_text(*base.loop.wait) : "with no time limit";
  if (causes.empty()) return fmt::format("Asleep {}.", limit);
  return fmt::format("Asleep {}, until {}.", limit, fmt::join(causes, ", or "));
}

void draw_sentence(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  canvas.box(box, theme.accent_wash, theme.accent, 8);
  Rect inside = box.inset(padding + 2, 4);
  const std::string text = sentence(scene.replay.moment());

  if (scene.record().kind == Step::wait_begins && scene.record().value != 0) {
    canvas.label(inside.cut_bottom(inside.height / 2), sleep_text(scene), Face::small_bold,
                 theme.text);
  }
  for (const Face face : {Face::large, Face::body, Face::small}) {
    const float high = canvas.paragraph_height(text, face, inside.width);
    if (high <= inside.height + 3) {
      canvas.paragraph(inside.with_height(high), text, face, theme.text);
      return;
    }
  }
  ScrollArea area("sentence", inside);
  area.rest.cut_top(canvas.paragraph(area.rest, text, Face::small, theme.text));
}

}  // namespace

const PanelDescription sentence_panel{
    .title = "Sentence",
    .draw = draw_sentence,
    .size_alone = Point{900, 90},
    .slide_width = 0,
};

}  // namespace loopscope
