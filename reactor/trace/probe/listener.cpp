// What the engine's trace points call.
#include "trace/listener.h"

#include <cstring>
#include <utility>

#include "trace/probe/attach.h"
#include "trace/probe/child.h"
#include "trace/probe/clock.h"
#include "trace/probe/frames.h"
#include "trace/probe/lifetimes.h"
#include "trace/probe/locals.h"
#include "trace/probe/outside.h"
#include "trace/probe/recorder.h"
#include "trace/probe/slowness.h"
#include "trace/probe/system.h"
#include "trace/probe/traffic.h"

namespace loopscope::probe {
namespace {

constexpr std::size_t longest_name = 200;

void set_top(FrameId frame) {
  self.top = frame;
  self.in_engine = frame != 0 && kind_of(frame) <= FrameKind::step;
}

constinit thread_local const void* looping_base = nullptr;
constinit thread_local const void* last_overwritten = nullptr;

// The loop has just taken this event from its own lists, so ev_base should point back at it.
void check_linked(const Report& report) {
  if (report.base == looping_base || std::exchange(last_overwritten, report.event) == report.event)
    return;
  take_step(Step::memory_lost, self.top,
            {.index = static_cast<int>(Loss::overwritten), .event = number_of(report.event)});
}

// `depth` is where the stack of the engine's function ends.
void gather_evidence(const Report& report, std::uint64_t depth) {
  switch (report.step) {
    case Step::flag_set:
    case Step::flag_cleared: return note_flags(report);
    case Step::loop_entered: return check_added_locals(UINT64_MAX, self.top);
    case Step::iteration: looping_base = report.base; return hear_from_children();
    case Step::callback_returned:
      end_timing_callback(self.top);
      return check_added_locals(depth, self.top);
    case Step::wait_chosen:
    case Step::wait_overdue:
    case Step::timer_due:
    case Step::timer_not_due: return check_linked(report);
    default: return;
  }
}

void before_step(const Report& report) {
  switch (report.step) {
    case Step::event_set: watch_event(number_of(report.event)); break;
    case Step::event_freed: unwatch_event(number_of(report.event)); break;
    case Step::callback_returned:
      if (kind_of(self.top) == FrameKind::callback) set_top(parent_of(parent_of(self.top)));
      break;
    // The wait is over by now, even if the program has its own epoll_wait and we never saw it.
    case Step::iteration:
    case Step::activated:
    case Step::loop_returned: self.about_to_wait = false; break;
    default: break;
  }
}

void report(const Report& report) {
  if (!channel) return follow_child(report);
  const std::uint64_t depth = number_of(__builtin_frame_address(0));
  ++self.reports;
  gather_evidence(report, depth);
  before_step(report);
  const FrameId frame = engine_frame(self.top, FrameKind::step, report.site);
  const Facts facts{report.value, report.index, number_of(report.event), number_of(report.base)};
  if (report.step == Step::wait_begins) {
    announce_wait(report.step, frame, facts, report.value);
  } else {
    take_step(report.step, frame, facts);
  }
  follow_descriptors(report, frame);
  if (report.step == Step::callback) {
    begin_timing_callback();
    self.dispatcher = depth;
    set_top(program_frame(frame, FrameKind::callback, static_cast<std::uint64_t>(report.value)));
  }
  if (time_is_virtual() && spend(Effort::step)) [[unlikely]]
    act_while_busy();
}

std::uint32_t enter(const Site& site, const void* caller) {
  const FrameId mark = self.top;
  if (!channel) {
    note_childs_call(caller);
    return mark;
  }
  const FrameId parent = self.in_engine ? mark : program_calls(mark, number_of(caller) - 1);
  if (!self.in_engine) {
    check_added_locals(number_of(__builtin_frame_address(0)), parent);
    self.latest_time = never;
  }
  self.top = engine_frame(parent, FrameKind::entered, site);
  self.in_engine = true;
  return mark;
}

void note_callback(Note kind, const void* event, AnyFunction callback) {
  if (!channel) return;
  const auto address = reinterpret_cast<std::uintptr_t>(callback);
  describe_module_of(address);
  note(kind, 0, {.value = static_cast<std::int64_t>(address), .event = number_of(event)});
}

void name(const void* event, const char* text) {
  const SignalsBlocked blocked;
  spell({text, strnlen(text, longest_name)});
  note(Note::name, 0, {.event = number_of(event)});
}

bool refuses_allocation() {
  static constinit std::atomic<std::int64_t> allocations{0};
  return ++allocations == settings.failing_allocation;
}

constexpr Listener recorder{
    .report = report,
    .enter = enter,
    .leave = set_top,
    .introduce = [](const void* event,
                    AnyFunction callback) { note_callback(Note::introduce, event, callback); },
    .name = name,
    .alias = [](const void* event,
                AnyFunction callback) { note_callback(Note::alias, event, callback); },
    .refuses_allocation = refuses_allocation,
};

}  // namespace
}  // namespace loopscope::probe

const loopscope::Listener* loopscope_listener(std::uint64_t vocabulary) {
  using namespace loopscope::probe;
  attach();
  if (vocabulary == loopscope::step_vocabulary && vocabulary == settings.vocabulary)
    return channel ? &recorder : nullptr;
  note(Note::wrong_engine);
  return nullptr;
}
