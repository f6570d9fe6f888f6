// event_add_nolock_, branch by branch. A branch that is not taken is bookkeeping.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

bool has_flag(const Moment& m, int bit) {
  return (m.event().ev_flags & bit) != 0;
}

bool is_signal_event(const Moment& m) {
  return (m.event().ev_events & condition::signal) != 0;
}

std::string say_begins(const Moment& m) {
  if (m.record.index == 0) return fill("event_add_nolock_ begins for {event}, with no timeout.", m);
  if (m.record.index == 1)
    return fill("event_add_nolock_ begins for {event}, with a timeout of {duration}.", m);
  return fill(
      "event_add_nolock_ begins for {event}, with the absolute time {at}. The library passes such "
      "a time when it re-arms a timer.",
      m);
}

std::string say_lock_unchecked(const Moment& m) {
  if (!m.base().modern.threads.has_lock)
    return "This base has no lock, so the assertion that the caller holds it has nothing to check.";
  return "Lock debugging is off, so the caller is trusted to hold the base's lock. That is what "
         "_nolock_ in the name means.";
}

std::string say_slot_reserved(const Moment& m) {
  const HeapState& heap = m.base().timeheap;
  return fmt::format(
      "The heap has room for one more ({} of {} slots used). That is made sure of first, so that "
      "adding {} cannot fail half way.",
      heap.slots.size(), heap.capacity, m.name());
}

std::string say_slot_unneeded(const Moment& m) {
  if (m.record.value == 0)
    return fill("No timeout was given, so no heap slot has to be reserved for {event}.", m);
  return fill(
      "{event} has a deadline already, so no heap slot is reserved: the new deadline only replaces "
      "the old.",
      m);
}

std::string say_need_not_wait(const Moment& m) {
  if (!is_signal_event(m))
    return fill(
        "{event} is not a signal event. It has no count of calls to protect, so adding it never "
        "waits for its callback.",
        m);
  if (m.base().modern.current_event != m.record.event())
    return fill(
        "{event} is a signal event, but its callback is not running, so there is nothing to wait "
        "for.",
        m);
  if (!m.base().modern.threads.has_lock)
    return fill(
        "The callback of {event} is running, but a base without a lock never waits for one.", m);
  return fill(
      "The callback of {event} is running, but in this very thread. To wait for it would be to "
      "wait for ever.",
      m);
}

std::string say_registration_skipped(const Moment& m) {
  if (has_flag(m, flag::inserted))
    return fill(
        "{event} is INSERTED, so it is in the evmap already. Adding twice does not register twice.",
        m);
  return fill(
      "{event} is queued, so registering is skipped, although it is not INSERTED. This call does "
      "not get it watched.",
      m);
}

std::string say_evmap_unchanged(const Moment& m) {
  if (m.event().ev_fd < 0)
    return fill(
        "evmap_io_add_ gives 0: {fd} is no descriptor, so nothing is watched. {event} becomes "
        "INSERTED all the same.",
        m);
  return fill(
      "evmap_io_add_ gives 0: descriptor {fd} was already watched for all that {event} wants. The "
      "back end was not troubled.",
      m);
}

std::string say_evmap_changed(const Moment& m) {
  if (is_signal_event(m))
    return "evmap_signal_add_ gives 1, as it does for every success. That means “wake a sleeping "
           "loop”, and event_add's caller will see 0.";
  return fill(
      "evmap_io_add_ gives 1: descriptor {fd} is watched for something new. That means “wake a "
      "sleeping loop”, and event_add's caller will see 0.",
      m);
}

std::string say_no_timeout(const Moment& m) {
  if (!has_flag(m, flag::timeout))
    return fill("No timeout was given, so all the work on deadlines is skipped. {event} has none.",
                m);
  return fmt::format(
      "No timeout was given, so {} keeps its deadline of {}. A null timeout does not cancel one.",
      m.name(), at_text(m, m.event().ev_timeout));
}

std::string say_interval_saved(const Moment& m) {
  if (m.record.value == 0)
    return fill(
        "{event} is persistent, so its timeout is stored as ev_io_timeout. But that is zero, which "
        "means that it will not repeat.",
        m);
  return fill(
      "{event} is persistent, so {duration} is stored as ev_io_timeout. The loop will use it to "
      "set each next deadline.",
      m);
}

std::string say_interval_not_saved(const Moment& m) {
  if (m.event().modern.ev_closure == Closure::event_persist)
    return fill(
        "The time is absolute, so it is no interval. {event} keeps the ev_io_timeout that it has.",
        m);
  if (is_signal_event(m))
    return fill(
        "{event} is a signal event, so no interval is stored. Even with EV_PERSIST its timeout "
        "does not repeat.",
        m);
  return fill("{event} lacks EV_PERSIST, so no interval is stored: this deadline will serve once.",
              m);
}

