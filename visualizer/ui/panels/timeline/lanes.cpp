#include "ui/panels/timeline/lanes.h"

#include <array>

#include "trace/bits.h"
#include "trace/program_words.h"
#include "trace/words.h"
#include "ui/kit/flow.h"
#include "ui/scene/actors.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float tall_lane = 50;  // has room for words above its line

Rect bar_between(const TimelineAxis& axis, Rect lane, StepIndex from, StepIndex to, float high) {
  return {axis.x(from), lane.centre().y - high / 2, std::max(axis.x(to) - axis.x(from), 0.0F),
          high};
}

Face bar_face(Rect bar) {
  return bar.height >= 34 ? Face::large : Face::small;
}

// Returns the colour for words on it.
Colour draw_stretch_bar(Canvas& canvas, Rect bar, Doing doing, Colour callback) {
  const Theme& theme = canvas.theme;
  switch (doing) {
    case Doing::asleep: canvas.fill(bar, theme.primary_wash, 4); return theme.text;
    case Doing::blocked: canvas.box(bar, theme.bad_wash, theme.bad, 4, 1.5F); return theme.bad;
    case Doing::callback: canvas.fill(bar, callback, 3); return theme.on_event;
    case Doing::own_code:
    case Doing::loop_work: canvas.fill(bar.with_height(4), theme.faint); return theme.muted;
    case Doing::ended: break;
  }
  return theme.muted;
}

struct PlacedWords {
  std::string_view text;
  Rect box;
};

// The longest wording that fits and that the present step's line does not cross, or else the
// longest that fits.
std::optional<PlacedWords> place_words(const Canvas& canvas, const TimelineAxis& axis, Rect room,
                                       std::span<const std::string> wordings, Face face,
                                       float margin, Align align) {
  std::optional<PlacedWords> crossed;
  for (const std::string& text : wordings) {
    const float wide = canvas.width(text, face) + margin;
    if (text.empty() || wide > room.width) continue;
    const Rect box =
        align == Align::left
            ? Rect(room).cut_left(wide)
            : axis.clear_of_cursor(Rect::around(room.centre(), wide, room.height), room);
    if (axis.cursor < box.x || axis.cursor > box.right()) return PlacedWords{text, box};
    if (!crossed) crossed = {text, box};
  }
  return crossed;
}

void write_on_bar(Canvas& canvas, const TimelineAxis& axis, Rect room,
                  std::span<const std::string> wordings, Face face, Colour ink) {
  if (const auto words = place_words(canvas, axis, room, wordings, face, 0, Align::centre))
    canvas.label(words->box, words->text, face, ink);
}

// Words in the middle of a line, which they interrupt.
void write_on_line(Canvas& canvas, const TimelineAxis& axis, Rect room,
                   std::span<const std::string> wordings, Colour ink, Align align) {
  const auto words = place_words(canvas, axis, room, wordings, Face::small, 8, align);
  if (!words) return;
  canvas.fill(words->box.with_height(17), canvas.theme.card, 4);
  canvas.label(words->box, words->text, Face::small, ink, Align::centre);
}

enum class ClientMark : std::uint8_t { connects, sends, receives, leaves, other };

ClientMark mark_of(const Trace& trace, const Record& record) {
  if (record.kind == Step::client_received) return ClientMark::receives;
  if (record.kind == Step::client_saw_close) return ClientMark::leaves;
  switch (trace.actions[static_cast<std::size_t>(record.value)].action.kind) {
    case Action::Kind::client_connect: return ClientMark::connects;
    case Action::Kind::client_send: return ClientMark::sends;
    case Action::Kind::client_hang_up: return ClientMark::leaves;
    default: return ClientMark::other;
  }
}

