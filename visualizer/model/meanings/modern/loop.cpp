// The loop's own decisions, the serving of a queue, and the closures.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

void forget_stop(const Change& c) {
  c.base.event_gotterm = c.base.event_break = false;
}

void reset_iteration(const Change& c) {
  c.base.modern.event_continue = false;
  c.base.modern.n_deferreds_queued = 0;
}

std::string say_stop_obeyed(const Moment& m) {
  if (m.base().event_gotterm)
    return "event_gotterm is set, so the loop stops. The flag stays set, for event_base_got_exit "
           "to report.";
  return "event_break is set, so the loop stops. The flag stays set, for event_base_got_break to "
         "report.";
}

std::string say_goes_on(const Moment& m) {
  const char* reason = "EVLOOP_NO_EXIT_ON_EMPTY was given";
  if (m.base().modern.virtual_event_count > 0) reason = "a virtual event is outstanding";
  if (m.base().event_count_active > 0) reason = "one of the library's own events is active";
  return fmt::format("event_count is 0, but {}, so the loop goes on.", reason);
}

void set_continue(const Change& c) {
  c.base.modern.event_continue = true;
}

std::string say_preempts(const Moment& m) {
  return fmt::format(
      "{} has priority {}, more urgent than the queue being served, {}. So event_continue is set, "
      "to cut that queue short.",
      m.name(), m.event().ev_pri, m.base().modern.event_running_priority);
}

void serve_queue(const Change& c) {
  c.base.modern.event_running_priority = c.record.index;
}

void end_serving(const Change& c) {
  c.base.modern.event_running_priority = c.base.loop.serving = -1;
}

std::string say_dequeued_only(const Moment& m) {
  const int flags = m.event().ev_flags;
  if ((flags & flag::finalizing) != 0)
    return fill(
        "It is the turn of {event}. It was deleted when it was finalized, so it only has to leave "
        "the queue.",
        m);
  if ((flags & flag::init) == 0)
    return fill(
        "It is the turn of {event}. It is a callback with no event to delete, so it only leaves "
        "the queue.",
        m);
  return fill(
      "It is the turn of {event}. It has EV_PERSIST, so it only leaves the queue and is not "
      "deleted.",
      m);
}

std::string interval_text(const Moment& m) {
  return time_text(m.event().modern.ev_io_timeout);
}

std::string say_on_schedule(const Moment& m) {
  return fmt::format(
      "{} is re-armed before its callback, {} after its last deadline ({}) rather than after now. "
      "So lateness does not add up.",
      m.name(), interval_text(m), at_text(m, m.event().ev_timeout));
}

std::string say_skips_missed(const Moment& m) {
  return fmt::format(
      "{} is more than its whole interval of {} late. The missed periods are skipped, and it is "
      "re-armed from now, {}.",
      m.name(), interval_text(m), at_text(m, time_in(m.record)));
}

std::string say_from_now(const Moment& m) {
  return fmt::format(
      "{} did not time out, so its {} start afresh from now. On such an event the timeout measures "
      "idleness.",
      m.name(), interval_text(m));
}

std::string say_abandoned(const Moment& m) {
  return fmt::format(
      "event_break is set, so {} loses the {} that it was still owed, and ev_pncalls is nulled.",
      m.name(), count_text(m.record.value, "call"));
}

std::string say_callback_limit(const Moment& m) {
  return fmt::format(
      "After {}, the configured limit is reached. The loop polls for more urgent events before it "
      "runs another.",
      count_text(m.record.value, "callback"));
}

