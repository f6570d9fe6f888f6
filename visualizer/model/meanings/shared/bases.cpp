// Making and freeing a base, and its clock.
#include <algorithm>

#include "model/meanings/shared/phrases.h"
#include "model/meanings/shared/topics.h"

namespace loopscope {
namespace {

void free_base(const Change& c) {
  if (const EventId own = c.base.sig.ev_signal; own != EventId::none) {
    c.state.events.to_change(index_of(own)).life = Life::freed;
  }
  c.base.life = Life::freed;
}

// The kernel's registrations go with the back end.
void release_backend(const Change& c) {
  c.base.descriptors.clear();
}

void set_priorities(const Change& c) {
  c.base.activequeues.assign(std::clamp<std::int64_t>(c.record.value, 0, 1 << 16), {});
}

std::string say_priorities(const Moment& m) {
  if (m.record.value == 1)
    return std::string("The base gets one active queue, so all its events have the same priority.");
  return fmt::format(
      "The base gets {} active queues, one for each priority. Queue 0 is the most "
      "urgent.",
      m.record.value);
}

std::string say_priorities_refused(const Moment& m) {
  if (m.base().event_count_active > 0) {
    return fmt::format(
        "The active queues cannot be replaced, for {} would be lost with them, so the "
        "call fails.",
        count_text(m.base().event_count_active, "event"));
  }
  return fmt::format("A base cannot have {} priorities, so the call fails.", m.record.value);
}

// Bases share a clock. One that starts on a whole second of real time is the program's own fake,
// which stood still until now.
Micros origin_for(const Change& c) {
  for (const BaseState& other : c.state.bases) {
    if (other.now) return other.clock_origin;
  }
  const Micros reading = time_in(c.record);
  const bool fake = c.trace.clock == Clock::real && reading % std::chrono::seconds{1} == Micros{0};
  return fake ? reading : reading - c.record.time();
}

void note_time(const Change& c) {
  if (!c.base.now) c.base.clock_origin = origin_for(c);
  c.base.now = time_in(c.record);
}

void cache_time(const Change& c) {
  note_time(c);
  c.base.tv_cache = c.base.now;
  if (c.base.loop.phase == Phase::wait) c.base.loop.phase = Phase::timeouts;
}

constexpr auto bases_table = std::to_array<Meaning>({
    {Step::base_new, Topic::base, Detail::key, [](const Change& c) { c.base.life = Life::alive; },
     [](const Moment& m) {
       return fmt::format(
           "The {} engine makes a new event_base. It is the reactor: it will hold the timers, the "
           "queues and all that the loop waits for.",
           engine_text(m.trace.engine));
     }},
    {Step::backend_skipped, Topic::base, Detail::setup, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} is switched off, so the base passes it over and tries the next back end.",
           method_in(m.record));
     }},
    {Step::backend_failed, Topic::base, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The {} back end could not start, so this base cannot use it.",
                          method_in(m.record));
     }},
    {Step::backend_chosen, Topic::base, Detail::setup,
     [](const Change& c) { c.base.method = static_cast<Method>(c.record.value); },
     [](const Moment& m) {
       return fmt::format(
           "The base will wait with {}, the best back end that is allowed and works.",
           method_in(m.record));
     }},
    {Step::backend_released, Topic::base, Detail::setup, release_backend,
     [](const Moment& m) {
       return fmt::format(
           "The {} back end is released, and with it all that it knew about descriptors.",
           method_text(m.base().method));
     }},
    {Step::priorities_set, Topic::queues, Detail::setup, set_priorities, say_priorities},
    {Step::priorities_refused, Topic::queues, Detail::key, nullptr, say_priorities_refused},
    {Step::current_base_set, Topic::base, Detail::setup,
     [](const Change& c) { c.state.current_base = c.record.base; },
     [](const Moment&) {
       return std::string(
           "This base becomes current_base, which event_set and the other functions without a "
           "base argument use.");
     }},
    {Step::current_base_cleared, Topic::base, Detail::setup,
     [](const Change& c) { c.state.current_base = BaseId::none; },
     [](const Moment&) {
       return std::string(
           "current_base is cleared, so that it does not point at a base that is gone.");
     }},
    {Step::base_free_begins, Topic::base, Detail::setup, nullptr,
     [](const Moment&) {
       return std::string(
           "The base is to be freed. First every event still on its lists is deleted, without "
           "a callback.");
     }},
    {Step::base_freed, Topic::base, Detail::setup, free_base,
     [](const Moment&) {
       return std::string(
           "The base's memory is released. The program's own events are not: they belong to "
           "the program.");
     }},
    {Step::reinit_begins, Topic::base, Detail::key, nullptr,
     [](const Moment&) {
       return std::string(
           "event_reinit starts the back end afresh, so that a forked child stops sharing "
           "kernel objects with its parent.");
     }},
    {Step::allocation_failed, Topic::base, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The engine asks for {} of memory and does not get it.",
                          count_text(m.record.value, "byte"));
     }},
    {Step::warning_logged, Topic::base, Detail::bookkeeping, nullptr,
     [](const Moment&) {
       return std::string(
           "The library logs a warning: to stderr, unless the program has set a log callback.");
     }},
    {Step::fatal_error, Topic::base, Detail::key, nullptr,
     [](const Moment&) {
       return std::string(
           "The library has met an error that it cannot recover from. It has logged the "
           "reason, and ends the process.");
     }},
    {Step::clock_read, Topic::loop, Detail::bookkeeping, note_time,
     [](const Moment& m) {
       return fmt::format("No time is cached, so the clock is read: {}.",
                          at_text(m, time_in(m.record)));
     }},
    {Step::cached_time_used, Topic::loop, Detail::bookkeeping, note_time,
     [](const Moment& m) {
       return fmt::format(
           "gettime answers {} from tv_cache without reading the clock, however much time has "
           "passed since.",
           at_text(m, time_in(m.record)));
     }},
    {Step::time_cached, Topic::loop, Detail::bookkeeping, cache_time,
     [](const Moment& m) {
       return fmt::format(
           "The clock reads {}. That goes into tv_cache, and counts as “now” until the cache "
           "is refreshed or cleared.",
           at_text(m, time_in(m.record)));
     }},
    {Step::time_cache_cleared, Topic::loop, Detail::bookkeeping,
     [](const Change& c) { c.base.tv_cache.reset(); },
     [](const Moment&) {
       return std::string(
           "tv_cache is cleared, so that the next question about the time goes to the clock "
           "and gets no stale answer.");
     }},
});

}  // namespace

MeaningTable base_meanings() {
  return bases_table;
}

}  // namespace loopscope