void draw_client_mark(Canvas& canvas, Point at, ClientMark mark, Colour colour, float size) {
  const auto near = [&](float x, float y) { return at + Point{x, y} * size; };
  switch (mark) {
    case ClientMark::connects: return canvas.disc(at, size * 0.8F, colour);
    case ClientMark::sends:
      return canvas.triangle(near(0.3F, 0), near(-1.5F, 1), near(-1.5F, -1), colour);
    case ClientMark::receives:
      return canvas.triangle(near(-0.3F, 0), near(1.5F, -1), near(1.5F, 1), colour);
    case ClientMark::leaves:
      canvas.line(near(-0.8F, -0.8F), near(0.8F, 0.8F), colour, 2.5F);
      return canvas.line(near(-0.8F, 0.8F), near(0.8F, -0.8F), colour, 2.5F);
    case ClientMark::other: return canvas.fill(Rect::around(at, 2, 2 * size), colour);
  }
}

// `last` is the last of the steps that share the mark of `first`.
std::vector<std::string> mark_wordings(const Trace& trace, const Record& first,
                                       const Record& last) {
  switch (mark_of(trace, first)) {
    case ClientMark::connects: return {"connects"};
    case ClientMark::receives: return {"receives"};
    case ClientMark::leaves:
      return {first.kind == Step::client_saw_close ? "is closed" : "hangs up"};
    case ClientMark::other: return {};
    case ClientMark::sends: break;
  }
  const std::string sent =
      "sends " + quoted_text(trace.actions[static_cast<std::size_t>(first.value)].action.text, 16);
  if (last.kind != Step::client_received) return {sent, "sends"};
  const std::string reply =
      last.time() == first.time() ? "at once" : "in " + time_text(last.time() - first.time());
  return {sent + ", answered " + reply, "answered " + reply, "answered"};
}

void draw_client_stretch(Canvas& canvas, Rect bar, const ClientStretch& stretch, Colour colour) {
  if (stretch.kind != ClientStretch::Kind::not_reading) return canvas.fill(bar, colour, 4);
  canvas.fill(bar, canvas.theme.card);
  canvas.dashed_outline(bar, colour);
}

void write_on_client_stretch(Scene& scene, const TimelineAxis& axis, Rect bar,
                             const ClientStretch& stretch, Colour colour) {
  Canvas& canvas = scene.canvas;
  const std::vector<Record>& records = axis.trace->records;
  const std::string length =
      time_text(records[std::min<StepIndex>(stretch.until, axis.end - 1)].time() -
                records[stretch.step].time());
  if (stretch.kind == ClientStretch::Kind::not_reading) {
    write_on_bar(canvas, axis, bar.inset(4, 0),
                 std::to_array<std::string>({"not reading for " + length, "not reading"}),
                 bar_face(bar), colour);
    return;
  }
  const bool answered = stretch.kind == ClientStretch::Kind::answered && stretch.until < axis.end;
  const std::array<std::string, 3> wordings{
      answered ? "waits " + length + " for a reply" : "no reply for " + length,
      answered ? "waits " + length : "no reply", answered ? length : ""};
  const Face face = bar.height >= 32 && bar.width > 240 ? Face::heading
                    : bar.height >= 22                  ? Face::bold
                                                        : Face::small_bold;
  write_on_bar(canvas, axis, bar.inset(4, 0), wordings, face, scene.theme().on_event);
}

}  // namespace

