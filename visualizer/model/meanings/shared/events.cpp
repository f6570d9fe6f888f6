// An event's own fields.
#include "model/meanings/objects.h"
#include "model/meanings/shared/phrases.h"
#include "model/meanings/shared/topics.h"

namespace loopscope {
namespace {

// The links, ev_pri and ev_timeout stay as they were, as they do in the reactor.
void set_event(const Change& c) {
  c.event.life = Life::alive;
  c.event.ev_base = c.record.base;
  c.event.ev_fd = c.record.index;
  c.event.ev_events = c.record.value;
  c.event.ev_flags = flag::init;
  c.event.ev_res = 0;
  c.event.ev_ncalls = c.event.countdown = 0;
  c.event.ev_pncalls = false;
  c.event.min_heap_idx = -1;
}

std::string purpose_text(const Moment& m) {
  if ((m.record.value & condition::signal) != 0)
    return fmt::format("to wait for {}", signal_text(m.record.index));
  if ((m.record.value & (condition::read | condition::write | condition::closed)) == 0)
    return "as a timer";
  return fmt::format("to watch descriptor {} for {}", m.record.index,
                     directions_text(m.record.value));
}

void set_priority(const Change& c) {
  c.event.ev_pri = static_cast<std::int32_t>(c.record.value);
}
void set_flags(const Change& c) {
  c.event.ev_flags = c.record.value;
}
void set_result(const Change& c) {
  c.event.ev_res = c.record.value;
}

std::string say_priority_refused(const Moment& m) {
  if ((m.event().ev_flags & flag::active) != 0) {
    return fmt::format(
        "{} is on an active queue, so its priority cannot change now. The call fails.", m.name());
  }
  return fmt::format("There is no active queue {}, so {} keeps priority {} and the call fails.",
                     m.record.value, m.name(), m.event().ev_pri);
}

// What a bit of ev_flags claims.
std::string_view claim_of(int bit) {
  switch (bit) {
    case flag::timeout: return "has a deadline";
    case flag::inserted: return "is registered for its descriptor or signal";
    case flag::active: return "is queued for its callback";
    case flag::active_later: return "is queued for the next iteration";
    case flag::finalizing: return "is being finalized";
    case flag::internal: return "belongs to the library";
    default: return "has been set up";
  }
}

std::string say_deadline(const Moment& m) {
  const Micros now = m.base().now.value_or(m.base().clock_origin);
  return fmt::format(
      "{} gets its deadline: now ({}) plus {} makes {}. ev_timeout holds that moment, "
      "not the delay.",
      m.name(), at_text(m, now), time_text(time_in(m.record) - now), at_text(m, time_in(m.record)));
}

void start_countdown(const Change& c) {
  c.event.ev_pncalls = true;
  c.event.countdown = c.record.value;
}

std::string say_tick(const Moment& m) {
  if (m.record.value == 0)
    return fmt::format(
        "The countdown and ev_ncalls drop to 0: the coming call is the last that {} is "
        "owed.",
        m.name());
  return fmt::format(
      "The countdown and ev_ncalls drop to {}: after the coming call, {} is owed that "
      "many more.",
      m.record.value, m.name());
}

constexpr auto events_table = std::to_array<Meaning>({
    {Step::event_set, Topic::flags, Detail::setup, set_event,
     [](const Moment& m) {
       return fmt::format(
           "{} is set up {}. That only fills in the struct: nothing waits for it until it is "
           "added.",
           m.name(), purpose_text(m));
     }},
    {Step::event_freed, Topic::flags, Detail::bookkeeping,
     [](const Change& c) { c.event.life = Life::freed; },
     [](const Moment& m) {
       return fmt::format("The library allocated the memory of {}, and now releases it.", m.name());
     }},
    {Step::object_freed, Topic::buffers, Detail::bookkeeping, buffers::end_object,
     [](const Moment& m) { return fmt::format("The library frees {}.", m.name()); }},
    {Step::event_bound, Topic::flags, Detail::setup,
     [](const Change& c) { c.event.ev_base = c.record.base; },
     [](const Moment& m) {
       return fmt::format(
           "ev_base of {} now points at this base, so this is the loop that will serve it.",
           m.name());
     }},
    {Step::bind_refused, Topic::flags, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} stays with its base: only an event whose flags are just INIT can move, and "
           "only to a base that exists.",
           m.name());
     }},
    {Step::no_base, Topic::flags, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} belongs to no base, so the call can do nothing. Was it set up before the base "
           "was made?",
           m.name());
     }},
    {Step::priority_defaulted, Topic::queues, Detail::setup, set_priority,
     [](const Moment& m) {
       return fmt::format(
           "{} gets priority {} by default: half the number of queues, rounded down.", m.name(),
           m.record.value);
     }},
    {Step::priority_set, Topic::queues, Detail::setup, set_priority,
     [](const Moment& m) {
       return fmt::format(
           "{} gets priority {}, so that is the queue it will join when it becomes active. "
           "Lower numbers run first.",
           m.name(), m.record.value);
     }},
    {Step::priority_refused, Topic::queues, Detail::key, nullptr, say_priority_refused},
    {Step::flag_set, Topic::flags, Detail::bookkeeping, set_flags,
     [](const Moment& m) {
       return fmt::format("{} gains {}, the bit that says it {}. ev_flags is now {}.", m.name(),
                          flags_text(m.record.index), claim_of(m.record.index),
                          hex_text(m.event().ev_flags));
     }},
    {Step::flag_cleared, Topic::flags, Detail::bookkeeping, set_flags,
     [](const Moment& m) {
       return fmt::format("{} loses {}, the bit that says it {}. ev_flags is now {}.", m.name(),
                          flags_text(m.record.index), claim_of(m.record.index),
                          hex_text(m.event().ev_flags));
     }},
    {Step::deadline_set, Topic::heap, Detail::bookkeeping,
     [](const Change& c) { c.event.ev_timeout = time_in(c.record); }, say_deadline},
    {Step::result_set, Topic::queues, Detail::bookkeeping, set_result,
     [](const Moment& m) {
       return fmt::format(
           "ev_res of {} becomes {}. That is how its callback will learn what happened.", m.name(),
           conditions_in(m.record));
     }},
    {Step::result_merged, Topic::queues, Detail::key, set_result,
     [](const Moment& m) {
       return fmt::format(
           "{} is already queued, so {} is only merged into ev_res, now {}. It is not queued "
           "twice.",
           m.name(), conditions_text(m.record.index), conditions_in(m.record));
     }},
    {Step::ncalls_set, Topic::queues, Detail::bookkeeping,
     [](const Change& c) { c.event.ev_ncalls = c.record.value; },
     [](const Moment& m) {
       return fmt::format(
           "ev_ncalls of {} becomes {}: the number of times its callback is to be called.",
           m.name(), m.record.value);
     }},
    {Step::countdown_started, Topic::queues, Detail::bookkeeping, start_countdown,
     [](const Moment& m) {
       return fmt::format(
           "The loop copies ev_ncalls ({}) to a local countdown and points ev_pncalls at it, "
           "so that deleting {} can stop the calls.",
           m.record.value, m.name());
     }},
    {Step::countdown_ticked, Topic::queues, Detail::bookkeeping,
     [](const Change& c) { c.event.ev_ncalls = c.event.countdown = c.record.value; }, say_tick},
    {Step::countdown_zeroed, Topic::queues, Detail::key,
     [](const Change& c) { c.event.countdown = 0; },
     [](const Moment& m) {
       return fmt::format(
           "The loop's countdown is zeroed{}, so {} loses the {} that it was "
           "still owed.",
           m.record.index == 0 ? " through ev_pncalls" : "", m.name(),
           count_text(m.record.value, "call"));
     }},
    {Step::pncalls_cleared, Topic::queues, Detail::bookkeeping,
     [](const Change& c) { c.event.ev_pncalls = false; },
     [](const Moment& m) {
       return fmt::format(
           "ev_pncalls of {} is set to null, so that it cannot outlive the loop's local "
           "countdown.",
           m.name());
     }},
});

}  // namespace

MeaningTable event_meanings() {
  return events_table;
}

}  // namespace loopscope
