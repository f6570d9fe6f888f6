#include "ui/panels/connections/library.h"

#include <fmt/format.h>

#include "model/buffers/queries.h"
#include "trace/bits.h"
#include "trace/words.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float part_width = 78;

// The call of the program's, about this event or object, that some thread is in.
const RunningCallback* call_about(const Scene& scene, Thing subject) {
  for (const ThreadState& thread : scene.state().threads) {
    for (const RunningCallback& call : thread.callbacks) {
      if (!scene.state().ended && !call.of_library &&
          scene.trace().records[call.entered].subject == subject)
        return &call;
    }
  }
  return nullptr;
}

Rect caption_below(Rect lane, int line = 0) {
  return {lane.x, lane.bottom() + caption_height * static_cast<float>(line), lane.width,
          caption_height};
}

// Whether this step puts bytes into the buffer, or takes them out.
bool fills_now(const Scene& scene, ObjectId buffer) {
  const Record& record = scene.record();
  return record.subject.object() == buffer &&
         (record.kind == Step::buffer_grew || record.kind == Step::chains_relinked ||
          record.kind == Step::arrays_swapped ||
          (record.kind == Step::buffer_read && record.value > 0));
}
bool empties_now(const Scene& scene, ObjectId buffer) {
  const Record& record = scene.record();
  if (record.kind == Step::chains_relinked || record.kind == Step::arrays_swapped)
    return scene.state().buffers.buffer(record.subject.object()).moved_with == buffer;
  return record.subject.object() == buffer &&
         (record.kind == Step::buffer_shrank || record.kind == Step::chains_unlinked ||
          (record.kind == Step::buffer_written && record.value > 0));
}

LinkLook look_of(bool moving, bool open) {
  return moving ? LinkLook::moving : open ? LinkLook::open : LinkLook::idle;
}

void draw_barrier(Scene& scene, Rect link) {
  scene.canvas.fill(Rect::around(link.centre(), 4, 20), scene.theme().bad);
}

// One of its events, under the name of its field. It is solid while it is added.
void draw_part(Scene& scene, Rect box, EventId event, std::string_view field) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  if (event == EventId::none) return;
  const Colour colour = event_colour(scene, event);
  const bool added =
      (scene.event(event).ev_flags & (flag::inserted | flag::timeout | flag::active)) != 0;
  if (event == scene.selected) canvas.outline(box.inset(-3), theme.text, 8, 2);
  if (event == scene.record().event() && scene.record().kind != Step::callback)
    canvas.outline(box.inset(-3), theme.accent, 8, 2.5F);
  if (added) {
    canvas.fill(box, colour, 6);
  } else {
    canvas.dashed_outline(box, colour);
  }
  canvas.label(box, field, Face::small_bold, added ? theme.on_event : colour, Align::centre);
  if (Canvas::clicked(box)) scene.requests.event = event;
}

// The program's function that the library calls on behalf of this event.
void draw_program_callback(Scene& scene, Rect box, EventId event, bool exists) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const RunningCallback* call = call_about(scene, event);
  if (event == EventId::none || (!exists && call == nullptr)) {
    canvas.label_that_fits(box, std::to_array<std::string>({"no callback", "none"}), Face::small,
                           theme.muted, Align::centre);
    return;
  }
  const std::string& name =
      scene.trace().identity(event, call != nullptr ? call->entered : scene.replay.step()).callback;
  const Colour colour = event_colour(scene, event);
  if (call != nullptr && call->entered == scene.replay.step())
    canvas.outline(box.inset(-3), theme.accent, 8, 2.5F);
  canvas.box(box, call != nullptr ? colour : theme.card, colour, 6, 1.5F);
  canvas.label(box.inset(3, 0), name, Face::small_bold, call != nullptr ? theme.on_event : colour,
               Align::centre);
  if (canvas.width(name, Face::small_bold) > box.width - 5) hint(canvas, box, name);
  if (Canvas::clicked(box)) scene.requests.event = event;
}

struct PartCaption {
  std::vector<std::string> wordings;
  bool stopped = false;
  bool busy = false;
};