void draw_thread_lane(Scene& scene, const Replay& run, const TimelineAxis& axis, Rect lane,
                      ThreadId thread) {
  Canvas& canvas = scene.canvas;
  const std::vector<ThreadStretch>& all = run.lanes().threads[index_of(thread)];
  const float high = std::clamp(lane.height * 0.75F, 17.0F, 44.0F);
  const auto colour_of = [&](const ThreadStretch& stretch) {
    return &run == &scene.replay && stretch.doing == Doing::callback
               ? event_colour(scene, run.trace().records[stretch.cause].event())
               : scene.theme().library_event;
  };
  // A callback that takes no time still gets a mark, above the bars on either side. So does the
  // work of a program that has no callbacks.
  const Doing marked = does_without_base(run.history()) ? Doing::own_code : Doing::callback;
  std::vector<const ThreadStretch*> brief;
  axis.sample(all, &ThreadStretch::step, 4, [&](auto first, auto next) {
    const ThreadStretch& last = *std::prev(next);
    const Rect bar =
        bar_between(axis, lane, last.step, next == all.end() ? axis.end : next->step, high);
    const auto searched =
        first + std::min<std::ptrdiff_t>(next - first - (bar.width < 4 ? 0 : 1), 16);
    const auto call = std::ranges::find(first, searched, marked, &ThreadStretch::doing);
    if (call != searched && axis.shows(call->step)) brief.push_back(&*call);
    if (bar.width < 1) return;
    const Rect shape = bar.width > 8 ? bar.inset(1, 0) : bar;
    const Colour ink = draw_stretch_bar(canvas, shape, last.doing,
                                        last.doing == Doing::callback ? colour_of(last) : 0);
    if (bar.width < 30) return;
    const std::vector<std::string> wordings = stretch_wordings(run, last);
    if (last.doing == Doing::own_code || last.doing == Doing::loop_work)
      return write_on_line(canvas, axis, bar.inset(6, 0), wordings, ink, Align::centre);
    write_on_bar(canvas, axis, bar.inset(6, 0), wordings, bar_face(bar), ink);
  });
  for (const ThreadStretch* call : brief) {
    const Rect mark = Rect::around({axis.x(call->step), lane.centre().y}, brief.size() > 60 ? 3 : 7,
                                   std::min(high + 4, lane.height));
    canvas.fill(mark, colour_of(*call), 2);
    if (Canvas::hovered(mark)) hint(canvas, mark, stretch_wordings(run, *call).back());
  }
}

void draw_client_lane(Scene& scene, const Replay& run, const TimelineAxis& axis, Rect lane,
                      std::size_t client) {
  Canvas& canvas = scene.canvas;
  const Trace& trace = run.trace();
  const ClientLane& history = run.lanes().clients[client];
  const Colour colour = client_colour(scene.theme(), client);
  const bool tall = lane.height >= tall_lane;
  const float size = lane.height >= 32 ? 8 : 6;
  const auto following = [&](auto next) -> StepIndex {
    return next == history.steps.end() ? axis.end : *next;
  };

  axis.sample(history.steps, std::identity{}, 2, [&](auto /*first*/, auto next) {
    if (mark_of(trace, trace.records[*std::prev(next)]) != ClientMark::leaves)
      canvas.fill(bar_between(axis, lane, *std::prev(next), following(next), 2), colour);
  });
  std::vector<Rect> bars;
  std::vector<const ClientStretch*> stretches;  // one for each bar
  axis.sample(history.stretches, &ClientStretch::step, 2, [&](auto /*first*/, auto next) {
    const ClientStretch& stretch = *std::prev(next);
    const Rect bar = bar_between(axis, lane, stretch.step, stretch.until,
                                 std::clamp(lane.height - 5, 17.0F, 52.0F));
    if (bar.width < 3) return;
    draw_client_stretch(canvas, bar, stretch, colour);
    bars.push_back(bar);
    stretches.push_back(&stretch);
  });
  axis.sample(history.steps, std::identity{}, 8, [&](auto first, auto next) {
    if (!axis.shows(*first)) return;
    const Point at{axis.x(*first), lane.centre().y};
    const Record& opening = trace.records[*first];
    const Record& closing = trace.records[*std::prev(next)];
    // Within a bar, a mark keeps to its upper edge, clear of its words.
    const auto bar =
        std::ranges::find_if(bars, [&](Rect one) { return one.inset(12, 0).contains(at); });
    const bool within = bar != bars.end();
    for (const Record* record : {&opening, &closing}) {
      draw_client_mark(canvas, within ? Point{at.x, bar->y} : at, mark_of(trace, *record), colour,
                       within ? 4 : size);
    }
    const Rect spot = Rect::around(at, 3 * size, lane.height);
    if (Canvas::hovered(spot)) hint(canvas, spot, outside_text(trace, opening));

    Rect room{at.x, lane.y, axis.x(following(next)) - at.x - 4, lane.height};
    if (room.width < 40 ||
        std::ranges::any_of(bars, [&](Rect one) { return one.contains({at.x + 12, at.y}); })) {
      return;
    }
    const std::vector<std::string> wordings = mark_wordings(trace, opening, closing);
    if (tall) {
      canvas.label_that_fits({room.x + 3, at.y - 27, room.width - 10, 19}, wordings, Face::small,
                             colour);
    } else {
      write_on_line(canvas, axis, room.inset(1.5F * size, 0), wordings, colour, Align::left);
    }
  });
  // Last, since a mark at a bar's end reaches into it.
  for (std::size_t at = 0; at < bars.size(); ++at)
    write_on_client_stretch(scene, axis, bars[at], *stretches[at], colour);
}

