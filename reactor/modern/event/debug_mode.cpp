// An event's memory belongs to the program. So the library cannot
// tell an event from uninitialised memory, or detect that one is
// overwritten while it is on a list. Debug mode can: it keeps its
// own table of every event that is set up, and of whether it is
// added. In libevent: event.c.
#include <fcntl.h>

#include <atomic>
#include <memory_resource>
#include <mutex>
#include <unordered_map>

#include "modern/internal/events.h"
#include "support/memory.h"

namespace loopscope {

bool event_debug_mode_on_ = false;
std::uint32_t event_debug_logging_mask_ = 0;

namespace {

// Lets the table use the engine's allocator. Running out of memory
// is fatal, because an incomplete table would abort correct
// programs.
class EngineMemory : public std::pmr::memory_resource {
  void* do_allocate(std::size_t size, std::size_t) override {
    void* block = mm_malloc(size);
    if (!block) event_errx(1, "out of memory in debug mode");
    return block;
  }
  void do_deallocate(void* block, std::size_t,
                     std::size_t) override {
    mm_free(block);
  }
  [[nodiscard]] bool do_is_equal(
      const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

// The table. All bases share it, so it has a lock of its own.
struct event_debug_map {
  EngineMemory memory;
  std::mutex lock;
  std::pmr::unordered_map<const event*, DebugRecord> records{
      &memory};
};

// Null unless debug mode is on.
event_debug_map* global_debug_map = nullptr;
std::atomic<bool> any_event_made = false;
std::atomic<bool> any_base_made = false;

// Returns the table's entry for an event.
DebugRecord record_of(const event& ev) {
  const std::scoped_lock lock(global_debug_map->lock);
  const auto& records = global_debug_map->records;
  const auto found = records.find(&ev);
  return found == records.end() ? DebugRecord::unknown
                                : found->second;
}

// Logs the program's mistake and the event's fields, and aborts.
[[noreturn]] void abort_over(const event& ev, const char* mistake) {
  event_errx(abort_status,
             "%s: event %p (events 0x%x, fd %d, flags 0x%x)",
             mistake, static_cast<const void*>(&ev), ev.ev_events,
             ev.ev_fd, ev.ev_flags);
}

}  // namespace

// Stores the table's entry for an event.
void event_debug_record(const event& ev, DebugRecord record) {
  const std::scoped_lock lock(global_debug_map->lock);
  if (record == DebugRecord::unknown) {
    global_debug_map->records.erase(&ev);
  } else {
    global_debug_map->records[&ev] = record;
  }
}

// Aborts if the event is not in the table.
void event_debug_check_is_setup(const event& ev) {
  if (record_of(ev) == DebugRecord::unknown)
    abort_over(ev, "used without being set up");
}

// Aborts if the table says that the event is added.
void event_debug_assert_not_added_(const event& ev) {
  if (record_of(ev) == DebugRecord::added)
    abort_over(ev, "assigned or unassigned while still added");
}

// Aborts if the descriptor is open and in blocking mode.
void event_debug_assert_socket_nonblocking_(int fd) {
  const int flags = fd < 0 ? -1 : fcntl(fd, F_GETFL);
  if (flags != -1 && !(flags & O_NONBLOCK))
    event_errx(abort_status, "fd %d is in blocking mode", fd);
}

// Records that an event exists, so that it is too late to turn
// debug mode on. The flag is read first, because it is slow for
// many threads to write to one variable.
void event_debug_note_first_event() {
  if (!any_event_made) any_event_made = true;
}

// Records the same for a base.
void event_debug_note_first_base() {
  any_base_made = true;
}

// In debug mode, it is fatal to set up threads after a base has
// been made, because that base would have no lock.
void event_debug_assert_no_base_yet() {
  if (event_debug_mode_on_ && any_base_made)
    event_errx(1, "threads must be set up before any base is made");
}

// Turns debug mode off, and frees the table.
void event_disable_debug_mode() {
  event_debug_mode_on_ = false;
  mm_delete(std::exchange(global_debug_map, nullptr));
}

}  // namespace loopscope

using namespace loopscope;

// Turns debug mode on. This is fatal after any event or base has
// been made, because the table would be incomplete.
void event_enable_debug_mode() {
  if (event_debug_mode_on_)
    event_errx(1, "event_enable_debug_mode was called twice");
  if (any_event_made || any_base_made) {
    event_errx(1,
               "event_enable_debug_mode must be called before any "
               "event or base is made");
  }
  global_debug_map = mm_new<event_debug_map>();
  if (!global_debug_map)
    event_errx(1, "out of memory in debug mode");
  event_debug_mode_on_ = true;
}

// Declares that an event's memory is no longer an event. Without
// this, debug mode's table would keep every event that a program
// ever set up in its own memory.
void event_debug_unassign(event* ev) {
  const TraceFrame frame;
  if (event_debug_mode_on_) event_debug_assert_not_added_(*ev);
  event_debug_note_teardown_(*ev);
  ev->ev_flags &= ~EVLIST_INIT;
  trace(Step::unassigned, *ev, ev->ev_flags);
}

// Turns debug messages on, or off if `which` is 0.
void event_enable_debug_logging(std::uint32_t which) {
  event_debug_logging_mask_ = which;
}