constexpr auto modern_loop_table = std::to_array<Meaning>({
    {Step::loop_refused, Topic::loop, Detail::key, nullptr,
     says<"running_loop is already set. A base runs one loop at a time, so this call warns and "
          "returns -1.">},
    {Step::loop_claimed, Topic::loop, Detail::bookkeeping,
     [](const Change& c) { c.base.modern.threads.loop_thread = c.record.thread; },
     says<"running_loop is set, and th_owner_id notes that {thread} runs this loop.">},
    {Step::loop_given_up, Topic::loop, Detail::bookkeeping,
     [](const Change& c) { c.base.modern.threads.loop_thread.reset(); },
     says<"running_loop is cleared, so the loop may be entered again, by any thread.">},
    {Step::stop_forgotten, Topic::loop, Detail::key, forget_stop,
     says<"The loop clears event_gotterm and event_break as it starts, so a stop from before this "
          "call has no effect on it.">},
    {Step::iteration_reset, Topic::loop, Detail::bookkeeping, reset_iteration,
     says<"event_continue and n_deferreds_queued are zeroed: each lasts for one iteration only.">},
    {Step::stop_obeyed, Topic::loop, Detail::key, nullptr, say_stop_obeyed},
    {Step::empty_loop_goes_on, Topic::loop, Detail::key, nullptr, say_goes_on},
    {Step::time_not_cached, Topic::loop, Detail::bookkeeping, nullptr,
     says<"This base has NO_CACHE_TIME, so tv_cache stays empty and every question about the time "
          "goes to the clock.">},
    {Step::once_only_internal, Topic::loop, Detail::key, nullptr,
     says<"Only the library's own callbacks have run. Those do not satisfy EVLOOP_ONCE, so the "
          "loop goes round again.">},
    {Step::continue_requested, Topic::loop, Detail::key, set_continue,
     says<"loopcontinue sets event_continue. A loop that is serving a queue will break off after "
          "this callback, and poll.">},
    {Step::urgent_preempts, Topic::queues, Detail::key, set_continue, say_preempts},
    {Step::serving_begins, Topic::queues, Detail::bookkeeping, serve_queue,
     says<"event_running_priority becomes {index}, so that activating a more urgent event can "
          "interrupt this queue.">},
    {Step::dequeued_and_deleted, Topic::queues, Detail::bookkeeping, nullptr,
     says<"It is the turn of {event}. It lacks EV_PERSIST, so it is deleted first, and its "
          "callback may add it again or free it.">},
    {Step::dequeued_only, Topic::queues, Detail::bookkeeping, nullptr, say_dequeued_only},
    {Step::current_event_set, Topic::loop, Detail::bookkeeping,
     [](const Change& c) { c.base.modern.current_event = c.record.event(); },
     says<"{event} becomes current_event. That is how another thread could tell that its callback "
          "is running.">},
    {Step::current_event_cleared, Topic::loop, Detail::bookkeeping,
     [](const Change& c) { c.base.modern.current_event = EventId::none; },
     says<"current_event is cleared: there is no callback now that a deletion would have to wait "
          "for.">},
    {Step::break_ends_queue, Topic::loop, Detail::bookkeeping, nullptr,
     says<"event_break is set, so no further callback is run. Whatever is still queued stays there "
          "for the next loop.">},
    {Step::limits_not_applied, Topic::loop, Detail::key, nullptr,
     says<"The configured limits apply only to priority {value} and less urgent ones. This is "
          "queue {index}, so all of it runs with no poll in between.">},
    {Step::callback_limit_reached, Topic::loop, Detail::key, nullptr, say_callback_limit},
    {Step::time_limit_reached, Topic::loop, Detail::key, nullptr,
     says<"The callbacks have used up the configured time. The loop polls for more urgent events "
          "before it runs another.">},
    {Step::continue_obeyed, Topic::loop, Detail::key, nullptr,
     says<"event_continue is set, so the loop leaves this queue as it stands. The most urgent work "
          "will be served next.">},
    {Step::serving_ended, Topic::loop, Detail::bookkeeping, end_serving,
     says<"This iteration's callbacks are over, and event_running_priority goes back to -1.">},
    {Step::persist_on_schedule, Topic::heap, Detail::key, nullptr, say_on_schedule},
    {Step::persist_skips_missed, Topic::heap, Detail::key, nullptr, say_skips_missed},
    {Step::persist_from_now, Topic::heap, Detail::key, nullptr, say_from_now},
    {Step::persist_no_interval, Topic::flags, Detail::bookkeeping, nullptr,
     says<
         "{event} is persistent, but its ev_io_timeout is zero, so there is no timeout to renew.">},
    {Step::signal_owes_no_call, Topic::queues, Detail::key, nullptr,
     says<"ev_ncalls of {event} is 0, so although its turn has come, its callback is not called.">},
    {Step::countdown_abandoned, Topic::queues, Detail::key,
     [](const Change& c) { c.event.ev_pncalls = false; }, say_abandoned},
});

}  // namespace

MeaningTable loop_meanings() {
  return modern_loop_table;
}

}  // namespace loopscope::modern
