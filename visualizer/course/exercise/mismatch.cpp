#include "course/exercise/mismatch.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/exercise/conduct.h"
#include "model/replay/replay.h"
#include "model/world/queries.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// The loop rounds each wait up to a millisecond.
constexpr Micros timing_allowance{2000};

// Looks at the stretch of a run that one check is about.
class MismatchFinder {
 public:
  // `steps` are those of the check's subject in the whole run, unless that is a cue.
  MismatchFinder(const Expectation& check, const Trace& trace, StepList steps)
      : check_(check),
        trace_(trace),
        steps_(std::move(steps)),
        replay_(trace),
        last_(trace.records.size() - 1) {}

  Examination examine() {
    std::optional<Mismatch> mismatch = find_mismatch();
    return {std::move(mismatch), done_at_.value_or(last_)};
  }

 private:
  std::optional<Mismatch> find_mismatch() {
    if (check_.after) {
      first_ = step_of(*check_.after);
      if (!first_ && check_.kind == Expectation::Kind::never) return std::nullopt;
      if (!first_) return overdue("The run does not get that far", *check_.after);
    }
    narrow();
    gather_steps();
    switch (check_.kind) {
      case Expectation::Kind::at: return examine_at();
      case Expectation::Kind::each: return examine_each();
      case Expectation::Kind::never: return examine_never();
      default: return examine_client();
    }
  }

  [[nodiscard]] std::optional<StepIndex> step_of(const Cue& cue) const {
    const std::optional<StepIndex> step = CueSearch(cue, first_).find(trace_);
    return step && *step <= last_ ? step : std::nullopt;
  }

  void gather_steps() {
    const auto& legs = check_.cue.legs;
    if (legs.size() == 1 && legs[0].count == 1 && !check_.cue.from_start) {
      for (StepIndex step = first_ ? *first_ + 1 : 0; step <= last_; ++step) {
        if (legs[0].pattern.matches(trace_, trace_.records[step])) steps_.push_back(step);
      }
    } else if (const auto found = legs.empty() ? std::nullopt : step_of(check_.cue)) {
      steps_ = {*found};
      if (check_.outside.empty()) return;
    }
    const Pattern excused{.function = check_.outside};
    const bool was_ended = trace_.ending->kind != Ending::Kind::exited;
    std::erase_if(steps_, [&](StepIndex step) {
      const Record& record = trace_.records[step];
      return (first_ && step <= *first_) || step > last_ ||
             (!check_.outside.empty() && excused.matches(trace_, record)) ||
             (check_.times && was_ended && record.kind == Step::program_ended);
    });
  }

  void narrow() {
    for (StepIndex step = first_.value_or(0);
         check_.since && step <= last_ && trace_.records[step].time() < *check_.since; ++step) {
      first_ = step;
    }
    if (check_.before) last_ = step_of(*check_.before).value_or(last_);
    if (!check_.by || trace_.records[last_].time() <= *check_.by) return;
    while (last_ > first_.value_or(0) && trace_.records[last_].time() > *check_.by) --last_;
    timed_out_ = true;
  }

  std::string sentence_of(StepIndex step) {
    replay_.seek(step);
    return sentence(replay_.moment());
  }