std::string say_old_dropped(const Moment& m) {
  return fmt::format("{} was due at {}. An event has only one deadline, so that one is dropped.",
                     m.name(), at_text(m, m.event().ev_timeout));
}

std::string say_nothing_to_cancel(const Moment& m) {
  if (!has_flag(m, flag::active))
    return fill(
        "{event} is not on an active queue, so there is no call for an old timeout to cancel.", m);
  return fmt::format("{} is active for {}, not for a timeout, so that call stays queued.", m.name(),
                     conditions_text(m.event().ev_res));
}

std::string say_no_countdown(const Moment& m) {
  if (!is_signal_event(m))
    return fill(
        "Only a signal event has ev_ncalls and ev_pncalls, so {event} has no countdown of calls to "
        "stop.",
        m);
  return fmt::format(
      "{} has an ev_ncalls of {}, but activation nulled ev_pncalls, so there is no running "
      "countdown to stop.",
      m.name(), m.event().ev_ncalls);
}

void set_deadline(const Change& c) {
  c.event.ev_timeout = time_in(c.record);
}

std::string say_common_deadline(const Moment& m) {
  return fmt::format(
      "The timeout is tagged for common list {}. {} gets the deadline {}, with that tag put back "
      "in its tv_usec.",
      m.record.index, m.name(), at_text(m, time_in(m.record)));
}

EventId top_of_heap(const Moment& m) {
  const std::vector<EventId>& slots = m.base().timeheap.slots;
  return slots.empty() ? EventId::none : slots.front();
}

std::string say_overdue(const Moment& m) {
  return fmt::format(
      "{} is not on top, but {} is, and is overdue. In case the loop has overslept, as after a "
      "suspend, it should be woken.",
      m.name(), timer_text(m, top_of_heap(m)));
}

std::string say_not_earliest(const Moment& m) {
  return fmt::format(
      "{} is on top of the heap, not {}, so this deadline does not shorten the loop's wait.",
      timer_text(m, top_of_heap(m)), m.name());
}

std::string say_not_asleep(const Moment& m) {
  const std::optional<ThreadId> owner = m.base().modern.threads.loop_thread;
  if (!owner) return "The loop is not running, so there is nobody to wake.";
  if (*owner == m.record.thread)
    return "The caller is the loop's own thread, so the loop is awake and needs no wake-up.";
  return "Another thread runs the loop, but threads were never set up, so the library cannot tell "
         "and sends no wake-up.";
}

