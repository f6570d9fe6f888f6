// What the engine's trace points call.
#include "reactor/trace/listener.h"

#include <cstring>
#include <utility>

#include "probe/askings.h"
#include "probe/attach.h"
#include "probe/awaited.h"
#include "probe/child.h"
#include "probe/clock.h"
#include "probe/engine_calls.h"
#include "probe/frames.h"
#include "probe/lifetimes.h"
#include "probe/locals.h"
#include "probe/outside.h"
#include "probe/own_work.h"
#include "probe/recorder.h"
#include "probe/slowness.h"
#include "probe/survey.h"
#include "probe/system.h"
#include "probe/traffic.h"
#include "trace/bits.h"

namespace loopscope::probe {
namespace {

constexpr std::size_t longest_name = 200;

constinit thread_local const void* looping_base = nullptr;
constinit thread_local const void* last_overwritten = nullptr;

// The loop has just taken this event from its own lists, so ev_base should point back at it.
void check_linked(const Report& report) {
  if (report.base == looping_base || std::exchange(last_overwritten, report.event) == report.event)
    return;
  take_step(Step::memory_lost, self.top,
            {.index = static_cast<int>(Loss::overwritten), .event = number_of(report.event)});
}

Facts facts_of(const Report& report) {
  return {report.value, report.index, number_of(report.event), number_of(report.base)};
}

void note_callback(Note kind, const void* event, AnyFunction callback) {
  if (!channel) return;
  const auto address = reinterpret_cast<std::uintptr_t>(callback);
  describe_module_of(address);
  note(kind, 0, {.value = static_cast<std::int64_t>(address), .event = number_of(event)});
}

// A program may copy an event, or write to its ev_callback, before it adds it.
void note_added_callback(const Report& report) {
  if (report.index != flag::timeout && report.index != flag::inserted) return;
  note_callback(Note::added, report.event,
                *field_of<AnyFunction>(report.event, event_layout.callback));
}

// `depth` is where the stack of the engine's function ends.
void before_step(const Report& report, std::uint64_t depth) {
  switch (report.step) {
    case Step::event_set: return watch_event(number_of(report.event));
    case Step::event_freed: return unwatch_event(number_of(report.event));
    case Step::callback_awaited: return tell_of_holders();
    case Step::loop_entered: begin_turn(); return check_added_locals(UINT64_MAX, self.top);
    case Step::iteration:
      looping_base = report.base;
      hear_from_children();
      [[fallthrough]];
    case Step::loop_returned: self.about_to_wait = false; return;
    case Step::wait_chosen:
    case Step::wait_overdue:
    case Step::timer_due:
    case Step::timer_not_due: return check_linked(report);
    case Step::descriptor_watched:
    case Step::descriptor_unwatched: return note_watched(report.index, report.value != 0);
    case Step::descriptor_ready: return note_watched(report.index, true);
    case Step::wait_begins:
      if (report.value != 0) forget_turns();
      [[fallthrough]];
    case Step::wait_ended:
    case Step::wait_timed_out:
    case Step::wait_interrupted:
    case Step::callback:
    case Step::library_callback_returned: return distrust_survey();
    case Step::callback_returned:
      distrust_survey();
      end_timing_callback(self.top);
      check_added_locals(depth, self.top);
      if (kind_of(self.top) == FrameKind::callback) set_top(parent_of(parent_of(self.top)));
      return;
    case Step::flag_set: note_added_callback(report); [[fallthrough]];
    case Step::flag_cleared: return note_flags(report);
    // The wait is over by now, even if the program has its own epoll_wait and we never saw it.
    case Step::activated: self.about_to_wait = false; return;
    default: return;
  }
}

void report(const Report& report) {
  if (in_child) follow_child(report);
  if (!channel || !follow_askings(report)) return;
  ++self.reports;
  end_own_work();
  self.engine_tells_of_wait =
      report.step == Step::lock_requested || report.step == Step::callback_awaited;
  const std::uint64_t depth = number_of(__builtin_frame_address(0));
  notice_jumps(depth);
  if (!follow_engine_call(report)) return;
  before_step(report, depth);
  // Asking a buffer's length is too frequent a call to have a frame of its own.
  const bool is_frameless = report.step == Step::buffer_asked && !self.in_engine;
  const FrameId frame =
      engine_frame(is_frameless ? frame_of_call(nullptr) : self.top, FrameKind::step, report.site);
  if (report.step == Step::wait_begins) {
    announce_wait(report.step, frame, facts_of(report), report.value);
  } else {
    take_step(report.step, frame, facts_of(report));
  }
  if (report.step == Step::callback) {
    begin_timing_callback();
    self.dispatcher = depth;
    set_top(program_frame(frame, FrameKind::callback, static_cast<std::uint64_t>(report.value)));
    begin_turn();
    begin_own_work();
  } else {
    follow_descriptors(report, frame);
  }
  if (time_is_virtual() && spend(Effort::step)) act_while_busy();
}

std::uint32_t frame_mark_of(FrameId top, bool in_engine) {
  return top << 1 | (in_engine ? 1 : 0);
}

std::uint32_t enter(const Site& site, const void* caller) {
  const std::uint64_t depth = number_of(__builtin_frame_address(0));
  if (channel) notice_jumps(depth);
  const std::uint32_t mark = frame_mark_of(self.top, self.in_engine);
  if (in_child) note_childs_call(caller);
  if (!channel) return mark;
  FrameId parent = self.top;
  if (!self.in_engine) {
    end_own_work();
    distrust_survey();
    begin_engine_call(depth, caller);
    parent = program_calls(parent, number_of(caller) - 1);
    check_added_locals(depth, parent);
  }
  self.top = engine_frame(parent, FrameKind::entered, site);
  self.in_engine = true;
  return mark;
}

void leave(std::uint32_t mark) {
  if ((mark & 1) == 0 && channel) {
    end_engine_call();
    begin_own_work();
  }
  self.top = mark >> 1;
  self.in_engine = (mark & 1) != 0;
}

template <Note kind>
void note_text(const void* thing, const char* text) {
  const SignalsBlocked blocked;
  record_text({text, strnlen(text, longest_name)});
  note(kind, 0, {.event = number_of(thing)});
}

void set_owner(const void* part, const void* owner) {
  note(Note::owner, 0, {.event = number_of(part), .base = number_of(owner)});
}

bool refuses_allocation() {
  static constinit std::atomic<std::int64_t> allocations{0};
  return ++allocations == settings.failing_allocation;
}

constexpr Listener recorder{
    .report = report,
    .enter = enter,
    .leave = leave,
    .introduce = [](const void* event,
                    AnyFunction callback) { note_callback(Note::introduce, event, callback); },
    .name = note_text<Note::name>,
    .alias = [](const void* event,
                AnyFunction callback) { note_callback(Note::alias, event, callback); },
    .begin_object = note_text<Note::object>,
    .set_owner = set_owner,
    .refuses_allocation = refuses_allocation,
};

}  // namespace
}  // namespace loopscope::probe

const loopscope::Listener* loopscope_listener(std::uint64_t vocabulary,
                                              loopscope::EventLayout layout) {
  using namespace loopscope::probe;
  attach();
  event_layout = layout;
  note_engine(CALLER);
  note_engine_module(number_of(CALLER));
  if (vocabulary == loopscope::step_vocabulary && vocabulary == settings.vocabulary)
    return channel ? &recorder : nullptr;
  note(Note::wrong_engine);
  return nullptr;
}