void draw_caption(Scene& scene, Rect line, const PartCaption& caption) {
  const Theme& theme = scene.theme();
  scene.canvas.label_that_fits(line.inset(-4, 0), caption.wordings,
                               caption.stopped || caption.busy ? Face::small_bold : Face::small,
                               caption.stopped ? theme.bad
                               : caption.busy  ? theme.text
                                               : theme.muted,
                               Align::centre);
}

PartCaption direction_caption(const Scene& scene, const BuffereventState& whole, bool reads) {
  const DirectionState& half = reads ? whole.read : whole.write;
  if (!reads && whole.connecting) return {.wordings = {"connecting"}, .busy = true};
  if (!half.enabled) return {.wordings = {"disabled"}, .stopped = true};
  if (reads && whole.read_suspended) return {.wordings = {"suspended"}, .stopped = true};
  if ((scene.event(half.event).ev_flags & flag::active) != 0)
    return {.wordings = {"queued"}, .busy = true};
  return {{"enabled"}};
}

PartCaption callback_caption(const Scene& scene, const DirectionState& half, bool reads) {
  if (call_about(scene, half.event) != nullptr) return {.wordings = {"running"}, .busy = true};
  if (half.pending) return {.wordings = {"deferred"}, .busy = true};
  const std::int64_t above = scene.state().buffers.buffer(half.buffer).total_len - half.low;
  if (!half.has_callback || !half.enabled || !reads || above >= 0) return {};
  return {{"needs " + number_text(-above) + " more", "needs more"}};
}

void draw_idle_timeout(Scene& scene, Rect line, const DirectionState& half) {
  const EventState& event = scene.event(half.event);
  const std::string limit = "timeout " + time_text(half.timeout);
  const std::string due =
      (event.ev_flags & flag::timeout) != 0
          ? "due at " + time_text(scene.state().base(event.ev_base).since_start(event.ev_timeout))
          : "not counting";
  scene.canvas.label_that_fits(line, std::array{limit + ", " + due, limit}, Face::small,
                               scene.theme().muted);
}

}  // namespace

float captions_height(const DirectionState& half) {
  return half.timeout > Micros{} ? 2 * caption_height + 2 : caption_height;
}

void draw_library_frame(Scene& scene, Rect frame, ObjectId object) {
  const bool lit = scene.record().subject.object() == object;
  scene.canvas.box(frame, lit ? scene.theme().accent_wash : scene.theme().card,
                   lit ? scene.theme().accent : scene.theme().faint, 8, lit ? 2 : 1);
}

void draw_library_name(Scene& scene, Rect line, ObjectId object) {
  const Identity& identity = scene.trace().identity(object, scene.replay.step());
  const std::string whole = object_text(identity);
  const std::string freed =
      scene.state().buffers.bufferevent(object).free_requested ? ", being freed" : "";
  scene.canvas.label_that_fits(line,
                               std::array{whole + freed, identity.name + freed, identity.kind},
                               Face::small_bold, scene.theme().text);
}

std::string event_callback_text(const Scene& scene, ObjectId bufferevent) {
  const BuffereventState& whole = scene.state().buffers.bufferevent(bufferevent);
  if (whole.life != Life::alive) return "";
  if (const RunningCallback* call = call_about(scene, bufferevent)) {
    return fmt::format("{}({})", scene.trace().identity(bufferevent, call->entered).callback,
                       happenings_text(whole.reported));
  }
  return whole.eventcb_pending == 0 ? "" : "deferred: " + happenings_text(whole.eventcb_pending);
}