  // Something should have happened by the end of the stretch. Blames the last chance for it.
  Mismatch overdue(std::string_view lack, const Cue& cue) {
    if (timed_out_) {
      const StepIndex step = last_deed(trace_, last_);
      return {step, fmt::format("{} by {}. {}", lack, time_text(*check_.by), sentence_of(step))};
    }
    if (last_ + 1 < trace_.records.size()) {
      return {last_, fmt::format("{} before this step. {}", lack, sentence_of(last_))};
    }
    Mismatch mismatch{last_, fmt::format("{}. {}", lack, ending_text(*trace_.ending)), true};
    if (trace_.ending->kind == Ending::Kind::stopped) mismatch.step = last_deed(trace_, last_);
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

  // What happens in the check's steps, and that it has not.
  struct Wording {
    std::string happens = "This happens";
    std::string has_not = "That has not happened";
  };

  [[nodiscard]] Wording wording() const {
    if (!check_.function.empty()) return {check_.function + " runs"};
    if (check_.cue.legs.empty()) return {};
    const Pattern& last = check_.cue.legs.back().pattern;
    if (last.kinds == std::vector{Step::program_ended})
      return {"The program ends", "The program has not ended"};
    if (last.kinds == std::vector{Step::client_saw_close} && !last.client.empty())
      return {last.client + " is disconnected", last.client + " has not been disconnected"};
    return {};
  }

  [[nodiscard]] std::string subject_text() const { return wording().happens; }

  [[nodiscard]] bool is_from(Expectation::Caller caller, std::optional<StepIndex> call) const {
    if (!call) return false;
    switch (caller) {
      case Expectation::Caller::loop: return true;
      case Expectation::Caller::timer: return is_call_of_timer(trace_, *call);
      case Expectation::Caller::signal: return is_call_of_signal(trace_, *call);
      default: return Pattern{.event = check_.caller_name}.matches(trace_, trace_.records[*call]);
    }
  }

  [[nodiscard]] std::optional<Mismatch> compare_caller(StepIndex step) const {
    if (!check_.from && !check_.not_from) return std::nullopt;
    const std::optional<StepIndex> call = enclosing_callback(trace_, step);
    const bool is_lacking = check_.from && !is_from(*check_.from, call);
    if (!is_lacking && !(check_.not_from && is_from(*check_.not_from, call))) return std::nullopt;
    if (!call) return Mismatch{step, subject_text() + " outside any callback of the loop."};
    constexpr std::array lacks{"", ", which no timer's expiry has led to",
                               ", which is not a signal event", ", and not the one that is named"};
    return Mismatch{step, fmt::format("{} in the callback of {}{}.", subject_text(),
                                      trace_.subject(trace_.records[*call]).name,
                                      is_lacking ? lacks[index_of(*check_.from)] : "")};
  }

  std::optional<Mismatch> compare_time(Expectation::Period wanted, StepIndex step) {
    const Micros time = trace_.records[step].time();
    if (time >= wanted.first - timing_allowance && time <= wanted.last + timing_allowance)
      return std::nullopt;
    return Mismatch{step,
                    fmt::format("{} at {}, and should at {}{}.", subject_text(), time_text(time),
                                time_text(wanted.first),
                                wanted.last > wanted.first ? " to " + time_text(wanted.last) : "")};
  }

  std::optional<Mismatch> examine_at() {
    if (steps_.empty()) return overdue(wording().has_not, check_.cue);
    const StepIndex step = *(done_at_ = steps_.front());
    if (auto mismatch = compare_caller(step)) return mismatch;
    return check_.fact ? compare(check_.values[0], first_.value_or(0), step) : std::nullopt;
  }

  std::optional<Mismatch> examine_never() {
    if (steps_.empty()) return std::nullopt;
    const StepIndex step = steps_.front();
    const std::string when = time_text(trace_.records[step].time());
    std::string lead;
    if (check_.subject == Expectation::Subject::held_up)
      lead = fmt::format("From {} time passes while the loop is not in its wait. ", when);
    if (check_.subject == Expectation::Subject::timer_wakes)
      lead = fmt::format("A timer wakes it at {}. ", when);
    if (check_.subject == Expectation::Subject::unlocked_change)
      lead = "The base has no lock, and this is not the loop's thread. ";
    if (check_.subject == Expectation::Subject::level_watch) {
      return Mismatch{step,
                      fmt::format("{} is added without EV_ET, or to a back end that has no edges.",
                                  trace_.subject(trace_.records[step]).name)};
    }
    return Mismatch{step, lead + sentence_of(step)};
  }

  std::optional<Mismatch> examine_each() {
    const std::size_t listed = check_.values.size();
    const bool is_counted = check_.times || listed > 1;
    const std::size_t wanted =
        check_.times ? check_.times->size() : std::max<std::size_t>(listed, 1);
    std::size_t seen = 0;
    StepIndex since = first_.value_or(0);
    for (const StepIndex step : steps_) {
      if ((is_counted && seen == wanted) || (listed > 1 && seen == listed)) {
        return Mismatch{step, fmt::format("{} at {}, which is once too often: it should happen {}.",
                                          subject_text(), time_text(trace_.records[step].time()),
                                          count_text(static_cast<std::int64_t>(seen), "time"))};
      }
      std::optional<Mismatch> mismatch;
      if (check_.times) mismatch = compare_time((*check_.times)[seen], step);
      if (!mismatch) mismatch = compare_caller(step);
      if (!mismatch && check_.fact)
        mismatch = compare(check_.values[listed > 1 ? seen : 0], since, step);
      if (mismatch) return mismatch;
      done_at_ = since = step;
      ++seen;
    }
    if (seen >= wanted) return std::nullopt;
    const std::string lack =
        seen == 0 ? wording().has_not
                  : fmt::format("That has happened only {} of {} times", seen, wanted);
    if (!check_.times) return overdue(lack, check_.cue);
    return overdue(
        fmt::format("{} (it is due at {})", lack, time_text((*check_.times)[seen].first)),
        check_.cue);
  }

  // A crash closes every connection, and is the better explanation.
  [[nodiscard]] bool follows_death(StepIndex step) const {
    return trace_.ending->kind != Ending::Kind::exited &&
           last_deed(trace_, trace_.records.size() - 1) < step;
  }

  std::optional<Mismatch> examine_client() {
    std::string_view owed = check_.bytes;
    const auto lack = [&] {
      return fmt::format("{} has received only {} of {} (next is {})", check_.client,
                         number_text(std::ssize(check_.bytes) - std::ssize(owed)),
                         count_text(std::ssize(check_.bytes), "byte"), quoted_text(owed, 24));
    };
    for (StepIndex step = first_ ? *first_ + 1 : 0; step <= last_; ++step) {
      const Record& record = trace_.records[step];
      if ((record.kind != Step::client_received && record.kind != Step::client_saw_close) ||
          !same_ignoring_case(trace_.texts[static_cast<std::size_t>(record.index)],
                              check_.client)) {
        continue;
      }
      if (record.kind == Step::client_saw_close) {
        if (owed.empty() || follows_death(step)) continue;
        return Mismatch{step,
                        lack() + ", and here finds that the program has closed the connection."};
      }
      const std::string_view got = trace_.texts[static_cast<std::size_t>(record.value)];
      const auto [wrong, right] = std::ranges::mismatch(got, owed);
      owed = {right, owed.end()};
      done_at_ = step;
      if (wrong == got.end()) continue;
      // A line that goes wrong near its start is quoted whole.
      const std::string_view same{got.begin(), wrong};
      const std::size_t begun = same.size() - (same.rfind('\n') + 1);
      const std::size_t back = begun <= 8 && !owed.empty() ? begun : 0;
      owed = std::string_view(check_.bytes).substr(check_.bytes.size() - owed.size() - back);
      return Mismatch{
          step, fmt::format("After {}, {} receives {} and should receive {}.",
                            count_text(std::ssize(check_.bytes) - std::ssize(owed), "right byte"),
                            check_.client, quoted_text(got.substr(same.size() - back), 24),
                            owed.empty() ? "no more" : quoted_text(owed, 24))};
    }
    if (owed.empty()) return std::nullopt;
    Mismatch mismatch = overdue(lack(), {});
    if (const std::optional<Micros> closed = time_of_close()) {
      mismatch.found += fmt::format(" The program closed {}'s connection at {}.", check_.client,
                                    time_text(*closed));
    }
    return mismatch;
  }

  // A client that is not reading does not see the close.
  std::optional<Micros> time_of_close() {
    bool was_open = false;
    for (StepIndex step = 1; step <= last_; ++step) {
      replay_.seek(step);
      const State& state = replay_.state();
      const bool is_open =
          state.world.client(client_named(trace_, state, check_.client)).descriptor >= 0;
      if (was_open && !is_open && !state.ended) return state.time;
      was_open = is_open;
    }
    return std::nullopt;
  }

  const Expectation& check_;
  const Trace& trace_;
  StepList steps_;
  std::optional<StepIndex> done_at_;
  Replay replay_;
  std::optional<StepIndex> first_;  // the stretch begins after this step
  StepIndex last_;
  bool timed_out_ = false;
};

// Of several that may stand for the function, one that meets the check will do. None may do what
// is forbidden.
Examination examine_renamed(const Expectation& check, const Trace& trace,
                            std::string_view printed) {
  const bool forbids =
      check.kind == Expectation::Kind::never || (check.times && check.times->empty());
  std::optional<Examination> best;
  for (StepList& steps : stand_ins(trace, printed, !forbids)) {
    Examination one = MismatchFinder(check, trace, std::move(steps)).examine();
    if (one.mismatch.has_value() == (check.kind == Expectation::Kind::never)) return one;
    if (!best || (one.mismatch && one.mismatch->step > best->mismatch->step)) best = std::move(one);
  }
  return best ? *best : MismatchFinder(check, trace, {}).examine();
}

}  // namespace

