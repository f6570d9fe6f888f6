#include "ui/scene/chip.h"

#include "trace/bits.h"
#include "trace/words.h"
#include "ui/scene/actors.h"

namespace loopscope {
namespace {

constexpr float widest_chip = 190;
constexpr float link_length = 18;
constexpr std::size_t most_in_a_row = 24;

const std::string& chip_name(const Scene& scene, const Chip& chip) {
  return scene.trace().identity(chip.event, chip.named_at.value_or(scene.replay.step())).name;
}

}  // namespace

Colour event_colour(const Scene& scene, EventId event) {
  const Theme& theme = scene.theme();
  if (const auto client = scene.replay.lanes().client_of(event))
    return client_colour(theme, *client);
  const auto& flags = scene.replay.history().event(event).flags;
  // The library marks its own events just after setting them up.
  const bool internal = !flags.empty() && (flags.back().flags & flag::internal) != 0;
  return internal ? theme.library_event : theme.events[index_of(event) % theme.events.size()];
}

std::string shortened_name(const Canvas& canvas, const std::string& name, Face face, float room,
                           bool beside_its_fd) {
  if (const std::size_t number = name.rfind(" (fd ");
      beside_its_fd && number != std::string::npos && name.ends_with(')') &&
      canvas.width(name, face) > room + 1) {
    return name.substr(0, number);
  }
  std::size_t split = name.find_last_of("#(");
  if (split == std::string::npos) split = name.rfind('.');
  if (split == std::string::npos || canvas.width(name, face) <= room + 1) return name;
  // Of "on_read (fd 8).ev_read", that is "fd 8.ev_read".
  std::string tail = name.substr(split);
  std::erase_if(tail, [](char letter) { return letter == '(' || letter == ')'; });
  if (tail.starts_with('.')) tail.erase(0, 1);
  const float head_room = room - canvas.width("…" + tail, face);
  if (head_room < canvas.width("m", face)) return tail;
  return std::string(canvas.fitting(name, face, head_room)) + "…" + tail;
}

std::string fitted_name(const Scene& scene, EventId event, Face face, float room,
                        bool beside_its_fd) {
  return shortened_name(scene.canvas, scene.name(event), face, room, beside_its_fd);
}

float chip_width(const Scene& scene, const Chip& chip) {
  const float text = std::max(scene.canvas.width(chip_name(scene, chip), Face::small_bold),
                              scene.canvas.width(chip.note, Face::mono_small));
  return std::clamp(text + 16, 44.0F, widest_chip);
}

bool draw_chip(Scene& scene, Rect box, const Chip& chip) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  if (!Canvas::visible(box)) return false;
  const Rect at = scene.motion.place(chip.event, chip.seat, box);
  canvas.set_on_top(at != box);

  if (chip.event == scene.selected) {
    canvas.box(at.inset(-3), theme.card, theme.text, 8, 2);
  }
  if (chip.lit) canvas.outline(at.inset(-3), theme.accent, 8, 2.5F);
  // A hidden event keeps its place in the structures, as an outline.
  const bool hidden = scene.hidden(chip.event);
  const Colour ink = hidden ? theme.muted : theme.on_event;
  canvas.fill(at, hidden ? theme.well : event_colour(scene, chip.event), 6);
  if (hidden) canvas.dashed_outline(at, theme.faint);
  Rect words = at.inset(3, 3);
  if (!chip.note.empty() && at.height >= tall_chip_height - 4) {
    canvas.label(words.cut_bottom(words.height / 2), chip.note, Face::mono_small, ink,
                 Align::centre);
  }
  const std::string& name = chip_name(scene, chip);
  canvas.label(words,
               shortened_name(canvas, name, Face::small_bold, words.width, chip.beside_its_fd),
               Face::small_bold, ink, Align::centre);
  canvas.set_on_top(false);

  if (canvas.width(name, Face::small_bold) > words.width + 1) hint(canvas, box, name);
  if (!Canvas::clicked(box)) return false;
  scene.requests.event = chip.event;
  return true;
}

std::optional<RunningCallback> running_callback(const Scene& scene, BaseId base) {
  for (const ThreadState& thread : scene.state().threads) {
    for (auto call = thread.callbacks.rbegin(); call != thread.callbacks.rend(); ++call) {
      if (scene.trace().records[call->entered].base == base) return *call;
    }
  }
  return std::nullopt;
}

std::string more_text(std::size_t count) {
  return "+ " + number_text(static_cast<std::int64_t>(count)) + " more";
}

void draw_chip_list(Scene& scene, Rect row, std::span<const Chip> chips, std::size_t total) {
  Canvas& canvas = scene.canvas;
  const auto rest_text = [&](std::size_t drawn) {
    return "+" + number_text(static_cast<std::int64_t>(total - drawn));
  };
  std::size_t drawn = 0;
  for (const Chip& chip : chips) {
    const float link = drawn == 0 ? 0 : link_length;
    const float reserved =
        drawn + 1 == total ? 0 : canvas.width(rest_text(drawn + 1), Face::small) + 6;
    const float room = row.width - link - reserved;
    if (drawn > 0 && chip_width(scene, chip) > room) break;
    const Rect between = row.cut_left(link);
    if (drawn > 0) {
      canvas.arrow(between.left_middle() + Point{2, 0}, between.right_middle() - Point{2, 0},
                   scene.theme().muted);
    }
    draw_chip(scene, row.cut_left(std::min(chip_width(scene, chip), room)), chip);
    ++drawn;
  }
  if (drawn == total) return;
  row.cut_left(6);
  const std::string in_full = more_text(total - drawn);
  canvas.label(row, canvas.width(in_full, Face::small) <= row.width ? in_full : rest_text(drawn),
               Face::small, scene.theme().muted);
}

std::vector<Chip> chips_of(const Scene& scene, const EventList& list, Chain chain, Seat seat,
                           Topic topic) {
  std::vector<Chip> chips;
  for (const EventId id : scene.state().members(list, chain, most_in_a_row)) {
    chips.push_back({id, seat, scene.lit(topic, id)});
  }
  return chips;
}

}  // namespace loopscope
