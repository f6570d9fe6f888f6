// Deleting events and their timers.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

std::string say_del_begins(const Moment& m) {
  constexpr int places = flag::timeout | flag::inserted | flag::active | flag::active_later;
  if ((m.event().ev_flags & places) == 0)
    return fill("{event} is to be deleted, but it is neither pending nor active. That is harmless.",
                m);
  return fmt::format("{} is to be deleted. Its flags say where it is: {}.", m.name(),
                     flags_text(m.event().ev_flags & places));
}

std::string say_del_wakes(const Moment& m) {
  if (m.record.value != 0)
    return fill(
        "Without {event} the base has no events left. The loop, in another thread, must be woken "
        "to notice that.",
        m);
  return fill(
      "Deleting {event} has changed what is watched. The loop, in another thread, may be asleep, "
      "so it must be woken.",
      m);
}

std::string say_does_not_wait(const Moment& m) {
  return fmt::format(
      "The callback of {} is still running in the loop's thread, but {}, so the deletion does not "
      "wait for it.",
      m.name(), m.record.value != 0 ? "this call must not block" : "the event has EV_FINALIZE");
}

// In a signal event, the interval's memory holds the count of calls.
void clear_interval(const Change& c) {
  c.event.modern.ev_io_timeout = {};
  c.event.ev_ncalls = 0;
  c.event.ev_pncalls = false;
}

std::string say_timer_removed(const Moment& m) {
  if ((m.event().ev_events & condition::signal) != 0)
    return fill(
        "{event} has lost its deadline. Zeroing the interval also zeroes ev_ncalls, which shares "
        "that memory in a signal event.",
        m);
  return fill(
      "{event} has lost its deadline, and its interval is zeroed so that none comes back. In all "
      "else it stays as it was.",
      m);
}

constexpr auto removal_table = std::to_array<Meaning>({
    {Step::del_begins, Topic::flags, Detail::bookkeeping, nullptr, say_del_begins},
    {Step::del_wakes_loop, Topic::threads, Detail::key, nullptr, say_del_wakes},
    {Step::del_must_wait, Topic::threads, Detail::key, nullptr,
     says<"{event} is deleted, but the loop's thread is still inside its callback. The caller may "
          "free what that uses, so it must wait.">},
    {Step::del_does_not_wait, Topic::threads, Detail::key, nullptr, say_does_not_wait},
    {Step::timer_removed, Topic::flags, Detail::key, clear_interval, say_timer_removed},
    {Step::no_timer_to_remove, Topic::flags, Detail::bookkeeping, nullptr,
     says<"{event} has no deadline, so event_remove_timer changes nothing, not even a stored "
          "interval.">},
    {Step::finalizing_ignores, Topic::flags, Detail::key, nullptr,
     says<"{event} is FINALIZING, so this call does nothing to it. Its finalizer must run exactly "
          "once.">},
});

}  // namespace

MeaningTable removal_meanings() {
  return removal_table;
}

}  // namespace loopscope::modern