constexpr auto add_table = std::to_array<Meaning>({
    {Step::add_begins, Topic::flags, Detail::bookkeeping, nullptr, say_begins},
    {Step::add_lock_asserted, Topic::threads, Detail::bookkeeping, nullptr,
     says<"Lock debugging is on, so it is checked that {thread} holds the base's lock. It does.">},
    {Step::add_lock_unchecked, Topic::base, Detail::bookkeeping, nullptr, say_lock_unchecked},
    {Step::add_setup_asserted, Topic::flags, Detail::bookkeeping, nullptr,
     says<"Debug mode is on, so {event} is looked up in the table of events that were set up. It "
          "is there.">},
    {Step::add_setup_unchecked, Topic::flags, Detail::bookkeeping, nullptr,
     says<"Debug mode is off, so {event} is trusted to have been set up. Garbage would go "
          "unnoticed here.">},
    {Step::add_refused_finalizing, Topic::flags, Detail::key, nullptr,
     says<"{event} is FINALIZING: its callback is gone and its memory may follow. It must join no "
          "list, so the add fails with -1.">},
    {Step::add_not_finalizing, Topic::flags, Detail::bookkeeping, nullptr,
     says<"{event} is not FINALIZING, so it may be added.">},
    {Step::add_slot_reserved, Topic::heap, Detail::bookkeeping, nullptr, say_slot_reserved},
    {Step::add_slot_refused, Topic::heap, Detail::key, nullptr,
     says<"The heap cannot grow, so adding {event} fails with -1. Nothing has been changed yet, "
          "which is why the slot is reserved first.">},
    {Step::add_slot_unneeded, Topic::heap, Detail::bookkeeping, nullptr, say_slot_unneeded},
    {Step::add_must_wait, Topic::threads, Detail::key, nullptr,
     says<"The loop's thread is inside the callback of the signal event {event}, and is using its "
          "count of calls. So {thread} must wait.">},
    {Step::add_need_not_wait, Topic::flags, Detail::bookkeeping, nullptr, say_need_not_wait},
    {Step::add_nothing_to_watch, Topic::flags, Detail::bookkeeping, nullptr,
     says<"{event} wants no descriptor and no signal, so the evmap is left out and it does not "
          "become INSERTED.">},
    {Step::add_registration_skipped, Topic::flags, Detail::bookkeeping, nullptr,
     say_registration_skipped},
    {Step::add_registers_io, Topic::descriptors, Detail::bookkeeping, nullptr,
     says<"{event} wants descriptor {fd} and is neither inserted nor queued, so it goes to "
          "evmap_io_add_.">},
    {Step::add_registers_signal, Topic::signals, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} wants {} and is neither inserted nor queued, so it goes to evmap_signal_add_.",
           m.name(), signal_text(m.event().ev_fd));
     }},
    {Step::add_evmap_failed, Topic::flags, Detail::key, nullptr,
     says<"The evmap gives -1, so adding {event} fails. It does not become INSERTED, and no "
          "deadline is set or changed.">},
    {Step::add_evmap_unchanged, Topic::descriptors, Detail::bookkeeping, nullptr,
     say_evmap_unchanged},
    {Step::add_evmap_changed, Topic::flags, Detail::bookkeeping, nullptr, say_evmap_changed},
    {Step::add_no_timeout, Topic::flags, Detail::bookkeeping, nullptr, say_no_timeout},
    {Step::add_interval_saved, Topic::flags, Detail::key,
     [](const Change& c) { c.event.modern.ev_io_timeout = time_in(c.record); }, say_interval_saved},
    {Step::add_interval_not_saved, Topic::flags, Detail::bookkeeping, nullptr,
     say_interval_not_saved},
    {Step::add_old_deadline_dropped, Topic::heap, Detail::bookkeeping, nullptr, say_old_dropped},
    {Step::add_old_deadline_left, Topic::heap, Detail::bookkeeping, nullptr,
     says<"USE_REINSERT_TIMEOUT is on, so {event} stays in its place for now, to be moved once its "
          "new deadline is known.">},
    {Step::add_no_old_deadline, Topic::heap, Detail::bookkeeping, nullptr,
     says<"{event} lacks the TIMEOUT flag, so it has no old deadline to drop.">},
    {Step::add_activation_cancelled, Topic::queues, Detail::key, nullptr,
     says<"{event} is queued because its time ran out, but it is now being given more. That call "
          "would be wrong, so it is cancelled.">},
    {Step::add_nothing_to_cancel, Topic::queues, Detail::bookkeeping, nullptr,
     say_nothing_to_cancel},
    {Step::add_no_countdown, Topic::queues, Detail::bookkeeping, nullptr, say_no_countdown},
    {Step::add_deadline_absolute, Topic::heap, Detail::bookkeeping, set_deadline,
     says<"The time is absolute, so {at} becomes the deadline of {event} just as it is. The "
          "present time plays no part.">},
    {Step::add_deadline_common, Topic::common_timeouts, Detail::bookkeeping, set_deadline,
     say_common_deadline},
    {Step::add_inserts_in_heap, Topic::heap, Detail::bookkeeping, nullptr,
     says<"The deadline of {event} has no common-timeout tag, so it goes into the heap.">},
    {Step::add_inserts_in_list, Topic::common_timeouts, Detail::bookkeeping, nullptr,
     says<"The deadline of {event} is tagged, so it goes onto that common-timeout list and takes "
          "no slot in the heap.">},
    {Step::add_reinserts, Topic::heap, Detail::key, nullptr,
     says<"{event} is moved to suit its new deadline. From heap to heap that is one sift, where "
          "dropping and inserting are two.">},
    {Step::add_first_in_list, Topic::common_timeouts, Detail::bookkeeping, nullptr,
     says<"{event} is first on its list, so the list's internal timer must be set to its deadline. "
          "That takes a second, nested add.">},
    {Step::add_not_first_in_list, Topic::common_timeouts, Detail::bookkeeping, nullptr,
     says<"{event} is not first on its list, so the list's internal timer and the heap are left "
          "alone. That is the saving.">},
    {Step::add_now_earliest, Topic::heap, Detail::bookkeeping, nullptr,
     says<"{event} is now on top of the heap. A sleeping loop chose its wait without knowing that, "
          "so it should be woken.">},
    {Step::add_earliest_overdue, Topic::heap, Detail::bookkeeping, nullptr, say_overdue},
    {Step::add_not_earliest, Topic::heap, Detail::bookkeeping, nullptr, say_not_earliest},
    {Step::add_wakes_loop, Topic::threads, Detail::key, nullptr,
     says<"{thread} has changed what the loop should wait for, and the loop, in another thread, "
          "may be asleep. So it must be woken.">},
    {Step::add_loop_not_asleep, Topic::loop, Detail::bookkeeping, nullptr, say_not_asleep},
    {Step::add_no_news_for_loop, Topic::loop, Detail::bookkeeping, nullptr,
     says<"Nothing in this call asked for a wake-up, so none is sent. {event} is added, and the "
          "result is 0.">},
});

}  // namespace

MeaningTable add_meanings() {
  return add_table;
}

}  // namespace loopscope::modern
