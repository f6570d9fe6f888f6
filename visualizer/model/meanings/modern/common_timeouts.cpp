// Lists of timers that have one duration.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

constexpr int max_lists = 256;

CommonTimeoutList& list_in(const Change& c) {
  return entry_at(c.base.modern.common_timeouts, c.record.index, max_lists);
}

void make_list(const Change& c) {
  list_in(c) = {.duration = time_in(c.record), .timeout_event = c.record.event()};
}

std::string say_made(const Moment& m) {
  return fmt::format(
      "Common-timeout list {} is made for timers of {}. The program gets that duration back with a "
      "tag in tv_usec: {:#x}.",
      m.record.index, time_text(time_in(m.record)), tagged_usec(m.record.index, time_in(m.record)));
}

// The record gives its place as the number of events behind it.
void join_common_list(const Change& c) {
  EventList& events = list_in(c).events;
  EventId before = events.last;
  for (auto behind = std::min<std::int64_t>(c.record.value, events.size); behind > 0; --behind) {
    before = c.state.event(before).link(Chain::common).previous;
  }
  c.state.insert_after(events, Chain::common, before, c.record.event());
  c.event.modern.common_list =
      c.record.index >= 0 && c.record.index < max_lists ? c.record.index : -1;
}

std::string say_joined_common_list(const Moment& m) {
  if (m.record.value == 0)
    return fmt::format(
        "{} joins the tail of common list {}, due at {}. No event there is due later, so nothing "
        "has to be sorted.",
        m.name(), m.record.index, at_text(m, m.event().ev_timeout));
  return fmt::format(
      "{} joins common list {}, due at {}. Searching from the tail, it goes ahead of {} due later.",
      m.name(), m.record.index, at_text(m, m.event().ev_timeout),
      count_text(m.record.value, "event"));
}

void leave_common_list(const Change& c) {
  c.state.remove(list_in(c).events, Chain::common, c.record.event());
  c.event.modern.common_list = -1;
}

std::string say_due(const Moment& m) {
  return fmt::format(
      "It is now {}, and {} at the head of common list {} was due at {}. So it is taken off and "
      "activated.",
      at_text(m, time_in(m.record)), m.name(), m.record.index, at_text(m, m.event().ev_timeout));
}

std::string say_not_due(const Moment& m) {
  return fmt::format(
      "{} at the head of common list {} is not due until {}, so the list's internal timer is set "
      "for then.",
      m.name(), m.record.index, at_text(m, m.event().ev_timeout));
}

constexpr auto common_timeouts_table = std::to_array<Meaning>({
    {Step::common_list_made, Topic::common_timeouts, Detail::key, make_list, say_made},
    {Step::common_list_reused, Topic::common_timeouts, Detail::setup, nullptr,
     says<"Common-timeout list {index} is already for {duration}, so the program gets the same "
          "tagged duration again.">},
    {Step::common_joined, Topic::common_timeouts, Detail::key, join_common_list,
     say_joined_common_list},
    {Step::common_left, Topic::common_timeouts, Detail::key, leave_common_list,
     says<"{event} leaves common list {index}. That only joins its neighbours: the heap is not "
          "touched.">,
     is_tidying},
    {Step::common_due, Topic::common_timeouts, Detail::key, nullptr, say_due},
    {Step::common_not_due, Topic::common_timeouts, Detail::key, nullptr, say_not_due},
    {Step::common_list_empty, Topic::common_timeouts, Detail::bookkeeping, nullptr,
     says<"Common list {index} is empty, so its internal timer stays out of the heap until an "
          "event joins it.">},
});

}  // namespace

MeaningTable common_timeout_meanings() {
  return common_timeouts_table;
}

}  // namespace loopscope::modern
