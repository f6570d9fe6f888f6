// The base's lock, waiting for a callback, and waking the loop.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

template <LockUse Use>
void set_use(const Change& c) {
  ThreadsState& threads = c.base.modern.threads;
  threads.lanes[c.record.thread] = Use;
  if (Use == LockUse::holds) {
    threads.lock_holder = c.record.thread;
  } else if (Use != LockUse::wants) {
    threads.lock_holder.reset();
  }
}

std::string say_requested(const Moment& m) {
  const std::optional<ThreadId> holder = m.base().modern.threads.lock_holder;
  if (!holder) return fill("{thread} asks for the base's lock, which nobody holds.", m);
  if (*holder == m.record.thread)
    return fill(
        "{thread} asks for the base's lock, which it holds already. The lock is not recursive, so "
        "this is a deadlock.",
        m);
  return fill("{thread} asks for the base's lock, but ", m) + thread_text(*holder) +
         " holds it, so it has to wait.";
}

std::string say_released(const Moment& m) {
  if (m.base().modern.threads.loop_thread != m.record.thread)
    return fill("{thread} releases the base's lock.", m);
  return fill(
      "{thread} releases the base's lock. The loop never keeps it through a wait or a callback, or "
      "nobody else could use the base.",
      m);
}

void await_callback(const Change& c) {
  set_use<LockUse::awaits_callback>(c);
  c.base.modern.threads.current_event_waiters = static_cast<int>(c.record.value);
}

std::string say_waiters_released(const Moment& m) {
  return fmt::format(
      "The callback has returned, so the loop signals current_event_cond. That wakes {}, to go on "
      "once the lock is free.",
      count_text(m.record.value, "waiting thread"));
}

void open_notify(const Change& c) {
  c.base.modern.threads.th_notify_fd = {c.record.index, static_cast<int>(c.record.value)};
}

std::string say_opened(const Moment& m) {
  if (m.record.value < 0)
    return fill(
        "The base opens an eventfd, descriptor {index}. By writing to it, another thread can end "
        "the loop's wait.",
        m);
  return fill(
      "No eventfd is to be had, so the base opens a pipe. By writing to descriptor {value}, "
      "another thread can end the loop's wait.",
      m);
}

void close_notify(const Change& c) {
  ThreadsState& threads = c.base.modern.threads;
  if (threads.th_notify != EventId::none)
    c.state.events.to_change(index_of(threads.th_notify)).life = Life::freed;
  threads.th_notify_fd = {-1, -1};
  threads.wake_up = WakeUp::none;
}

template <WakeUp Stage>
void advance(const Change& c) {
  c.base.modern.threads.wake_up = Stage;
}

std::string say_written(const Moment& m) {
  if (m.record.value != 0)
    return fill("{thread} fails to write to the wake-up descriptor, so the loop may sleep on.", m);
  return fill(
      "{thread} writes to the wake-up descriptor. That makes it readable, which ends the loop's "
      "wait like any other input.",
      m);
}

constexpr auto threads_table = std::to_array<Meaning>({
    {Step::lock_created, Topic::threads, Detail::setup,
     [](const Change& c) { c.base.modern.threads.has_lock = true; },
     says<"Threads were set up before this base was made, so it gets a lock. That one lock guards "
          "everything in it.">},
    {Step::lock_requested, Topic::threads, Detail::bookkeeping, set_use<LockUse::wants>,
     say_requested},
    {Step::lock_acquired, Topic::threads, Detail::bookkeeping, set_use<LockUse::holds>,
     says<"{thread} has the base's lock. Until it lets go, no other thread can look at the base or "
          "change it.">},
    {Step::lock_released, Topic::threads, Detail::bookkeeping, set_use<LockUse::none>,
     say_released},
    {Step::callback_awaited, Topic::threads, Detail::key, await_callback,
     says<"{thread} sleeps on current_event_cond until the callback of {event} returns. It lets go "
          "of the lock, which the loop will need.">},
    {Step::callback_wait_over, Topic::threads, Detail::key, set_use<LockUse::holds>,
     says<"{thread} wakes with the lock held again. The call of {event} that it waited for is "
          "over, so it can go on.">},
    {Step::waiters_released, Topic::threads, Detail::key,
     [](const Change& c) { c.base.modern.threads.current_event_waiters = 0; },
     say_waiters_released},
    {Step::notify_opened, Topic::threads, Detail::setup, open_notify, say_opened},
    {Step::th_notify_ready, Topic::threads, Detail::setup,
     [](const Change& c) { c.base.modern.threads.th_notify = c.record.event(); },
     says<"{event} will watch the wake-up descriptor, {fd}, so that it is part of every wait.">},
    {Step::notify_closed, Topic::threads, Detail::setup, close_notify,
     says<"The wake-up descriptor is closed, along with any wake-up that was on its way.">},
    {Step::notify_impossible, Topic::threads, Detail::key, nullptr,
     says<"This base has no wake-up descriptor, so {thread} cannot wake the loop. Its wait is not "
          "cut short.">},
    {Step::notify_already_pending, Topic::threads, Detail::key, nullptr,
     says<"is_notify_pending is already set, so {thread} writes nothing. The wake-up that is on "
          "its way serves for this change too.">},
    {Step::notify_pending_set, Topic::threads, Detail::bookkeeping, advance<WakeUp::flagged>,
     says<"{thread} sets is_notify_pending. Until the loop clears it, further changes need no "
          "wake-up of their own.">},
    {Step::notify_written, Topic::threads, Detail::key, advance<WakeUp::written>, say_written},
    {Step::notify_drained, Topic::threads, Detail::key, advance<WakeUp::drained>,
     says<"The loop reads the wake-up from descriptor {index}. It carries no message: ending the "
          "wait was all that it was for.">},
    {Step::notify_pending_cleared, Topic::threads, Detail::bookkeeping, advance<WakeUp::none>,
     says<"is_notify_pending is cleared, so the next change from another thread will send a new "
          "wake-up.">},
});

}  // namespace

MeaningTable thread_meanings() {
  return threads_table;
}

}  // namespace loopscope::modern
