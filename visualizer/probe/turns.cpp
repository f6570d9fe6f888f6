#include "probe/turns.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "probe/clock.h"
#include "probe/locals.h"
#include "probe/output.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/timers.h"

namespace loopscope::probe {

constinit std::atomic<int> thread_count{1};

namespace {

constinit Strand* first = nullptr;
constinit thread_local Strand* own = nullptr;
constinit int blocked_in_a_row = 0;
constinit std::uint64_t queue_joiners = 0;
constinit std::atomic<std::uint32_t> turns_given{0};
constinit std::atomic<int> threads_starting{0};
constinit std::atomic<int> thread_ending{0};  // the kernel's id

// Its destructor runs however a thread ends.
constinit pthread_key_t ending{};

// For what libc and the kernel do at a thread's two ends, which is soon over.
void await_briefly(auto is_over) {
  const timespec moment = to_timespec(50);
  for (int tries = 0; tries < 20'000 && !is_over(); ++tries) {
    syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &moment, nullptr);
    ++turns_given;
  }
}

// Only once it is gone can it be joined, and are its robust mutexes free.
void await_ending_thread() {
  if (const int thread = thread_ending.exchange(0)) {
    await_briefly([thread] { return tgkill(getpid(), thread, 0) != 0; });
  }
}

void await_turn() {
  constexpr Time look_every = 100'000;
  constexpr int patience = 20;
  const ErrnoKept kept;
  std::uint32_t latest = 0;
  for (int silent = 0; time_is_virtual();) {
    const std::uint32_t seen = own->bell.rings;
    if (own->has_turn) {
      await_ending_thread();
      return show_turn();
    }
    own->bell.wait(seen, look_every);
    const std::uint32_t activity = turns_given + steps_taken();
    silent = activity != latest || held_by_runner() ? 0 : silent + 1;
    latest = activity;
    if (silent == patience) abandon_turns();
  }
}

void give_turn(Strand* next) {
  if (!next) return;
  if (channel) channel->lookout.thread = 0;
  ++turns_given;
  next->has_turn = true;
  next->bell.ring();
}

void pass_turn() {
  Strand* next = own->next ? own->next : first;
  if (next == own) return;
  const SignalsBlocked blocked;
  own->has_turn = false;
  give_turn(next);
  await_turn();
}

void end_thread(void* rounds) {
  // The program's own destructors run first, while the thread still takes turns.
  if (rounds == &ending) {
    pthread_setspecific(ending, &first);
    return;
  }
  settle_output();
  lose_added_locals();
  take_step(Step::thread_ended, 0);
  --thread_count;
  if (!taking_turns()) return;
  Strand* next = own->next;
  remove_strand(own);
  note_progress();
  own = nullptr;
  if (gettid() != getpid()) thread_ending = gettid();
  give_turn(next ? next : first);
}

Strand*& link_to(const Strand* strand) {
  Strand** link = &first;
  while (*link != strand) link = &(*link)->next;
  return *link;
}

}  // namespace

void adopt_main_thread() {
  pthread_key_create(&ending, end_thread);
  if (time_is_virtual()) {
    static constinit Strand main_strand;
    first = &main_strand;
    first->has_turn = true;
  }
  begin_thread(first);
}

void forget_other_threads() {
  thread_count = 1;
}

Strand* add_strand() {
  if (!taking_turns()) return nullptr;
  void* memory =
      mmap(nullptr, sizeof(Strand), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  ++threads_starting;
  return link_to(nullptr) = new (memory) Strand;
}

// The memory is kept: the thread that gave this one its turn may still be ringing its bell.
void remove_strand(Strand* strand) {
  if (!strand) return;
  if (strand != own) --threads_starting;
  link_to(strand) = strand->next;
}

void begin_thread(Strand* strand) {
  own = strand;
  pthread_setspecific(ending, &ending);
  if (!own) return;
  const SignalsBlocked blocked;
  if (gettid() != getpid()) --threads_starting;
  await_turn();
}

bool taking_turns() {
  return time_is_virtual() && own && own->has_turn;
}

void show_turn() {
  if (!channel) return;
  channel->lookout.nudged = false;
  channel->lookout.thread = gettid();
}

void abandon_turns() {
  if (!virtual_time.exchange(false)) return;
  if (channel) channel->lookout.thread = 0;
  leave_virtual_time();
  give_timers_to_kernel();
  take_step(Step::turns_abandoned, 0);
}

void await_comings_and_goings() {
  await_briefly([] { return threads_starting == 0; });
  await_ending_thread();
}

void note_progress() {
  if (taking_turns()) blocked_in_a_row = 0;
}

bool pass_turn_unless_all_blocked(Time deadline, bool patient) {
  ++turns_given;
  own->deadline = deadline;
  own->patient = patient;
  blocked_in_a_row = std::min<int>(blocked_in_a_row + 1, thread_count);
  if (blocked_in_a_row == thread_count && own == first) {
    blocked_in_a_row = 0;
    return true;
  }
  pass_turn();
  return false;
}

void offer_turn() {
  if (!taking_turns()) return;
  note_progress();
  pass_turn();
}

Time earliest_deadline() {
  Time earliest = never;
  for (const Strand* strand = first; strand; strand = strand->next) {
    earliest = std::min(earliest, strand->deadline);
  }
  return earliest;
}

bool any_wait_is_patient() {
  const Strand* strand = first;
  while (strand && !strand->patient) strand = strand->next;
  return strand != nullptr;
}

void join_queue(const void* condition) {
  own->condition = condition;
  own->place_in_queue = ++queue_joiners;
}

void leave_queue() {
  own->condition = nullptr;
}

bool is_queued() {
  return own->condition != nullptr;
}

bool wake_one(const void* condition) {
  Strand* longest = nullptr;
  for (Strand* strand = first; strand; strand = strand->next) {
    if (strand->condition != condition) continue;
    if (!longest || strand->place_in_queue < longest->place_in_queue) longest = strand;
  }
  if (longest) longest->condition = nullptr;
  return longest != nullptr;
}

}  // namespace loopscope::probe
