// The parts of the state that only the modern engine has. What both engines have is in state.h:
// the heap, the active queues, the counts, a descriptor's `watched` and `ready`, and `sig` (whose
// pair is a pipe here, with end 0 read, and whose lists have the newest event first).
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "model/state/event_list.h"

namespace loopscope {

// ev_closure: how the loop runs an entry of an active queue. The numbers are libevent's.
enum class Closure : std::uint8_t {
  event,
  event_signal,
  event_persist,
  cb_self,  // a callback with no event around it; it lacks flag::init
  cb_finalize,
  event_finalize,
  event_finalize_free,
};

struct ModernEventState {
  Micros ev_io_timeout{};         // the interval at which it repeats, untagged; zero for none
  std::int16_t common_list = -1;  // the common-timeout list it is on, or -1
  Closure ev_closure = Closure::event;

  bool operator==(const ModernEventState&) const = default;
};

// One descriptor's entry in base.io.
struct EvmapEntry {
  EventList events;         // through Chain::watchers, newest first
  std::uint16_t nread = 0;  // how many of them want each condition
  std::uint16_t nwrite = 0;
  std::uint16_t nclose = 0;

  bool operator==(const EvmapEntry&) const = default;
};

struct CommonTimeoutList {
  Micros duration{};                      // untagged
  EventId timeout_event = EventId::none;  // the internal timer that stands for it in the heap
  EventList events;                       // through Chain::common, earliest first

  bool operator==(const CommonTimeoutList&) const = default;
};

// The tv_usec of `time` as the engine holds it for this list: magic, index and microseconds.
constexpr std::uint32_t tagged_usec(int list, Micros time) {
  return 0x50000000U | static_cast<std::uint32_t>(list) << 20U |
         static_cast<std::uint32_t>(time.count() % 1'000'000);
}

// What epoll will be told about one descriptor just before the next wait.
struct PendingChange {
  std::uint16_t added = 0;  // conditions
  std::uint16_t removed = 0;

  bool operator==(const PendingChange&) const = default;
};

// Where a thread stands with one base's lock.
enum class LockUse : std::uint8_t {
  none,             // it neither has the lock nor wants it
  wants,            // it has asked; it is blocked if another thread holds the lock
  holds,            //
  awaits_callback,  // asleep on current_event_cond, having let go of the lock
};

// How far a wake-up has travelled from the thread that sends it to the loop.
enum class WakeUp : std::uint8_t {
  none,
  flagged,  // is_notify_pending is set, and nothing is written yet
  written,  // th_notify_fd is readable, which ends the loop's wait
  drained,  // the loop has read it, and has yet to clear the flag
};

struct ThreadsState {
  bool has_lock = false;                // without one, no step about the lock is reported
  std::map<ThreadId, LockUse> lanes;    // every thread that has ever asked for the lock
  std::optional<ThreadId> lock_holder;  //
  std::optional<ThreadId> loop_thread;  // th_owner_id, while the loop runs
  int current_event_waiters = 0;        // zeroed on release, before they have the lock again

  std::array<int, 2> th_notify_fd{-1, -1};  // an eventfd and -1, or the ends of a pipe
  EventId th_notify = EventId::none;        // the internal event that watches it
  WakeUp wake_up = WakeUp::none;

  [[nodiscard]] bool is_notify_pending() const { return wake_up != WakeUp::none; }
  bool operator==(const ThreadsState&) const = default;
};

struct ModernBaseState {
  int flags = 0;                      // EVENT_BASE_FLAG_ bits
  bool use_reinsert_timeout = false;  // upstream's USE_REINSERT_TIMEOUT

  std::vector<EvmapEntry> io;                      // by descriptor
  std::map<int, PendingChange> changelist;         // by descriptor; empty unless it is turned on
  int timerfd = -1;                                // with precise timers, it limits the wait
  std::vector<CommonTimeoutList> common_timeouts;  // by the index in their tag

  EventList active_later_queue;  // through Chain::active
  int n_deferreds_queued = 0;    // callbacks without an event that this iteration has admitted
  int virtual_event_count = 0;   // reasons to keep looping that are not events

  std::vector<std::uint8_t> signal_pipe;  // the unread bytes, oldest first; each is a signal number
  int ev_n_signals_added = 0;             // how many signals are watched

  EventId current_event = EventId::none;  // whose callback is running; it may have been freed
  int event_running_priority = -1;        // the queue being served, or -1
  bool event_continue = false;            // poll again after this callback
  ThreadsState threads;

  bool operator==(const ModernBaseState&) const = default;
};

}  // namespace loopscope
