#include "probe/locals.h"

#include <unwind.h>

#include <bit>
#include <utility>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

// Where on the stack an address lies, as hashes.
struct Position {
  std::uint64_t address = 0;
  std::uint64_t callers = 0;  // of the calls above the function that owns it
  std::uint64_t route = 0;    // of the calls from the owner down to here
  std::uint64_t owner = 0;    // the function itself
  std::uint64_t root = 0;     // the outermost frame, which tells one stack from another
  int programs_callers = 0;
};

struct Local {
  Position position;
  const std::uint64_t* ev_base = nullptr;  // the field, while the event is added
  std::uint64_t base = 0;                  // and what it should hold
};
constinit thread_local std::array<Local, 64> locals{};
constinit thread_local std::uint64_t added = 0;  // a bit for each of them

constexpr int linking_flags = 0x2b;  // EVLIST_TIMEOUT, INSERTED, ACTIVE and ACTIVE_LATER

std::size_t slot_of(std::uint64_t event) {
  return event / event_layout.size % locals.size();
}

void mix(std::uint64_t& hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15 + 1;
}

// The unwinder gives each frame's stack pointer, so the owner is the last frame not above it.
_Unwind_Reason_Code read_frame(_Unwind_Context* context, void* found) {
  Position& position = *static_cast<Position*>(found);
  position.root = _Unwind_GetCFA(context);
  if (position.root <= position.address) {
    mix(position.route, _Unwind_GetIP(context));
    position.owner = _Unwind_GetRegionStart(context);
  } else {
    mix(position.callers, _Unwind_GetIP(context));
    position.programs_callers += is_in_executable(_Unwind_GetIP(context));
  }
  return _URC_NO_REASON;
}

Position position_of(std::uint64_t address) {
  const ErrnoKept kept;
  Position position{.address = address};
  _Unwind_Backtrace(read_frame, &position);
  return position;
}

bool is_on_own_stack(std::uint64_t address) {
  constexpr std::uint64_t usual_stack_size = 8 << 20;
  return address - number_of(__builtin_frame_address(0)) < usual_stack_size;
}

bool in_callback() {
  FrameId frame = self.top;
  while (frame != 0 && kind_of(frame) != FrameKind::callback) frame = parent_of(frame);
  return frame != 0;
}

// Whether the loop that is calling back was started below the variable, which so outlives the call.
bool outlives_callback(std::uint64_t event) {
  return in_callback() && event > self.dispatcher;
}

// Of the executable's functions, only _start stands above main.
bool is_owned_by_main(const Position& position) {
  return own_number() == 0 && position.programs_callers <= 1;
}

void lose(std::size_t slot, Loss loss, FrameId frame) {
  added &= ~(std::uint64_t{1} << slot);
  take_step(Step::memory_lost, frame,
            {.index = static_cast<int>(loss), .event = locals[slot].position.address});
}

}  // namespace

// Coming by the very same route again means another call of the owner, or another turn of its loop,
// unless it is a callback that sets the event up again.
void watch_if_local(std::uint64_t event) {
  if (!is_on_own_stack(event)) return;
  const Position now = position_of(event);
  if (now.callers == 0) return;  // it lies beyond the stack after all
  const Position before = std::exchange(locals[slot_of(event)], {now}).position;
  added &= ~(std::uint64_t{1} << slot_of(event));
  if (before.address != event) return;
  const bool same_owner = before.callers == now.callers && before.owner == now.owner;
  if (!same_owner || (before.route == now.route && !outlives_callback(event))) {
    take_step(Step::memory_freed, self.top, {same_owner && is_owned_by_main(now), 1, event});
  }
}

void note_flags(const Report& report) {
  const std::size_t slot = slot_of(number_of(report.event));
  Local& local = locals[slot];
  if (!report.event || local.position.address != number_of(report.event)) return;
  const std::uint64_t bit = std::uint64_t{1} << slot;
  if ((report.value & linking_flags) == 0) {
    added &= ~bit;
  } else if ((added & bit) == 0) {
    local.ev_base = field_of<std::uint64_t>(report.event, event_layout.base);
    local.base = *local.ev_base;
    added |= bit;
  }
}

void check_added_locals(std::uint64_t depth, FrameId frame) {
  std::uint64_t living_callers = 0;
  for (std::uint64_t left = added; left != 0; left &= left - 1) {
    const auto slot = static_cast<std::size_t>(std::countr_zero(left));
    const Position& then = locals[slot].position;
    const bool changed = *locals[slot].ev_base != locals[slot].base;
    if (!changed && (then.address > depth || then.callers == living_callers)) continue;
    const Position now = position_of(then.address);
    if (now.root != then.root) continue;
    if (now.callers != then.callers) {
      lose(slot, Loss::function_returned, frame);
    } else if (changed) {
      lose(slot, Loss::overwritten, frame);
    } else {
      living_callers = now.callers;
    }
  }
}

void lose_added_locals() {
  while (added != 0) lose(std::countr_zero(added), Loss::function_returned, 0);
}

}  // namespace loopscope::probe
