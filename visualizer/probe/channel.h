// The memory that the probe shares with the runner: a ring of entries going out, and a few words of
// control coming in. It needs no descriptor, and outlives a program that crashes.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <cstdint>
#include <ctime>
#include <optional>

#include "probe/lookout.h"

namespace loopscope::probe {

static_assert(sizeof(void*) == sizeof(std::uint64_t), "an address is sent as 64 bits");
static_assert(std::atomic<std::uint64_t>::is_always_lock_free,
              "two processes, and their signal handlers, share these words");

// Times are microseconds on the program's clock, since it started.
using Time = std::int64_t;
inline constexpr Time never = INT64_MAX;
inline constexpr Time million = 1'000'000;

inline constexpr const char* library_name = "libloopscope-probe.so";

// This variable holds the number of the channel's descriptor.
inline constexpr const char* channel_variable = "LOOPSCOPE_CHANNEL";
// The runner adds to these, and passes what they were under the same names with this prefix.
inline constexpr std::array borrowed_variables{"LD_PRELOAD", "LD_LIBRARY_PATH", "ASAN_OPTIONS"};
inline constexpr const char* former_prefix = "LOOPSCOPE_FORMER_";

inline constexpr std::uint64_t output_limit = 16 << 20;  // bytes kept in a trace

constexpr timespec to_timespec(Time time) {
  return {.tv_sec = time / million, .tv_nsec = time % million * 1000};
}

// The program's clock is one word, so that no lock is needed. If odd, the clock stands at half of
// it. If even, half of it is how far the clock is behind CLOCK_MONOTONIC.
constexpr bool stands(Time word) {
  return (word & 1) != 0;
}

// Wakes whoever waits for news. Read `rings`, look for the news, and only then wait.
struct alignas(64) Wakeup {
  std::atomic<std::uint32_t> rings{0};
  std::atomic<std::uint32_t> sleepers{0};

  void ring() {
    ++rings;
    if (sleepers > 0) syscall(SYS_futex, &rings, FUTEX_WAKE, INT_MAX);
  }
  void wait(std::uint32_t seen, Time patience) {
    const timespec limit = to_timespec(patience);
    ++sleepers;
    syscall(SYS_futex, &rings, FUTEX_WAIT, seen, patience == never ? nullptr : &limit);
    --sleepers;
  }
};

// Entries that are not steps. Some follow their thread's `text` entries, which hold a
// string.
enum class Note : std::uint16_t {
  text = 0xff00,  // index: how many bytes of `value`, `event` and `base` are used
  module,         // text: its path; value: its load bias; index: whether it is the executable
  frame,          // text: file, NUL, function; frame: its id; index: its FrameKind;
                  // value: a line or an address; base: its parent;
                  // event: the site's `more_lines`, and above them its cause
  introduce,      // value: the callback
  added,          // value: what the ev_callback of `event` holds as it is added
  alias,          // value: the callback
  name,           // text: the name
  object,         // text: the kind of the object at `event`
  owner,          // base: the address of the owner of `event`
  forget,         // the engine freed the memory of `event`
  observation,    // index: its descriptor; value, event: its two numbers; frame: its place;
                  // base: its bits, and above them its kind. `accepted` has the two ports
  question,       // index: the Occasion
  stuck,          // the program waits, and nothing can ever wake it
  crashed,        // frame: where
  wrong_engine,   // the engine numbers its steps differently
};

enum class FrameKind : std::uint8_t {
  entered,       // a function of the engine, at its first line
  step,          // a function of the engine, at the line of a step
  callback,      // a function of the program, by its first address
  call,          // a function of the program, by an address inside the call it makes
  distant_call,  // the same, where functions between it and its parent may be missing
};
using FrameId = std::uint32_t;  // 0 is the empty stack
inline constexpr FrameId frame_limit = 1 << 20;

struct Message {
  std::uint16_t kind;  // a Step or a Note
  std::uint16_t thread;
  std::int32_t index;
  std::int64_t value;
  std::uint64_t event;
  std::uint64_t base;
  Time time;
};
inline constexpr std::size_t text_piece = 24;

struct Entry {
  // Its ticket plus one, once the rest is written. Until then, that of the lap before.
  std::atomic<std::uint32_t> stamp;
  FrameId frame;
  Message message;
};

// Why the program asks whether anything happens outside.
enum class Occasion : std::uint8_t {
  after_step,
  before_wait,  // value: when the wait would end
  in_wait,
  overdue,  // the wait goes on, past the time of an action that was meant to precede it
};

// The runner has done its part of an action. What is left can only be done inside the program.
struct Answer {
  bool happened = false;  // if so, the program owes an outside_action step
  int signal = 0;
  bool is_input = false;
  bool is_news = false;  // a client has received something
  Time wall_clock_step = 0;
};

// The pipe behind stdout or stderr.
struct OutputPipe {
  std::uint64_t inode = 0;
  std::atomic<std::uint32_t> reads{0};  // odd while the runner is reading
  std::atomic<std::uint64_t> bytes_read{0};
  std::atomic<std::uint64_t> bytes_claimed{0};  // by the program's steps
};

// A forked child has used its parent's base. The fields are as in Step::child_used_base.
struct Misuse {
  std::int64_t conditions = 0;
  std::int32_t descriptor = 0;
  std::uint64_t base = 0;
  std::uint64_t call = 0;  // an address inside the program's call, or 0
};

struct ChildsWord {
  enum class State : std::uint8_t { empty, being_written, left, being_read };
  std::atomic<State> state{State::empty};
  Misuse misuse;