Examination examine(const Exercise& exercise, const Expectation& check, const Trace& trace,
                    const std::set<std::string>& functions) {
  const auto with = [&](StepList steps) {
    return MismatchFinder(check, trace, std::move(steps)).examine();
  };
  const LoopOwner owner = exercise.cover.uses_libevent ? LoopOwner::engine : LoopOwner::program;
  switch (check.subject) {
    case Expectation::Subject::cue: return with({});
    case Expectation::Subject::held_up: return with(hold_ups(trace, owner));
    case Expectation::Subject::timer_wakes: return with(timer_wake_ups(trace, owner));
    case Expectation::Subject::unlocked_change: return with(unlocked_changes(trace));
    case Expectation::Subject::level_watch: return with(level_watches(trace));
    case Expectation::Subject::function_runs: break;
  }
  if (functions.contains(check.function)) return with(calls_of(trace, check.function));
  const auto printed = exercise.renamable.find(check.function);
  Examination result = printed == exercise.renamable.end()
                           ? with({})
                           : examine_renamed(check, trace, printed->second);
  if (result.mismatch) {
    result.mismatch->found += fmt::format(
        " There is no function named {}{}.", check.function,
        printed == exercise.renamable.end() ? "" : ", so the one most like it was looked at");
  }
  return result;
}

}  // namespace loopscope
