// The decisions that only 1.4's loop takes.
#include "model/meanings/classic/topics.h"
#include "model/meanings/shared/phrases.h"

namespace loopscope {
namespace {

void check_clock(const Change& c) {
  c.base.loop.phase = Phase::choose_wait;
}

std::string say_gotsig(const Moment& m) {
  if (m.record.value == 0)
    return std::string(
        "The program has set event_gotsig. The loop clears it, but has no event_sigcb to "
        "call.");
  return std::string(
      "The program has set event_gotsig, so the loop clears it and calls event_sigcb.");
}

std::string say_countdown_abandoned(const Moment& m) {
  const std::string_view cause = m.base().event_break ? "event_break" : "event_gotsig";
  if (m.record.value == 0)
    return fmt::format(
        "{} is set, so the loop leaves the queue at once. Any events still on it stay "
        "there.",
        cause);
  return fmt::format(
      "{} is set, so the loop leaves the queue at once. This event loses {}; any others "
      "stay queued.",
      cause, count_text(m.record.value, "call"));
}

constexpr auto classic_loop_table = std::to_array<Meaning>({
    {Step::gotterm_obeyed, Topic::loop, Detail::key,
     [](const Change& c) { c.base.event_gotterm = false; },
     [](const Moment&) {
       return std::string(
           "event_gotterm is set, so the loop stops. It clears the flag, so that it can be "
           "run again.");
     }},
    {Step::break_obeyed, Topic::loop, Detail::key,
     [](const Change& c) { c.base.event_break = false; },
     [](const Moment&) {
       return std::string(
           "event_break is set, so the loop stops. It clears the flag, so that it can be run "
           "again.");
     }},
    {Step::gotsig_obeyed, Topic::loop, Detail::key, nullptr, say_gotsig},
    {Step::sigcb_failed, Topic::loop, Detail::key, nullptr,
     [](const Moment&) {
       return std::string("event_sigcb returned -1, so the loop fails with EINTR.");
     }},
    {Step::event_tv_set, Topic::loop, Detail::bookkeeping,
     [](const Change& c) { c.base.event_tv = time_in(c.record); },
     [](const Moment& m) {
       return fmt::format(
           "event_tv notes {} as the last time seen. An earlier reading after this would show "
           "that the clock was set back.",
           at_text(m, time_in(m.record)));
     }},
    {Step::clock_trusted, Topic::loop, Detail::bookkeeping, check_clock,
     [](const Moment&) {
       return std::string(
           "The clock is monotonic and cannot be set back, so timeout_correct has no deadline "
           "to correct.");
     }},
    {Step::clock_went_on, Topic::loop, Detail::bookkeeping, check_clock,
     [](const Moment&) {
       return std::string(
           "The wall clock has not gone back since it was last seen, so the deadlines stand.");
     }},
    {Step::clock_went_back, Topic::loop, Detail::key, check_clock,
     [](const Moment& m) {
       return fmt::format(
           "The wall clock has gone back by {}. Every timer would be that much late, so every "
           "deadline must go back too.",
           time_text(time_in(m.record)));
     }},
    {Step::deadline_corrected, Topic::heap, Detail::key,
     [](const Change& c) { c.event.ev_timeout = time_in(c.record); },
     [](const Moment& m) {
       return fmt::format(
           "The deadline of {} moves back to {}. All move equally, so the heap needs no "
           "sifting.",
           m.name(), at_text(m, m.event().ev_timeout));
     }},
    {Step::persistent_kept, Topic::queues, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} is first in the queue. It has EV_PERSIST, so it only leaves the queue and "
           "keeps any registration that it has.",
           m.name());
     }},
    {Step::one_shot_deleted, Topic::queues, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} is first in the queue. It lacks EV_PERSIST, so it is deleted before its "
           "callback, which may add it again.",
           m.name());
     }},
    {Step::no_calls_owed, Topic::queues, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("ev_ncalls of {} is 0, so it has left the queue without being called.",
                          m.name());
     }},
    {Step::queue_abandoned, Topic::queues, Detail::key,
     [](const Change& c) { c.base.loop.serving = -1; }, say_countdown_abandoned},
});

}  // namespace

MeaningTable classic_loop_meanings() {
  return classic_loop_table;
}

}  // namespace loopscope