void draw_event_lane(Scene& scene, const TimelineAxis& axis, Rect lane, EventId id) {
  Canvas& canvas = scene.canvas;
  const Colour colour = event_colour(scene, id);
  const float high = std::clamp(lane.height / 2, 12.0F, 26.0F);
  const EventHistory& history = scene.replay.history().event(id);
  axis.sample(history.flags, &FlagChange::step, 2, [&](auto /*first*/, auto next) {
    const FlagChange& last = *std::prev(next);
    const Rect bar = bar_between(axis, lane, last.step,
                                 next == history.flags.end() ? axis.end : next->step, high);
    if (bar.width <= 0) return;
    if ((last.flags & (flag::inserted | flag::timeout)) != 0)
      canvas.fill(bar.with_height(2), colour);
    const bool queued = (last.flags & (flag::active | flag::active_later)) != 0;
    if (queued) canvas.box(bar, scene.theme().card, colour, 2, 1.5F);
    if (bar.width < 100) return;
    if (queued && high >= 20) canvas.label(bar, "queued", Face::small, colour, Align::centre);
    if (queued || (last.flags & (flag::inserted | flag::timeout)) == 0) return;
    // A persistent event is pending during its own call too, whose bar would cover the word.
    Rect room = bar;
    const auto call = std::ranges::lower_bound(history.calls, last.step, {}, &CallSpan::returned);
    if (call != history.calls.end() && axis.x(call->entered) < bar.centre().x)
      room.cut_left(std::clamp(axis.x(call->returned) - bar.x, 0.0F, bar.width));
    write_on_line(canvas, axis, room, std::array{std::string("pending")}, colour, Align::centre);
  });
  axis.sample(history.calls, &CallSpan::entered, 4, [&](auto first, auto next) {
    const Rect bar = bar_between(axis, lane, first->entered, std::prev(next)->returned, high);
    if (bar.width > 0 || axis.shows(first->entered))
      canvas.fill(Rect::around(bar.centre(), std::max(bar.width, 6.0F), high), colour, 2);
  });
}

void draw_legend(Scene& scene, Rect& rest, bool clients, bool events) {
  Canvas& canvas = scene.canvas;
  const Colour ink = scene.theme().library_event;
  Flow flow(rest, 20, 4);
  const auto entry = [&](std::string_view text, float wide = 22) {
    Rect box = flow.next(wide + canvas.width(text, Face::small) + 14);
    const Rect sample = box.cut_left(wide, 5).with_height(14);
    canvas.label(box, text, Face::small, scene.theme().muted);
    return sample;
  };
  draw_stretch_bar(canvas, entry("asleep"), Doing::asleep, ink);
  draw_stretch_bar(canvas, entry("blocked"), Doing::blocked, ink);
  const bool has_callbacks = !does_without_base(scene.replay.history());
  draw_stretch_bar(canvas, entry(has_callbacks ? "other code" : "running"), Doing::own_code, ink);
  draw_stretch_bar(canvas, entry(has_callbacks ? "callback" : "wakes", 7), Doing::callback, ink);
  if (clients) {
    const Colour colour = client_colour(scene.theme(), 0);
    const auto mark = [&](std::string_view text, ClientMark shape, float shift) {
      draw_client_mark(canvas, entry(text, 12).centre() + Point{shift, 0}, shape, colour, 6);
    };
    mark("connects", ClientMark::connects, 0);
    mark("sends", ClientMark::sends, 4);
    mark("receives", ClientMark::receives, -4);
    mark("leaves", ClientMark::leaves, 0);
  }
  if (events) {
    canvas.fill(entry("pending").with_height(2), ink);
    canvas.outline(entry("queued"), ink, 2, 1.5F);
  }
}

}  // namespace loopscope
