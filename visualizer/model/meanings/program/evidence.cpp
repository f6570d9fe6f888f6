// What the probe notices that may be a mistake. Whether it is one is for diagnosis/ to say.
#include <fmt/format.h>

#include "model/meanings/program/program.h"

namespace loopscope {
namespace {

std::string say_closed(const Moment& m) {
  return fmt::format(
      "The program closes descriptor {} while an event watches it. Nothing tells the base, so "
      "that event stays added.",
      m.record.index);
}

std::string say_nothing_written(const Moment& m) {
  return fmt::format("Nothing was written to descriptor {} since it was last found writable.",
                     m.record.index);
}

std::string say_still_at_end(const Moment& m) {
  return fmt::format(
      "Descriptor {} is readable again, yet it holds no data: it is at end of file, and stays so.",
      m.record.index);
}

std::string say_memory_lost(const Moment& m) {
  if (static_cast<Loss>(m.record.index) == Loss::overwritten) {
    return fmt::format("The memory of {} has been written over since it was added.", m.name());
  }
  return fmt::format("{} is a local variable, and the function that added it has returned.",
                     m.name());
}

std::string say_child_used_base(const Moment& m) {
  return fmt::format("A forked child {} in its copy of this base, without event_reinit.",
                     m.record.value < 0
                         ? "has run the loop"
                         : fmt::format("has changed how descriptor {} is watched", m.record.index));
}

std::string say_slow(const Moment& m) {
  return fmt::format(
      "This callback has been {} for a tenth of a second or more of real time.",
      static_cast<Slowness>(m.record.index) == Slowness::blocked ? "blocked" : "computing");
}

std::string say_asked_in_vain(const Moment& m) {
  return fmt::format("The program has asked {} for more {} times in a row, and it has not changed.",
                     m.name(), m.record.value);
}

constexpr auto evidence_table = std::to_array<Meaning>({
    {Step::watched_closed, Topic::descriptors, Detail::bookkeeping, nullptr, say_closed},
    {Step::nothing_written, Topic::descriptors, Detail::bookkeeping, nullptr, say_nothing_written},
    {Step::still_at_end, Topic::descriptors, Detail::bookkeeping, nullptr, say_still_at_end},
    {Step::memory_lost, Topic::flags, Detail::bookkeeping, nullptr, say_memory_lost},
    {Step::child_used_base, Topic::descriptors, Detail::bookkeeping, nullptr, say_child_used_base},
    {Step::asked_in_vain, Topic::buffers, Detail::bookkeeping, nullptr, say_asked_in_vain},
    {Step::callback_was_slow, Topic::loop, Detail::bookkeeping, nullptr, say_slow},
});

}  // namespace

MeaningTable evidence_meanings() {
  return evidence_table;
}

}  // namespace loopscope
