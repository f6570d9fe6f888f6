// A descriptor's two slots, and poll's array.
#include "model/meanings/classic/topics.h"
#include "model/meanings/shared/phrases.h"

namespace loopscope {
namespace {

EventId& slot_in(const Change& c) {
  DescriptorState& descriptor = descriptor_in(c);
  return c.record.value == condition::read ? descriptor.reader : descriptor.writer;
}

std::string_view role_text(const Moment& m) {
  return m.record.value == condition::read ? "reader" : "writer";
}

constexpr auto classic_descriptors_table = std::to_array<Meaning>({
    {Step::slot_filled, Topic::descriptors, Detail::bookkeeping,
     [](const Change& c) { slot_in(c) = c.record.event(); },
     [](const Moment& m) {
       return fmt::format(
           "{} takes the {} slot of descriptor {}. That is how the loop will get from the "
           "descriptor to the event.",
           m.name(), role_text(m), m.record.index);
     }},
    {Step::slot_emptied, Topic::descriptors, Detail::bookkeeping,
     [](const Change& c) { slot_in(c) = EventId::none; },
     [](const Moment& m) {
       return fmt::format(
           "The {} slot of descriptor {} is emptied, so the descriptor no longer leads to {} "
           "that way.",
           role_text(m), m.record.index, m.name());
     }},
    {Step::slot_evicted, Topic::descriptors, Detail::key,
     [](const Change& c) { slot_in(c) = EventId::none; },
     [](const Moment& m) {
       return fmt::format(
           "Descriptor {} has only one {} slot, so the newcomer evicts {}. It still looks "
           "pending, but will hear no more from there.",
           m.record.index, role_text(m), m.name());
     }},
    {Step::descriptor_invalid, Topic::descriptors, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "poll says that descriptor {} is not open. 1.4 ignores that, so every wait ends at "
           "once and the loop spins.",
           m.record.index);
     }},
    {Step::pollfd_appended, Topic::descriptors, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format("Descriptor {} is new to poll's array, so it gets entry {}, at the end.",
                          m.record.index, m.record.value);
     }},
    {Step::pollfd_removed, Topic::descriptors, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "Nothing is wanted of descriptor {} any more, so entry {} of poll's array is given "
           "up.",
           m.record.index, m.record.value);
     }},
    {Step::pollfd_moved, Topic::descriptors, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "poll's array must have no gaps, so its last entry, for descriptor {}, moves to "
           "position {}.",
           m.record.index, m.record.value);
     }},
});

}  // namespace

MeaningTable classic_descriptor_meanings() {
  return classic_descriptors_table;
}

}  // namespace loopscope