  std::optional<Misuse> take() {
    State left = State::left;
    if (state != left || !state.compare_exchange_strong(left, State::being_read))
      return std::nullopt;
    const Misuse taken = misuse;
    state = State::empty;
    return taken;
  }
};

// The program's processes. succession.h says how one takes another's place.
struct Family {
  static constexpr int vacant = 0;
  static constexpr int ended = -1;

  // The recorded process. Once it has ended, the runner puts one of the above in its place.
  std::atomic<int> followed{ended};
  std::atomic<std::uint32_t> steps_of_engine{0};  // by then, up to the engine's last one

  int supervisor = 0;
  std::atomic<std::uint32_t> forks{0};          // by recorded processes
  std::atomic<std::uint32_t> steps_at_fork{0};  // the latest
  std::atomic<bool> replaced{false};            // the recorded process has called exec
  std::atomic<int> unrecorded_loops{0};         // children that have run one
};

struct Settings {
  std::uint64_t vocabulary = 0;  // the runner's step_vocabulary
  bool virtual_clock = false;
  bool live = false;          // somebody may pause the program, or act on it
  bool closed_world = false;  // only the script acts on the program
  bool refuse_monotonic_clock = false;
  int failing_allocation = 0;
  Time longer_sleeps = 0;
  // Their distances from the executable's entry point, and then zeros.
  std::array<std::int64_t, 32> watched_functions{};

  // Otherwise the program's clocks and waits are left to libc.
  [[nodiscard]] bool managed() const {
    return virtual_clock || live || closed_world || refuse_monotonic_clock;
  }
};

// One word holds both counts, so that one exchange reserves an entry and numbers its step.
inline constexpr std::uint64_t one_ticket = std::uint64_t{1} << 32;
constexpr std::uint32_t ticket_of(std::uint64_t cursor) {
  return static_cast<std::uint32_t>(cursor >> 32);
}
constexpr std::uint32_t steps_of(std::uint64_t cursor) {
  return static_cast<std::uint32_t>(cursor);
}

inline constexpr std::uint32_t ring_size = 1 << 16;

// A write that has yet to return. SIGPIPE ends the program inside one, with no word of where.
struct alignas(64) OpenWrite {
  std::uint64_t caller = 0;  // 0 between writes
  FrameId top = 0;
  std::int32_t descriptor = 0;
  std::uint16_t thread = 0;
  std::uint8_t function = 0;  // an IoFunction
  std::uint8_t is_in_executable = 0;
};

struct Channel {
  Channel() {
    for (std::uint32_t ticket = 0; ticket < ring_size; ++ticket)
      ring[ticket].stamp.store(ticket + 1 - ring_size, std::memory_order_relaxed);
  }

  Settings settings;
  Wakeup to_runner;
  Wakeup to_program;

  // Written by the program.
  alignas(64) std::atomic<std::uint64_t> cursor{1};          // the runner itself takes step 0
  alignas(64) std::atomic<std::uint32_t> listening_host{0};  // IPv4 loopback, or 0 for IPv6's
  std::atomic<std::uint16_t> listening_port{0};              // both in network order

  std::atomic<Time> clock{1};           // a copy of its word
  std::atomic<int> threads_waiting{0};  // in a wait from which they will ask

  // Written by the runner.
  alignas(64) std::atomic<std::uint32_t> consumed{0};
  std::atomic<std::uint32_t> allowed{1};  // the program pauses once it has this many steps
  std::atomic<Time> allowed_time{never};  // or once it has taken a step at or after this
  std::atomic<bool> closed{false};        // it runs on, and no more entries are wanted
  std::atomic<std::uint32_t> act_from{UINT32_MAX};  // an action is due once it has this many
  std::atomic<bool> output_arrived{false};
  std::atomic<bool> has_clients{false};
  std::atomic<bool> clients_have_news{false};
  std::atomic<bool> next_precedes_wait{false};
  std::atomic<Time> next_action{never};
  std::atomic<std::uint32_t> answers{0};
  Answer answer;
  alignas(64) std::array<OutputPipe, 2> output;
  alignas(64) Lookout lookout;
  alignas(64) ChildsWord childs_word;
  Family family;
  std::array<OpenWrite, 64> writes;  // by thread, modulo their number

  alignas(64) std::array<Entry, ring_size> ring;
};

}  // namespace loopscope::probe
