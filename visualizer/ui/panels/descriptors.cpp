// What the back end watches, and the list of inserted events.
#include <fmt/format.h>

#include <bit>

#include "trace/bits.h"
#include "trace/words.h"
#include "ui/panels/descriptors.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float row_pitch = chip_height + 6;

void draw_slot(Scene& scene, Rect row, int fd, int direction) {
  Canvas& canvas = scene.canvas;
  const DescriptorState& descriptor = scene.base().descriptors[fd];
  const bool reading = direction == condition::read;
  const EventId id = reading ? descriptor.reader : descriptor.writer;
  const std::string number = fmt::format("fd {}", fd);
  canvas.label(row.cut_left(std::max(canvas.width(number, Face::mono_small), 38.0F), 6), number,
               Face::mono_small, scene.theme().text);
  canvas.label(row.cut_left(38, gap), short_conditions_text(direction), Face::mono_small,
               scene.theme().muted);
  draw_readiness(scene, row, fd, direction);
  if (id == EventId::none) return;
  const Chip chip{id, reading ? Seat::reader : Seat::writer,
                  scene.lit(Topic::descriptors) && subject_descriptor(scene) == fd};
  draw_chip(scene, row.cut_left(std::min(chip_width(scene, chip), row.width)), chip);
}

void draw_eventqueue(Scene& scene, Rect row) {
  Canvas& canvas = scene.canvas;
  const EventList& list = scene.base().eventqueue;
  canvas.label(row.cut_left(canvas.width("eventqueue", Face::mono_small), 10), "eventqueue",
               Face::mono_small, scene.theme().muted);
  if (list.size == 0) return canvas.label(row, "empty", Face::small, scene.theme().muted);
  draw_chip_list(scene, row,
                 chips_of(scene, list, Chain::inserted, Seat::fixed, Topic::descriptors),
                 list.size);
}

int directions_of(const DescriptorState& descriptor) {
  return descriptor.watched | (descriptor.reader != EventId::none ? condition::read : 0) |
         (descriptor.writer != EventId::none ? condition::write : 0);
}

void draw_descriptors(Scene& scene, Rect box) {
  if (scene.modern()) return draw_evmap(scene, box);
  const BaseState& base = scene.base();
  const std::string_view method = base.method == Method::none ? "" : method_text(base.method);
  Rect inside = panel_card(scene.canvas, box, descriptors_panel.heading(scene, method));
  if (base.life == Life::alive)
    draw_eventqueue(scene, inside.cut_bottom(row_pitch).with_height(chip_height));
  if (std::ranges::none_of(base.descriptors, directions_of)) {
    return empty_note(scene.canvas, inside, "None is watched, so only time can end a wait.");
  }

  const int subject = subject_descriptor(scene);
  ScrollArea area("descriptors", inside);
  for (int fd = 0; fd < std::ssize(base.descriptors); ++fd) {
    for (const int direction : {condition::read, condition::write}) {
      if ((directions_of(base.descriptors[fd]) & direction) == 0) continue;
      const Rect row = area.rest.cut_top(row_pitch);
      if (Canvas::visible(row)) draw_slot(scene, row.with_height(chip_height), fd, direction);
      if (scene.just_moved && subject == fd) area.reveal(row);
    }
  }
}

Point descriptors_wants(const Scene& scene) {
  int rows = 0;
  for (const DescriptorState& descriptor : scene.base().descriptors) {
    const auto both =
        static_cast<unsigned>(directions_of(descriptor) & (condition::read | condition::write));
    rows += std::min(std::popcount(both), scene.modern() ? 1 : 2);
    if (rows >= 5) break;
  }
  if (scene.modern()) return {330, 44 + std::clamp(static_cast<float>(rows) * 71, 40.0F, 284.0F)};
  return {330, 44 + row_pitch * static_cast<float>(std::max(rows, 1) + 1)};
}

}  // namespace

void draw_readiness(Scene& scene, Rect& row, int fd, int conditions) {
  Canvas& canvas = scene.canvas;
  Rect box = row.cut_right(72, 6);
  const Measurement* now = scene.state().measured(fd);
  if (now == nullptr) {
    const std::vector<DescriptorState>& all = scene.base().descriptors;
    const bool reported = fd < std::ssize(all) && (all[fd].ready & conditions) != 0;
    return canvas.label(box, reported ? "was ready" : "unknown", Face::small, scene.theme().muted);
  }
  const bool ready = ((conditions & condition::read) != 0 && now->readable) ||
                     ((conditions & condition::write) != 0 && now->writable) ||
                     ((conditions & condition::closed) != 0 && now->hung_up) || now->error;
  const Colour ink = ready ? scene.theme().good : scene.theme().muted;
  const Point lamp = box.cut_left(11, 4).centre();
  if (ready) {
    canvas.disc(lamp, 5.5F, ink);
  } else {
    canvas.ring(lamp, 5, ink, 1);
  }
  canvas.label(box, ready ? "ready" : "quiet", ready ? Face::small_bold : Face::small, ink);
}

int subject_descriptor(const Scene& scene) {
  if (scene.state().world.stepping_descriptor >= 0) return scene.state().world.stepping_descriptor;
  const Step kind = scene.record().kind;
  if (kind == Step::watch_refused || kind == Step::unwatch_refused) return scene.record().index;
  const EventState& event = scene.event(scene.record().event());
  const bool has_one =
      (event.ev_events & (condition::read | condition::write | condition::closed)) != 0;
  return has_one ? event.ev_fd : -1;
}

const PanelDescription descriptors_panel{
    .title = "Descriptors",
    .help =
        "The descriptors that the kernel is asked about in each wait, and the event that gets the "
        "answer. \"Ready\" is what the kernel says at this step: a read or write would not "
        "block.\n\nlibevent 1.4 has one reader and one writer for each descriptor. eventqueue "
        "lists every inserted event, signal events too. Timers are never on it.",
    .draw = draw_descriptors,
    .size_alone = Point{520, 320},
    .topic = Topic::descriptors,
    .column =
        ColumnPlace{.height = 136,
                    .in_use = [](const History& run) { return run.saw(Step::descriptor_watched); },
                    .teaches_when_empty = true},
    .slide_width = 1,
    .wants = descriptors_wants,
};

}  // namespace loopscope
