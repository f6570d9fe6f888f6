#include "classic/slots.h"

#include <cerrno>

#include "support/descriptor.h"
#include "trace/trace.h"

namespace loopscope {
namespace {

// Stores the event in a slot. Another event that was there is not
// told. It stays INSERTED and looks pending, but this descriptor no
// longer activates it.
void fill_slot(event*& slot, event& ev, int direction) {
  trace_if<2>(slot && slot != &ev, Step::slot_evicted,
              {slot, ev.ev_base}, direction, ev.ev_fd);
  slot = &ev;
  trace(Step::slot_filled, ev, direction, ev.ev_fd);
}

// Empties a slot, without checking which event it holds. So
// deleting a replaced event also disables the event that replaced
// it.
void empty_slot(event*& slot, const event& ev, int direction) {
  trace_if<2>(slot != nullptr, Step::slot_emptied,
              {slot, ev.ev_base}, direction, ev.ev_fd);
  slot = nullptr;
}

}  // namespace

// Grows the table to hold the event's descriptor, if it can.
bool slots_reserve(SlotTable& table, const event& ev) {
  const int fd = ev.ev_fd;
  const bool fits = !is_garbage(fd) && table.grow_to_hold(fd);
  trace_if<-1>(!fits, Step::watch_refused, ev, errno, fd);
  return fits;
}

// Stores the event as the reader, the writer or both.
void slots_fill(Slots& slots, event& ev) {
  const TraceFrame frame;
  if (ev.ev_events & EV_READ) fill_slot(slots.evread, ev, EV_READ);
  if (ev.ev_events & EV_WRITE)
    fill_slot(slots.evwrite, ev, EV_WRITE);
}

// Empties the reader's slot, the writer's or both.
void slots_empty(Slots& slots, const event& ev) {
  const TraceFrame frame;
  if (ev.ev_events & EV_READ) empty_slot(slots.evread, ev, EV_READ);
  if (ev.ev_events & EV_WRITE)
    empty_slot(slots.evwrite, ev, EV_WRITE);
}

// Activates the reader, then the writer, of a ready descriptor. An
// event in both slots is activated twice, but is called once.
void slots_activate(event_base& base, const Slots& slots, int fd,
                    int ready) {
  const TraceFrame frame;
  trace<-3, -2>(Step::descriptor_ready, base, ready, fd);
  if ((ready & EV_READ) && slots.evread)
    event_active(slots.evread, EV_READ, 1);
  if ((ready & EV_WRITE) && slots.evwrite)
    event_active(slots.evwrite, EV_WRITE, 1);
}

}  // namespace loopscope
