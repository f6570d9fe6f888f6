#include "model/meanings/shared/phrases.h"

#include <algorithm>

namespace loopscope {

bool is_tidying(const Trace& trace, const Record& record) {
  const Cause cause = cause_of(trace, record);
  return cause == Cause::expiry || cause == Cause::signal || cause == Cause::dispatch ||
         cause == Cause::freeing;
}

Micros time_in(const Record& record) {
  constexpr std::int64_t most = std::int64_t{1} << 60;
  return Micros{std::clamp(record.value, -most, most)};
}

std::string at_text(const Moment& moment, Micros reading) {
  return time_text(moment.base().since_start(reading));
}

std::string timer_text(const Moment& moment, EventId id) {
  return fmt::format("{} ({})", moment.name(id),
                     at_text(moment, moment.state.event(id).ev_timeout));
}

std::string conditions_in(const Record& record) {
  return conditions_text(static_cast<int>(record.value));
}

std::string_view method_in(const Record& record) {
  return method_text(static_cast<Method>(record.value));
}

std::string_view departure_text(const Record& record) {
  switch (static_cast<Departure>(record.index)) {
    case Departure::exception: return "an exception leaves it";
    case Departure::jump: return "longjmp has left it";
    default: return "its thread is ending";
  }
}

std::string_view directions_text(std::int64_t conditions) {
  switch (conditions & (condition::read | condition::write)) {
    case condition::read: return "reading";
    case condition::write: return "writing";
    case 0: return (conditions & condition::closed) != 0 ? "closing" : "nothing";
    default: return "reading and writing";
  }
}

DescriptorState& descriptor_in(const Change& change) {
  return entry_at(change.base.descriptors, change.record.index);
}

// No signal has the number 0, so that entry takes those which no reactor could report.
SignalState& signal_in(const Change& change) {
  const int number = change.record.index;
  return change.base.sig.signals[number > 0 && number < signal_count ? number : 0];
}

const SignalState& signal_in(const Moment& moment) {
  static const SignalState unwatched;
  const auto& signals = moment.base().sig.signals;
  const auto found = signals.find(moment.record.index);
  return found == signals.end() ? unwatched : found->second;
}

}  // namespace loopscope
