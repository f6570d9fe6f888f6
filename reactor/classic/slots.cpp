#include "classic/slots.h"

#include <fcntl.h>

#include <cerrno>

#include "trace/trace.h"

namespace loopscope {
namespace {

// The evicted event is not told. It keeps its INSERTED bit, looks
// pending, and is never called.
void fill_slot(event*& slot, event& ev, int direction) {
  if (slot && slot != &ev) {
    trace(Step::slot_evicted, {slot, ev.ev_base}, direction,
          ev.ev_fd);
  }
  slot = &ev;
  trace(Step::slot_filled, ev, direction, ev.ev_fd);
}

// Nothing checks whose the slot is. Deleting an evicted event thus
// silences the one that took its place.
void empty_slot(event*& slot, const event& ev, int direction) {
  const event* held = std::exchange(slot, nullptr);
  if (!held) return;
  trace(Step::slot_emptied, {held, ev.ev_base}, direction,
        ev.ev_fd);
}

// A huge number that is not open is an uninitialised variable.
// A table that reached it would take gigabytes.
bool is_garbage(int fd) {
  return fd >= (1 << 20) && fcntl(fd, F_GETFD) == -1;
}

}  // namespace

bool slots_reserve(SlotTable& table, const event& ev) {
  if (!is_garbage(ev.ev_fd) && table.grow_to_hold(ev.ev_fd))
    return true;
  trace(Step::watch_refused, ev, errno, ev.ev_fd);
  return false;
}

void slots_fill(Slots& slots, event& ev) {
  if (ev.ev_events & EV_READ) fill_slot(slots.evread, ev, EV_READ);
  if (ev.ev_events & EV_WRITE)
    fill_slot(slots.evwrite, ev, EV_WRITE);
}

void slots_empty(Slots& slots, const event& ev) {
  if (ev.ev_events & EV_READ) empty_slot(slots.evread, ev, EV_READ);
  if (ev.ev_events & EV_WRITE)
    empty_slot(slots.evwrite, ev, EV_WRITE);
}

// An event in both slots is activated twice. event_active merges
// the two into one call.
void slots_activate(event_base& base, const Slots& slots, int fd,
                    int ready) {
  const TraceFrame frame;
  trace(Step::descriptor_ready, base, ready, fd);
  if ((ready & EV_READ) && slots.evread)
    event_active(slots.evread, EV_READ, 1);
  if ((ready & EV_WRITE) && slots.evwrite)
    event_active(slots.evwrite, EV_WRITE, 1);
}

}  // namespace loopscope
