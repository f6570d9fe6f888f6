// libevent 2.1's table of descriptors: each with its counts and its list of events.
#include <fmt/format.h>

#include "trace/bits.h"
#include "trace/words.h"
#include "ui/panels/descriptors.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr std::string_view evmap_help =
    "For each descriptor, evmap lists the events that watch it, newest first, and counts how many "
    "want to read (nread), write (nwrite) or hear of a close (nclose).\n\nThe kernel is told only "
    "when a count goes from 0 to 1 or back, so many events can share a descriptor. \"Ready\" is "
    "what the kernel says at this step.";

std::string counts_text(const EvmapEntry& entry) {
  const std::string text = fmt::format("nread {} nwrite {}", entry.nread, entry.nwrite);
  return entry.nclose == 0 ? text : fmt::format("{} nclose {}", text, entry.nclose);
}

std::string change_text(const PendingChange& change) {
  std::string text = "changelist:";
  if (change.added != 0) text += " +" + short_conditions_text(change.added);
  if (change.removed != 0) text += " -" + short_conditions_text(change.removed);
  return text;
}

DescriptorState descriptor_of(const BaseState& base, int fd) {
  return fd < std::ssize(base.descriptors) ? base.descriptors[fd] : DescriptorState{};
}

// The back end is told before an event joins, and after it leaves, so either may come alone.
bool has_row(const BaseState& base, int fd, const EvmapEntry& entry) {
  return entry.events.size > 0 || descriptor_of(base, fd).watched != 0 ||
         base.modern.changelist.contains(fd);
}

void draw_entry(Scene& scene, Rect box, int fd, const EvmapEntry& entry) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const BaseState& base = scene.base();
  if (scene.lit(Topic::descriptors) && scene.record().index == fd)
    canvas.fill(box.inset(-4, 0), theme.accent_wash, 6);
  Rect top = box.cut_top(21);
  const std::string number = fmt::format("fd {}", fd);
  canvas.label(top.cut_left(canvas.width(number, Face::small_bold), gap), number, Face::small_bold,
               theme.text);
  canvas.label(top, counts_text(entry), Face::mono_small, theme.muted);

  Rect row = box.cut_top(chip_height + 4).with_height(chip_height - 2);
  const DescriptorState descriptor = descriptor_of(base, fd);
  draw_readiness(scene, row, fd,
                 descriptor.watched | (entry.nread > 0 ? condition::read : 0) |
                     (entry.nwrite > 0 ? condition::write : 0));
  draw_chip_list(scene, row,
                 chips_of(scene, entry.events, Chain::watchers, Seat::reader, Topic::descriptors),
                 entry.events.size);
  const std::string watched =
      descriptor.watched == 0 ? "nothing" : short_conditions_text(descriptor.watched);
  // Not "watches": epoll forgets a descriptor that is closed, and the base does not know.
  canvas.label(box.cut_top(18), fmt::format("last told {}: {}", method_text(base.method), watched),
               Face::small, theme.muted);
  if (const auto change = base.modern.changelist.find(fd); change != base.modern.changelist.end()) {
    canvas.label(box, change_text(change->second), Face::mono_small, theme.text);
  }
}

}  // namespace

void draw_evmap(Scene& scene, Rect box) {
  const BaseState& base = scene.base();
  const std::string field =
      base.method == Method::none ? "evmap" : fmt::format("evmap · {}", method_text(base.method));
  PanelHeading heading = descriptors_panel.heading(scene, field);
  heading.help = evmap_help;
  const Rect inside = panel_card(scene.canvas, box, heading);
  const std::vector<EvmapEntry>& entries = base.modern.io;
  const EvmapEntry unlisted;
  const auto entry_of = [&](int fd) -> const EvmapEntry& {
    return fd < std::ssize(entries) ? entries[fd] : unlisted;
  };
  const auto is_subject = [&](int fd) {
    return scene.lit(Topic::descriptors) && scene.record().index == fd &&
           (scene.event(scene.record().event()).ev_fd == fd ||
            scene.record().kind == Step::descriptor_watched ||
            scene.record().kind == Step::descriptor_unwatched);
  };
  std::vector<int> shown;
  for (int fd = 0; fd < std::max(std::ssize(entries), std::ssize(base.descriptors)); ++fd) {
    if (has_row(base, fd, entry_of(fd)) || is_subject(fd)) shown.push_back(fd);
  }
  if (shown.empty())
    return empty_note(scene.canvas, inside, "None is watched, so only time can end a wait.");

  const int subject = subject_descriptor(scene);
  ScrollArea area("evmap", inside.inset(-4, 0));
  area.rest = area.rest.inset(4, 0);
  for (const int fd : shown) {
    const bool changing = base.modern.changelist.contains(fd);
    const Rect row = area.rest.cut_top(chip_height + 43 + (changing ? 20 : 0), 2);
    if (Canvas::visible(row)) draw_entry(scene, row, fd, entry_of(fd));
    if (scene.just_moved && fd == subject) area.reveal(row);
  }
}

}  // namespace loopscope
