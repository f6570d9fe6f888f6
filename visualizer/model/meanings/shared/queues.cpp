// The two counts, the active queues and the callbacks.
#include "model/meanings/objects.h"
#include "model/meanings/shared/phrases.h"
#include "model/meanings/shared/topics.h"
#include "trace/bits.h"

namespace loopscope {
namespace {

void count_events(const Change& c) {
  c.base.event_count = static_cast<int>(c.record.value);
}
void count_active(const Change& c) {
  c.base.event_count_active = static_cast<int>(c.record.value);
}

EventList& queue_in(const Change& c) {
  return entry_at(c.base.activequeues, c.record.index, std::ssize(c.base.activequeues));
}

std::string why_activated(const Moment& m) {
  switch (cause_of(m)) {
    case Cause::expiry: return ", because its deadline has come";
    case Cause::readiness: return fmt::format(", because descriptor {} is ready", m.event().ev_fd);
    case Cause::signal:
      if (m.base().sig.read_more)
        return fmt::format(", because the pipe held the number of {}",
                           signal_text(m.event().ev_fd));
      return fmt::format(", because {} arrived", signal_text(m.event().ev_fd));
    case Cause::activation: return ", because event_active was called";
    default: return "";
  }
}

std::string say_deactivated(const Moment& m) {
  switch (cause_of(m)) {
    case Cause::dispatch:
      return fmt::format("{} leaves the head of active queue {}: its turn has come.", m.name(),
                         m.record.index);
    case Cause::expiry:
      return fmt::format(
          "{} is also due, and expiry deletes it first. So it leaves active queue {}, and {} "
          "is forgotten.",
          m.name(), m.record.index, conditions_text(m.event().ev_res));
    case Cause::signal:
      return fmt::format(
          "{} is deleted before it is activated afresh, so it leaves active queue {} for a "
          "moment.",
          m.name(), m.record.index);
    case Cause::adding:
      return fmt::format(
          "{} leaves active queue {} uncalled, because it is getting a new deadline.", m.name(),
          m.record.index);
    case Cause::deletion:
      return fmt::format(
          "{} is deleted, so it leaves active queue {}. The call that it was owed will never "
          "be made.",
          m.name(), m.record.index);
    case Cause::freeing:
      return fmt::format("{} leaves active queue {}, because the base is being freed.", m.name(),
                         m.record.index);
    default: return fmt::format("{} is taken off active queue {}.", m.name(), m.record.index);
  }
}

void choose_queue(const Change& c) {
  c.base.loop.phase = Phase::callbacks;
  c.base.loop.serving = c.record.index;
}

bool is_only_queue(const Trace&, const Record& record) {
  return record.value <= 1;
}

std::string say_queue_chosen(const Moment& m) {
  const auto& queues = m.base().activequeues;
  if (queues.size() <= 1)
    return std::string(
        "Something is active, so the loop starts on its one queue, oldest event first.");
  std::int64_t waiting = 0;
  for (std::int64_t i = 0; i < std::ssize(queues); ++i)
    waiting += i > m.record.index ? queues[i].size : 0;
  if (waiting == 0)
    return fmt::format(
        "The loop looks for work from queue 0 onwards, and finds it in queue {}. It serves "
        "that one, oldest event first.",
        m.record.index);
  return fmt::format(
      "The loop serves queue {}, the most urgent that it finds with work. {} must wait.",
      m.record.index, count_text(waiting, "less urgent event"));
}

// A once-event's wrapper and the function inside it are one call, and so are the library's function
// for a bufferevent and the callbacks that it makes.
void enter_callback(const Change& c) {
  std::vector<RunningCallback>& calls = c.state.threads[index_of(c.record.thread)].callbacks;
  const bool of_library = c.record.kind == Step::library_callback;
  const EventId outer = calls.empty() ? EventId::none : calls.back().event;
  const EventId event = c.record.subject.object() == ObjectId::none ? c.record.event() : outer;
  const bool by_loop = of_library || !buffers::is_about_object(c.trace, c.record);
  if (by_loop && (calls.empty() || outer != event)) ++c.base.loop.called;
  calls.push_back({event, c.state.step(), of_library});
}

void leave_callback(const Change& c) {
  std::vector<RunningCallback>& calls = c.state.threads[index_of(c.record.thread)].callbacks;
  if (!calls.empty()) calls.pop_back();
}

// The library's function that had called it is left too.
void abandon_callback(const Change& c) {
  leave_callback(c);
  const std::vector<RunningCallback>& calls = c.state.threads[index_of(c.record.thread)].callbacks;
  if (!calls.empty() && calls.back().of_library) leave_callback(c);
}

std::string say_callback_abandoned(const Moment& m) {
  return fmt::format("The callback of {} does not return: {}.", m.name(), departure_text(m.record));
}

std::string say_callback(const Moment& m) {
  if (buffers::is_about_object(m.trace, m.record)) return buffers::say_call(m);
  if (m.record.index == condition::finalize) {
    return fmt::format(
        "The finalizer of {} is called. Its callback is over, and will not run again.", m.name());
  }
  return fmt::format(
      "The callback of {} is called with {}. Until it returns, this loop can serve "
      "nothing else.",
      m.name(), m.record.index == 0 ? "no condition" : conditions_text(m.record.index));
}

constexpr auto queues_table = std::to_array<Meaning>({
    {Step::event_count_raised, Topic::base, Detail::bookkeeping, count_events,
     [](const Moment& m) {
       return fmt::format(
           "event_count rises to {} for {}. It counts places on lists, not events, and keeps "
           "the loop running.",
           m.record.value, m.name());
     }},
    {Step::event_count_lowered, Topic::base, Detail::bookkeeping, count_events,
     [](const Moment& m) {
       return fmt::format("event_count falls to {}, as {} gives up a place on one list.",
                          m.record.value, m.name());
     }},
    {Step::active_count_raised, Topic::queues, Detail::bookkeeping, count_active,
     [](const Moment& m) {
       return fmt::format(
           "event_count_active rises to {} for {}. While it is above zero, the loop will not "
           "go to sleep.",
           m.record.value, m.name());
     }},
    {Step::active_count_lowered, Topic::queues, Detail::bookkeeping, count_active,
     [](const Moment& m) {
       return fmt::format("event_count_active falls to {}, as {} is leaving its queue.",
                          m.record.value, m.name());
     }},
    {Step::activated, Topic::queues, Detail::key,
     [](const Change& c) {
       c.event.ev_base = c.record.base;  // a deferred callback has none until it is queued
       c.state.append(queue_in(c), Chain::active, c.record.event());
     },
     [](const Moment& m) {
       return fmt::format(
           "{} joins the tail of active queue {}{}. It is not called yet: it waits for its "
           "turn.",
           m.name(), m.record.index, why_activated(m));
     }},
    {Step::deactivated, Topic::queues, Detail::key,
     [](const Change& c) { c.state.remove(queue_in(c), Chain::active, c.record.event()); },
     say_deactivated, is_tidying},
    {Step::queue_chosen, Topic::queues, Detail::key, choose_queue, say_queue_chosen, is_only_queue},
    {Step::queue_emptied, Topic::queues, Detail::bookkeeping,
     [](const Change& c) { c.base.loop.serving = -1; },
     [](const Moment& m) {
       return fmt::format("Active queue {} is empty, so the loop has finished serving it.",
                          m.record.index);
     }},
    {Step::callback, Topic::program, Detail::key, enter_callback, say_callback},
    {Step::callback_returned, Topic::program, Detail::key, leave_callback,
     [](const Moment& m) {
       if (buffers::is_about_object(m.trace, m.record))
         return m.trace.subject(m.record).callback + " returns, and the library has control again.";
       return fmt::format("The callback of {} returns, and the library has control again.",
                          m.name());
     }},
    {Step::callback_abandoned, Topic::program, Detail::key, abandon_callback,
     say_callback_abandoned},
    {Step::library_callback, Topic::queues, Detail::bookkeeping, enter_callback,
     [](const Moment& m) {
       if (buffers::is_about_object(m.trace, m.record)) return buffers::say_call(m);
       return fmt::format(
           "It is the turn of {}, with {}. The function that the loop calls is the library's own.",
           m.name(), conditions_text(m.record.index));
     }},
    {Step::library_callback_returned, Topic::queues, Detail::bookkeeping, leave_callback,
     [](const Moment& m) {
       return fmt::format("The library's own function for {} returns.", m.name());
     }},
});

}  // namespace

MeaningTable queue_meanings() {
  return queues_table;
}

}  // namespace loopscope
