// The evmap's descriptors, and what only 2.1's epoll back end has.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

// Stores the counts that the record carries, and gives the list.
EventList& recount(const Change& c) {
  EvmapEntry& entry = entry_at(c.base.modern.io, c.record.index);
  entry.nread = c.record.value;
  entry.nwrite = c.record.value >> 16;
  entry.nclose = c.record.value >> 32;
  return entry.events;
}

std::string counts_text(const Record& record) {
  const auto count = [&](int shift) { return record.value >> shift & 0xffff; };
  const std::string text = fmt::format("nread {}, nwrite {}", count(0), count(16));
  return count(32) == 0 ? text : fmt::format("{}, nclose {}", text, count(32));
}

std::string say_joined(const Moment& m) {
  return fmt::format(
      "{} goes to the head of descriptor {}'s list in the evmap, which now counts {}.", m.name(),
      m.record.index, counts_text(m.record));
}

std::string say_left(const Moment& m) {
  return fmt::format(
      "{} leaves descriptor {}'s list, which now counts {}. The back end is told only of a count "
      "that reaches 0.",
      m.name(), m.record.index, counts_text(m.record));
}

std::string say_passed_over(const Moment& m) {
  return fmt::format(
      "{} is on descriptor {}'s list too, but does not want {}, so it is passed over.", m.name(),
      m.record.index, conditions_in(m.record));
}

void note_change(const Change& c) {
  c.base.modern.changelist[c.record.index] = {
      .added = static_cast<std::uint8_t>(c.record.value),
      .removed = static_cast<std::uint8_t>(c.record.value >> 8)};
}

std::string say_change_noted(const Moment& m) {
  const int added = static_cast<std::uint8_t>(m.record.value);
  const int removed = static_cast<std::uint8_t>(m.record.value >> 8);
  if (added == 0 && removed == 0)
    return fill(
        "The changes noted for descriptor {index} cancel out, so the kernel will never hear of "
        "them.",
        m);
  return fmt::format(
      "Instead of a system call, the changelist notes for descriptor {}: add {}, remove {}.",
      m.record.index, conditions_text(added), conditions_text(removed));
}

std::string say_retried(const Moment& m) {
  if (m.record.value != 0)
    return fill(
        "The kernel does not know descriptor {index}: it was closed and opened again. So the "
        "modification is retried as an addition.",
        m);
  return fill(
      "The kernel already watches descriptor {index}, though the evmap thought not. So the "
      "addition is retried as a modification.",
      m);
}

constexpr auto modern_descriptors_table = std::to_array<Meaning>({
    {Step::evmap_io_joined, Topic::descriptors, Detail::key,
     [](const Change& c) {
       c.state.insert_after(recount(c), Chain::watchers, EventId::none, c.record.event());
     },
     say_joined},
    {Step::evmap_io_left, Topic::descriptors, Detail::key,
     [](const Change& c) { c.state.remove(recount(c), Chain::watchers, c.record.event()); },
     say_left, is_tidying},
    {Step::evmap_io_passed_over, Topic::descriptors, Detail::bookkeeping, nullptr, say_passed_over},
    {Step::change_noted, Topic::descriptors, Detail::key, note_change, say_change_noted},
    {Step::changelist_emptied, Topic::descriptors, Detail::bookkeeping,
     [](const Change& c) { c.base.modern.changelist.clear(); },
     [](const Moment& m) {
       return fmt::format(
           "The changelist is emptied. It had gathered the changes to {} since the last wait.",
           count_text(m.record.value, "descriptor"));
     }},
    {Step::epoll_ctl_retried, Topic::descriptors, Detail::key, nullptr, say_retried},
    {Step::timerfd_opened, Topic::descriptors, Detail::setup,
     [](const Change& c) { c.base.modern.timerfd = c.record.index; },
     says<"epoll_wait counts whole milliseconds. For precise timers the base opens a timerfd, "
          "descriptor {index}, and watches that.">},
    {Step::timerfd_armed, Topic::loop, Detail::key, nullptr,
     says<"The timerfd is set to become readable in {duration}. That will end the wait, so "
          "epoll_wait needs no limit of its own.">},
    {Step::timerfd_fired, Topic::descriptors, Detail::key, nullptr,
     says<"Descriptor {index} is the timerfd. It has no event: it only ended the wait, and the "
          "heap will tell what is due.">},
});

}  // namespace

MeaningTable descriptor_meanings() {
  return modern_descriptors_table;
}

}  // namespace loopscope::modern
