#include "modern/internal/debug_mode.h"

#include <fcntl.h>

#include <atomic>
#include <memory_resource>
#include <mutex>
#include <unordered_map>

#include "modern/internal/event_fields.h"
#include "support/log.h"
#include "support/memory.h"
#include "trace/trace.h"

namespace loopscope {

bool event_debug_mode_on_ = false;
std::uint32_t event_debug_logging_mask_ = 0;

namespace {

// Lets the table use the engine's allocator. A table with gaps
// would accuse correct programs, so running out is fatal.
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

// One table serves all bases, so it needs a lock of its own.
struct event_debug_map {
  EngineMemory memory;
  std::mutex lock;
  std::pmr::unordered_map<const event*, DebugRecord> records{
      &memory};
};

event_debug_map* global_debug_map =
    nullptr;  // while the mode is on
std::atomic<bool> any_event_made = false;
std::atomic<bool> any_base_made = false;

// Reads the table's entry.
DebugRecord record_of(const event& ev) {
  const std::scoped_lock lock(global_debug_map->lock);
  const auto& records = global_debug_map->records;
  const auto found = records.find(&ev);
  return found == records.end() ? DebugRecord::unknown
                                : found->second;
}

// Stops the program at its mistake, with what the event holds.
[[noreturn]] void abort_over(const event& ev, const char* mistake) {
  event_errx(abort_status,
             "%s: event %p (events 0x%x, fd %d, flags 0x%x)",
             mistake, static_cast<const void*>(&ev), ev.ev_events,
             ev.ev_fd, ev_flags(ev));
}

}  // namespace

void event_debug_record(const event& ev, DebugRecord record) {
  const std::scoped_lock lock(global_debug_map->lock);
  if (record == DebugRecord::unknown) {
    global_debug_map->records.erase(&ev);
  } else {
    global_debug_map->records[&ev] = record;
  }
}

void event_debug_check_is_setup(const event& ev) {
  if (record_of(ev) == DebugRecord::unknown)
    abort_over(ev, "used without being set up");
}

void event_debug_check_not_added(const event& ev) {
  if (record_of(ev) == DebugRecord::added)
    abort_over(ev, "assigned or unassigned while still added");
}

void event_debug_check_nonblocking(int fd) {
  const int flags = fd < 0 ? -1 : fcntl(fd, F_GETFL);
  if (flags != -1 && !(flags & O_NONBLOCK))
    event_errx(abort_status, "fd %d is in blocking mode", fd);
}

// Testing first keeps busy threads from fighting over the flag.
void event_debug_note_first_event() {
  if (!any_event_made) any_event_made = true;
}

void event_debug_note_first_base() {
  any_base_made = true;
}

void event_debug_assert_no_base_yet() {
  if (event_debug_mode_on_ && any_base_made)
    event_errx(1, "threads must be set up before any base is made");
}

void event_disable_debug_mode() {
  event_debug_mode_on_ = false;
  mm_delete(std::exchange(global_debug_map, nullptr));
}

}  // namespace loopscope

using namespace loopscope;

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

// Without this, the table would keep an entry for every event that
// a program ever embedded in memory of its own.
void event_debug_unassign(event* ev) {
  const TraceFrame frame;
  if (event_debug_mode_on_) event_debug_check_not_added(*ev);
  event_debug_note_(*ev, DebugRecord::unknown);
  ev_flags(*ev) &= ~EVLIST_INIT;
  trace(Step::unassigned, *ev, ev_flags(*ev));
}

void event_enable_debug_logging(std::uint32_t which) {
  event_debug_logging_mask_ = which;
}
