#include "explain/comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/words.h"

namespace loopscope {
namespace {

// Both engines round a wait up to whole milliseconds, so less than that is no difference.
constexpr Micros same_time{1000};

bool same_call(const Trace& one, const Record& in_one, const Trace& other, const Record& in_other) {
  const bool timed = one.clock == Clock::virtual_time;
  return one.subject(in_one).name == other.subject(in_other).name &&
         in_one.index == in_other.index &&
         (!timed || std::chrono::abs(in_one.time() - in_other.time()) < same_time);
}

}  // namespace

Comparison::Comparison(const Trace& classic, const Trace& modern) : traces_{&classic, &modern} {
  for (std::size_t side = 0; side < 2; ++side) {
    const std::vector<Record>& records = traces_[side]->records;
    for (StepIndex step = 0; step < records.size(); ++step) {
      if (records[step].kind == Step::callback) callbacks_[side].push_back(step);
    }
  }
  const auto [left, right] =
      std::ranges::mismatch(callbacks_[0], callbacks_[1], [&](StepIndex one, StepIndex other) {
        return same_call(classic, classic.records[one], modern, modern.records[other]);
      });
  // A run that was cut off at the limit might have gone on to agree.
  const auto cut_off = [&](std::size_t side, auto position) {
    const std::optional<Ending>& ending = traces_[side]->ending;
    return position == callbacks_[side].end() && ending && ending->kind == Ending::Kind::step_limit;
  };
  const bool both_ended = left == callbacks_[0].end() && right == callbacks_[1].end();
  if (!both_ended && !cut_off(0, left) && !cut_off(1, right))
    first_difference_ = left - callbacks_[0].begin();
}

std::string Comparison::callback_text(std::size_t side, std::size_t callback) const {
  if (callback >= callbacks_[side].size()) return "makes no more calls";
  const Record& record = traces_[side]->records[callbacks_[side][callback]];
  return fmt::format("calls {} with {} at {}", traces_[side]->subject(record).name,
                     conditions_text(record.index), time_text(record.time()));
}

std::string Comparison::verdict() const {
  if (!first_difference_) {
    const auto count = std::min(std::ssize(callbacks_[0]), std::ssize(callbacks_[1]));
    return fmt::format("No difference in {}: the same events, told the same, in the same order.",
                       count_text(count, "callback"));
  }
  return fmt::format("Callback {} differs: 1.4 {}, and 2.1 {}.", *first_difference_ + 1,
                     callback_text(0, *first_difference_), callback_text(1, *first_difference_));
}

StepPair Comparison::meeting(std::size_t callback) const {
  const auto step_of = [&](std::size_t side) {
    return callback < callbacks_[side].size() ? callbacks_[side][callback]
                                              : traces_[side]->records.size() - 1;
  };
  return {step_of(0), step_of(1)};
}

std::vector<StepPair> Comparison::itinerary(Folding folding) const {
  std::vector<StepPair> positions{{0, 0}};
  for (std::size_t callback = 0; callback <= std::max(callbacks_[0].size(), callbacks_[1].size());
       ++callback) {
    const StepPair goal = meeting(callback);
    for (StepPair at = positions.back(); at != goal; positions.push_back(at)) {
      for (std::size_t side = 0; side < 2; ++side) {
        while (at[side] < goal[side] &&
               folding.hides(*traces_[side], traces_[side]->records[++at[side]])) {
        }
      }
    }
  }
  return positions;
}

}  // namespace loopscope
