// The decisions of event_add, event_del and event_base_once.
#include "model/meanings/classic/topics.h"
#include "model/meanings/shared/phrases.h"

namespace loopscope {
namespace {

std::string say_skipped(const Moment& m) {
  if ((m.event().ev_flags & flag::inserted) != 0)
    return fmt::format("{} is already INSERTED, so the back end need not be told about it again.",
                       m.name());
  return fmt::format(
      "{} is ACTIVE, so event_add does not register it, although it is not INSERTED. Its "
      "descriptor or signal goes unwatched.",
      m.name());
}

void mark_internal(const Change& c) {
  c.event.ev_flags = c.record.value;
  c.base.sig.ev_signal = c.record.event();
}

constexpr auto classic_events_table = std::to_array<Meaning>({
    {Step::add_abandoned, Topic::heap, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "There is no memory for a heap slot for {}. The slot is reserved first, so "
           "event_add can fail with nothing changed.",
           m.name());
     }},
    {Step::registration_skipped, Topic::descriptors, Detail::key, nullptr, say_skipped},
    {Step::old_deadline_kept, Topic::heap, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} is added without a timeout. That does not cancel the one it has: it is still "
           "due at {}.",
           m.name(), at_text(m, m.event().ev_timeout));
     }},
    {Step::old_deadline_dropped, Topic::heap, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} already has a deadline, {}. An event has only one, so the old must go before "
           "the new is set.",
           m.name(), at_text(m, m.event().ev_timeout));
     }},
    {Step::timeout_call_dropped, Topic::queues, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} is queued to report a timeout. The new timeout replaces that one, so the "
           "queued call is cancelled.",
           m.name());
     }},
    {Step::nothing_to_delete, Topic::flags, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} is on no list, so event_del has nothing to unlink. Deleting an idle event is "
           "harmless.",
           m.name());
     }},
    {Step::eventqueue_joined, Topic::descriptors, Detail::bookkeeping,
     [](const Change& c) { c.state.append(c.base.eventqueue, Chain::inserted, c.record.event()); },
     [](const Moment& m) {
       return fmt::format(
           "{} joins eventqueue, the list of all events that are registered for a descriptor "
           "or a signal.",
           m.name());
     }},
    {Step::eventqueue_left, Topic::descriptors, Detail::bookkeeping,
     [](const Change& c) { c.state.remove(c.base.eventqueue, Chain::inserted, c.record.event()); },
     [](const Moment& m) {
       return fmt::format("{} leaves eventqueue, as its registration is coming to an end.",
                          m.name());
     }},
    {Step::priority_clamped, Topic::queues, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} has priority {}, for which this base has no queue. It gets the nearest, {}; "
           "libevent would overrun its array.",
           m.name(), m.record.value, m.record.index);
     }},
    {Step::marked_internal, Topic::signals, Detail::setup, mark_internal,
     [](const Moment& m) {
       return fmt::format(
           "{} is marked INTERNAL. It will not count in event_count, so it cannot keep the "
           "loop running by itself.",
           m.name());
     }},
    {Step::once_allocated, Topic::flags, Detail::setup, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} lives in a record that the library has allocated, and will free after its one "
           "call.",
           m.name());
     }},
    {Step::once_rejected, Topic::flags, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "A once-event can wait for a timeout or a descriptor, but not for {}. The call "
           "fails.",
           conditions_in(m.record));
     }},
});

}  // namespace

MeaningTable classic_event_meanings() {
  return classic_events_table;
}

}  // namespace loopscope