void draw_bufferevent_lane(Scene& scene, const ConnectionLane& lane) {
  const BuffereventState& whole = scene.state().buffers.bufferevent(lane.row.bufferevent);
  const bool reads = lane.direction == condition::read;
  const DirectionState& half = reads ? whole.read : whole.write;
  const PartCaption state = direction_caption(scene, whole, reads);
  const bool filled = fills_now(scene, half.buffer);
  const bool emptied = empties_now(scene, half.buffer);

  const bool waits = whole.is_pair ? !state.stopped && whole.partner != ObjectId::none
                                   : (scene.event(half.event).ev_flags & flag::inserted) != 0;
  draw_link(scene, lane.at.inner_link, reads, look_of(reads ? filled : emptied, waits),
            lane.colour);
  if (state.stopped) draw_barrier(scene, lane.at.inner_link);
  draw_link(scene, lane.at.callback_link, reads,
            look_of(reads ? emptied : filled, !reads || half.has_callback), lane.colour);

  Rect parts = lane.at.library.inset(6, 0);
  if (half.timeout > Micros{}) draw_idle_timeout(scene, caption_below(parts, 1), half);
  if (lane.at.library.width >= least_for_parts) {
    const Rect part = parts.cut_left(part_width, gap);
    draw_part(scene, part.with_height(chip_height), half.event, reads ? "ev_read" : "ev_write");
    draw_caption(scene, caption_below(part), state);
  } else if (lane.row.fd >= 0 && (state.stopped || state.busy)) {
    draw_caption(scene, caption_below(lane.at.buffer), state);
  }
  draw_tank(scene, parts.with_height(28), half, reads, lane.colour);

  draw_program_callback(scene, lane.at.program.inset(3, 0).with_height(chip_height), half.event,
                        half.has_callback);
  draw_caption(scene, caption_below(lane.at.program), callback_caption(scene, half, reads));
}

void draw_listener_lane(Scene& scene, const ConnectionLane& lane) {
  const ListenerState& listener = scene.state().buffers.listener(lane.row.listener);
  const Record& record = scene.record();
  const int flags = scene.event(listener.event).ev_flags;
  const bool accepts =
      record.kind == Step::listener_accepted && record.subject.object() == lane.row.listener;
  draw_link(scene, lane.at.inner_link, true, look_of(accepts, (flags & flag::inserted) != 0),
            lane.colour);
  if (!listener.enabled) draw_barrier(scene, lane.at.inner_link);
  draw_link(scene, lane.at.callback_link, true,
            look_of(record.kind == Step::callback && record.event() == listener.event,
                    listener.has_callback),
            lane.colour);

  Rect parts = lane.at.library.inset(6, 0);
  if (lane.at.library.width >= least_for_parts)
    draw_part(scene, parts.cut_left(part_width, gap).with_height(chip_height), listener.event,
              "listener");
  const bool queued = (flags & flag::active) != 0;
  draw_caption(scene, parts,
               {.wordings = {!listener.enabled ? "disabled"
                             : queued          ? "queued"
                                               : "enabled"},
                .stopped = !listener.enabled,
                .busy = queued});
  draw_program_callback(scene, lane.at.program.inset(3, 0).with_height(chip_height), listener.event,
                        listener.has_callback);
}

void draw_socketless_side(Scene& scene, const ConnectionLane& lane) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const BufferLayerState& layer = scene.state().buffers;
  const BuffereventState& whole = layer.bufferevent(lane.row.bufferevent);
  const bool reads = lane.direction == condition::read;
  Rect box = lane.at.far_end.with_height(28);
  box.width = lane.at.inner_link.x - box.x;
  if (whole.partner == ObjectId::none) {
    const int fd = scene.event(whole.read.event).ev_fd;
    canvas.dashed_outline(box, theme.faint);
    canvas.label(box,
                 whole.is_pair ? "no partner"
                 : fd < 0      ? "no socket"
                               : fmt::format("fd {}", fd),
                 Face::small, theme.muted, Align::centre);
    return;
  }
  const BuffereventState& partner = layer.bufferevent(whole.partner);
  const ObjectId other = (reads ? partner.write : partner.read).buffer;
  const bool lit = scene.record().subject.object() == other;
  const std::string& name = scene.trace().identity(other, scene.replay.step()).name;
  canvas.box(box, theme.card, lit ? theme.accent : theme.faint, 3, lit ? 2.5F : 1);
  canvas.label_that_fits(box.inset(3, 0),
                         std::array<std::string, 3>{(reads ? "from " : "to ") + name, name,
                                                    reads ? "partner's output" : "partner's input"},
                         Face::small, theme.text, Align::centre);
}

}  // namespace loopscope
