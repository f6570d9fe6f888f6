#include "course/exercise/mismatch.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/replay/replay.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// Looks at the stretch of a run that one check is about.
class MismatchFinder {
 public:
  MismatchFinder(const Expectation& check, const Trace& trace)
      : check_(check), trace_(trace), replay_(trace), last_(trace.records.size() - 1) {}

  std::optional<Mismatch> find_mismatch() {
    if (check_.after) {
      first_ = step_of(*check_.after);
      if (!first_ && check_.kind == Expectation::Kind::never) return std::nullopt;
      if (!first_) return overdue("The run does not get that far", *check_.after);
    }
    narrow();
    switch (check_.kind) {
      case Expectation::Kind::at: return examine_at();
      case Expectation::Kind::each: return examine_each();
      case Expectation::Kind::never: return examine_never();
      default: return examine_client();
    }
  }

 private:
  [[nodiscard]] std::optional<StepIndex> step_of(const Cue& cue) const {
    const std::optional<StepIndex> step = CueSearch(cue, first_).find(trace_);
    return step && *step <= last_ ? step : std::nullopt;
  }

  void narrow() {
    if (check_.before) last_ = step_of(*check_.before).value_or(last_);
    if (!check_.by || trace_.records[last_].time() <= *check_.by) return;
    while (last_ > first_.value_or(0) && trace_.records[last_].time() > *check_.by) --last_;
    timed_out_ = true;
  }

  std::string sentence_of(StepIndex step) {
    replay_.seek(step);
    return sentence(replay_.moment());
  }

  // The last step that the program took by itself: the wait in which it missed its moment.
  [[nodiscard]] StepIndex last_deed(StepIndex step) const {
    const auto is_passive = [](Step kind) {
      return kind == Step::outside_action || kind == Step::client_received ||
             kind == Step::client_saw_close || kind == Step::thread_ended ||
             kind == Step::program_ended;
    };
    while (step > 0 && is_passive(trace_.records[step].kind)) --step;
    return step;
  }

  // Something should have happened by the end of the stretch. Blames the last chance for it.
  Mismatch overdue(std::string_view lack, const Cue& cue) {
    if (timed_out_) {
      const StepIndex step = last_deed(last_);
      return {step, fmt::format("{} by {}. {}", lack, time_text(*check_.by), sentence_of(step))};
    }
    if (last_ + 1 < trace_.records.size()) {
      return {last_, fmt::format("{} before this step. {}", lack, sentence_of(last_))};
    }
    Mismatch mismatch{last_, fmt::format("{}. {}", lack, ending_text(*trace_.ending)), true};
    if (trace_.ending->kind == Ending::Kind::stopped) mismatch.step = last_deed(last_);
    for (StepIndex step = last_; step > 0 && trace_.ending->kind == Ending::Kind::exited; --step) {
      if (trace_.records[step].kind != Step::loop_returned) continue;
      mismatch = {step, fmt::format("{}, and here the loop returns.", lack), true};
      break;
    }
    for (const Cue::Leg& leg : cue.legs) {
      if (leg.pattern.event.empty() || !unknown_event(trace_, leg.pattern.event)) continue;
      mismatch.found +=
          fmt::format(" No event has the name or the callback {}.", leg.pattern.event);
    }
    return mismatch;
  }

  std::optional<Mismatch> compare(const Expectation::Value& value, StepIndex since,
                                  StepIndex step) {
    replay_.seek(step);
    const auto stretch =
        std::span(trace_.records).first(step + 1).subspan(std::min(since, step) + 1);
    const Reading actual = check_.fact->read({replay_.moment(), stretch});
    if (value.claim.holds(actual)) return std::nullopt;
    std::string fact = check_.fact->text;
    std::erase(fact, '`');
    return Mismatch{step, fmt::format("At this step \"{}\" is {}, and should be {}.", fact,
                                      actual.text.substr(0, 300), value.text)};
  }

  std::optional<Mismatch> examine_at() {
    const std::optional<StepIndex> step = step_of(check_.cue);
    if (!step) return overdue("That has not happened", check_.cue);
    return check_.fact ? compare(check_.values[0], first_.value_or(0), *step) : std::nullopt;
  }

  std::optional<Mismatch> examine_never() {
    const std::optional<StepIndex> step = step_of(check_.cue);
    return step ? std::optional(Mismatch{*step, sentence_of(*step)}) : std::nullopt;
  }

  std::optional<Mismatch> examine_each() {
    const std::size_t wanted = check_.values.size();
    std::size_t seen = 0;
    StepIndex since = first_.value_or(0);
    for (StepIndex step = since + 1; step <= last_; ++step) {
      if (!check_.cue.legs[0].pattern.matches(trace_, trace_.records[step])) continue;
      if (wanted > 1 && seen == wanted) {
        return Mismatch{step, fmt::format("This is once too often: {} were expected.",
                                          count_text(std::ssize(check_.values), "time"))};
      }
      if (auto mismatch = compare(check_.values[wanted > 1 ? seen : 0], since, step))
        return mismatch;
      since = step;
      ++seen;
    }
    if (seen >= wanted) return std::nullopt;
    return overdue(seen == 0 ? "That has not happened"
                             : fmt::format("That has happened only {} of {} times", seen, wanted),
                   check_.cue);
  }

  std::optional<Mismatch> examine_client() {
    std::string_view owed = check_.bytes;
    for (StepIndex step = first_.value_or(0); step <= last_; ++step) {
      const Record& record = trace_.records[step];
      if (record.kind != Step::client_received ||
          !same_ignoring_case(trace_.texts[static_cast<std::size_t>(record.index)],
                              check_.client)) {
        continue;
      }
      const std::string_view got = trace_.texts[static_cast<std::size_t>(record.value)];
      const auto [wrong, right] = std::ranges::mismatch(got, owed);
      owed = {right, owed.end()};
      if (wrong == got.end()) continue;
      return Mismatch{
          step, fmt::format("After {}, {} receives {} and should receive {}.",
                            count_text(std::ssize(check_.bytes) - std::ssize(owed), "right byte"),
                            check_.client, quoted_text({wrong, got.end()}, 24),
                            owed.empty() ? "no more" : quoted_text(owed, 24))};
    }
    if (owed.empty()) return std::nullopt;
    return overdue(fmt::format("{} has received only {} of {}", check_.client,
                               number_text(std::ssize(check_.bytes) - std::ssize(owed)),
                               count_text(std::ssize(check_.bytes), "byte")),
                   {});
  }

  const Expectation& check_;
  const Trace& trace_;
  Replay replay_;
  std::optional<StepIndex> first_;  // the stretch begins after this step
  StepIndex last_;
  bool timed_out_ = false;
};

}  // namespace

std::optional<Mismatch> first_mismatch(const Expectation& check, const Trace& trace) {
  return MismatchFinder(check, trace).find_mismatch();
}

}  // namespace loopscope
