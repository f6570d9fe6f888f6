// Borrowing signals from the process, and giving them back.
#include "model/meanings/shared/phrases.h"
#include "model/meanings/shared/topics.h"

namespace loopscope {
namespace {

void restore(const Change& c) {
  SignalState& signal = signal_in(c);
  signal.saved_in_sh_old = false;
  signal.handler_installed = c.record.value != 0;
}

std::string say_restored(const Moment& m) {
  if (m.record.value != 0)
    return fmt::format(
        "sigaction fails to put back what sh_old had saved for {}, so the library's "
        "handler stays.",
        signal_text(m.record.index));
  return fmt::format(
      "sigaction puts back what sh_old had saved for {}. The signal again does what it "
      "did before this base took it.",
      signal_text(m.record.index));
}

constexpr auto dispositions_table = std::to_array<Meaning>({
    {Step::sh_old_grown, Topic::signals, Detail::setup,
     [](const Change& c) { c.base.sig.sh_old_max = static_cast<int>(c.record.value); },
     [](const Moment& m) {
       return fmt::format(
           "sh_old is indexed by signal number, so it grows to {} entries to have one for {}.",
           m.record.value, signal_text(m.record.index));
     }},
    {Step::sh_old_freed, Topic::signals, Detail::setup,
     [](const Change& c) { c.base.sig.sh_old_max = 0; },
     [](const Moment&) {
       return std::string(
           "Every saved disposition has been put back, so sh_old itself is released.");
     }},
    {Step::handler_installed, Topic::signals, Detail::key,
     [](const Change& c) { signal_in(c).handler_installed = true; },
     [](const Moment& m) {
       return fmt::format(
           "sigaction installs the library's handler for {}. That is what the kernel will "
           "run, not the program's callback.",
           signal_text(m.record.index));
     }},
    {Step::handler_refused, Topic::signals, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("No handler can be installed for {}: {}. So the event cannot be added.",
                          signal_text(m.record.index), error_text(m));
     }},
    {Step::disposition_saved, Topic::signals, Detail::setup,
     [](const Change& c) { signal_in(c).saved_in_sh_old = true; },
     [](const Moment& m) {
       return fmt::format(
           "What {} did until now is saved in sh_old[{}], to be put back when its last event "
           "is deleted.",
           signal_text(m.record.index), m.record.index);
     }},
    {Step::handler_restored, Topic::signals, Detail::key, restore, say_restored},
});

}  // namespace

MeaningTable disposition_meanings() {
  return dispositions_table;
}

}  // namespace loopscope
