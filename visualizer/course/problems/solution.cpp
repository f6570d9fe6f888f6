#include "course/problems/solution.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "course/queries/cue.h"
#include "model/buffers/queries.h"
#include "model/replay/replay.h"
#include "trace/call_stack.h"
#include "trace/io_call.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using Remark = Solution::Remark;
using enum Step;

class RunReader {
 public:
  RunReader(const Problem& problem, const Trace& trace)
      : problem_(problem), trace_(trace), replay_(trace) {}

  Solution heap() {
    Solution solution;
    for (const int line : problem_.marked_lines) {
      const StepIndex step = last_step_of(line);
      std::vector<std::string> names;
      for (const EventId id : heap_after(step)) names.push_back(trace_.first_identity(id).name);
      solution.working.push_back(
          {fmt::format("`{}` leaves {}.", source(line), fmt::join(names, ", ")), step});
      solution.deciding_step = step;
    }
    for (const EventId id : heap_after(solution.deciding_step)) {
      const auto moves = steps_of({heap_pushed, heap_settled, heap_parent_moved, heap_child_moved},
                                  solution.deciding_step, id);
      solution.parts.push_back({reading_of({trace_.first_identity(id).name}), moves.back()});
    }
    return solution;
  }

  Solution calls() {
    Solution solution;
    for (const StepIndex step : steps_of({callback})) {
      solution.parts.push_back(
          {reading_of({trace_.first_identity(trace_.records[step].event()).name}), step});
    }
    // By then the queues show the order.
    solution.deciding_step = steps_of({queue_chosen}, solution.parts.front().step).back();
    solution.working = told(steps_of({activated, callback, countdown_zeroed, result_merged,
                                      signal_count_taken, signal_delivered, urgent_preempts}));
    return solution;
  }

  Solution wait() {
    const StepIndex begins = *CueSearch(parse_cue({problem_.cue}), std::nullopt).find(trace_);
    const StepIndex chosen = steps_of({wait_chosen, wait_overdue}, begins).back();
    return {.parts = {{reading_of(Unit::time, trace_.records[begins].value), chosen}},
            .working = told(steps_of({deadline_set, wait_chosen, wait_overdue}, chosen)),
            .deciding_step = chosen};
  }

  Solution flags() {
    Solution solution;
    const EventId event = event_named(trace_, problem_.events.front());
    for (const int line : problem_.marked_lines) {
      const StepIndex end = last_step_of(line);
      replay_.seek(end);
      const int bits = replay_.state().event(event).ev_flags;
      const std::vector<StepIndex> changes = steps_of({flag_set, flag_cleared}, end, event);
      const bool changed = !changes.empty() && line_in_main(changes.back()) == line;
      solution.deciding_step = changed ? changes.back() : end;
      solution.parts.push_back({reading_of(Unit::flags, bits), solution.deciding_step});
      solution.working.push_back(
          {fmt::format("`{}` leaves `{}`, or {}.", source(line), flags_text(bits), hex_text(bits)),
           solution.deciding_step});
    }
    return solution;
  }

  Solution reads() {
    Solution solution;
    for (const StepIndex step : steps_of({io_read})) {
      const int result = IoCall::unpacked(trace_.records[step].value).result;
      solution.parts.push_back({reading_of(Unit::number, std::max(result, -1)), step});
    }
    const std::vector<Remark> sleeps = sleeps_beside_unread_bytes();
    solution.working = told(steps_of({io_write, io_close, io_read}));
    std::ranges::copy(adds_and_calls(), back_inserter(solution.working));
    std::ranges::copy(sleeps, back_inserter(solution.working));
    std::ranges::sort(solution.working, {}, &Remark::step);
    solution.deciding_step =
        std::max(solution.parts.back().step, sleeps.empty() ? 0 : sleeps.back().step);
    return solution;
  }

  Solution lengths_after_calls() {
    Solution solution;
    std::map<int, StepIndex> outcomes;  // by line
    for (const StepIndex step : steps_of({buffer_grew, buffer_shrank, line_incomplete})) {
      outcomes[line_in_main(step)] = step;
    }
    for (const auto& [line, step] : outcomes) {
      std::string words =
          fmt::format("`{}` leaves {}.", source(line), bytes_text(length_after(step)));
      for (const Remark& search : told(steps_of({line_found, line_incomplete}))) {
        if (line_in_main(search.step) == line) words = search.text + " So " + words;
      }
      solution.working.push_back({words, step});
    }
    for (const int line : problem_.marked_lines) {
      // A call that takes no step leaves things as the one before it did.
      solution.deciding_step = std::prev(outcomes.upper_bound(line))->second;
      solution.parts.push_back(
          {reading_of(Unit::number, length_after(solution.deciding_step)), solution.deciding_step});
    }
    return solution;
  }

  Solution lengths_at_callbacks() {
    Solution solution;
    for (const StepIndex step : steps_of({callback})) {
      solution.parts.push_back(
          {reading_of(Unit::number, length_after(step)), steps_of({low_mark_met}, step).back()});
    }
    solution.working =
        told(steps_of({io_write, read_limited, low_mark_met, low_mark_not_met, buffer_shrank}));
    solution.deciding_step = steps_of({low_mark_met, low_mark_not_met}).back();
    return solution;
  }

 private:
  // Up to and including `last`, and about one event if that is given.
  [[nodiscard]] std::vector<StepIndex> steps_of(std::initializer_list<Step> kinds,
                                                StepIndex last = SIZE_MAX,
                                                std::optional<EventId> event = {}) const {
    std::vector<StepIndex> steps;
    for (StepIndex step = 0; step < trace_.records.size() && step <= last; ++step) {
      const Record& record = trace_.records[step];
      const Step kind = record.kind;
      if (std::ranges::count(kinds, kind) > 0 && event.value_or(record.event()) == record.event()) {
        steps.push_back(step);
      }
    }
    return steps;
  }

  // A step knows only the program's innermost call, so marked calls go straight to the library.
  [[nodiscard]] int line_in_main(StepIndex step) const {
    const std::vector<PlaceId> frames = call_stack(trace_, trace_.records[step]);
    if (frames.empty() || trace_.place(frames.front()).function != "main") return 0;
    return trace_.place(frames.front()).line;
  }

  // A call that takes no step leaves things as the one before it did.
  [[nodiscard]] StepIndex last_step_of(int line) const {
    StepIndex step = trace_.records.size() - 1;
    while (step > 0 && (line_in_main(step) == 0 || line_in_main(step) > line)) --step;
    return step;
  }

  [[nodiscard]] std::string_view source(int line) const {
    const std::string_view text = split_lines(problem_.program)[line - 1].text;
    return trimmed(text.substr(0, text.find(';')));
  }

  // Only one buffer of a problem ever holds anything.
  [[nodiscard]] std::int64_t length_after(StepIndex step) const {
    return trace_.records[steps_of({buffer_grew, buffer_shrank}, step).back()].value;
  }

  [[nodiscard]] bool is_problems(EventId event) const {
    return std::ranges::count(problem_.events, trace_.first_identity(event).name) > 0;
  }

  // Briefer than the steps' own sentences, since a run has many.
  std::vector<Remark> adds_and_calls() {
    std::vector<Remark> remarks;
    for (const StepIndex step : steps_of({flag_set, callback})) {
      const Record& record = trace_.records[step];
      if (!is_problems(record.event())) continue;
      const std::string& name = trace_.first_identity(record.event()).name;
      replay_.seek(step);
      if (record.kind == callback) {
        const bool persists =
            (replay_.state().event(record.event()).ev_events & condition::persist) != 0;
        remarks.push_back(
            {fmt::format("`{}` {} called.", name,
                         persists ? "is" : "lacks `EV_PERSIST`, so it is deleted, and then"),
             step});
      } else if (record.index == flag::inserted) {
        remarks.push_back({fmt::format("`{}` is added.", name), step});
      }
    }
    return remarks;
  }

  std::vector<Remark> sleeps_beside_unread_bytes() {
    std::vector<Remark> remarks;
    for (const StepIndex woken : steps_of({wait_timed_out})) {
      const StepIndex step = steps_of({wait_begins}, woken).back();
      replay_.seek(step);
      const EventState& reader =
          replay_.state().event(event_named(trace_, problem_.events.front()));
      const Measurement* socket = replay_.state().measured(reader.ev_fd);
      if (!socket || socket->unread <= 0) continue;
      remarks.push_back({fmt::format("The loop sleeps with {} unread, since `{}` {}.",
                                     bytes_text(socket->unread), problem_.events.front(),
                                     (reader.ev_flags & flag::inserted) == 0
                                         ? "is not added"
                                         : "has `EV_ET` and nothing new has come"),
                         step});
    }
    return remarks;
  }

  std::vector<EventId> heap_after(StepIndex step) {
    replay_.seek(step);
    return replay_.state().base(replay_.state().stepping).timeheap.slots;
  }

  // The sentences of those steps that are not about the library's own events.
  std::vector<Remark> told(const std::vector<StepIndex>& steps) {
    std::vector<Remark> sentences;
    for (const StepIndex step : steps) {
      const EventId event = trace_.records[step].event();
      if (event != EventId::none && !is_problems(event)) continue;
      replay_.seek(step);
      sentences.push_back({sentence(replay_.moment()), step});
    }
    return sentences;
  }

  const Problem& problem_;
  const Trace& trace_;
  Replay replay_;
};

}  // namespace

std::vector<std::string> Solution::answer() const {
  std::vector<std::string> texts;
  for (const Part& part : parts) texts.push_back(part.value.text);
  return texts;
}

std::optional<std::size_t> Solution::first_mistake(const std::vector<Reading>& response) const {
  const auto [right, given] = std::ranges::mismatch(parts, response, {}, &Part::value);
  if (right == parts.end() && given == response.end()) return std::nullopt;
  return right - parts.begin();
}

Solution solve(const Problem& problem, const Trace& trace) {
  const Ending ending = trace.ending.value_or(Ending{Ending::Kind::cut_short});
  if (ending.kind != Ending::Kind::exited || ending.code != 0) {
    throw Error(
        fmt::format("the problem's program did not run to its end. {}",
                    ending.kind == Ending::Kind::not_built ? ending.detail : ending_text(ending)));
  }
  RunReader reader(problem, trace);
  switch (problem.style.kind) {
    case ProblemKind::heap: return reader.heap();
    case ProblemKind::wait: return reader.wait();
    case ProblemKind::flags: return reader.flags();
    case ProblemKind::readiness: return reader.reads();
    case ProblemKind::buffers:
      return problem.marked_lines.empty() ? reader.lengths_at_callbacks()
                                          : reader.lengths_after_calls();
    default: return reader.calls();
  }
}

std::string answer_text(const Problem& problem, const std::vector<std::string>& parts) {
  std::vector<std::string> shown = parts;
  if (problem.style.kind == ProblemKind::flags) {
    for (std::size_t index = 0; index < parts.size(); ++index) {
      shown[index] = fmt::format("({}) {}", index + 1, parts[index]);
    }
  }
  return fmt::format("{}", fmt::join(shown, ", "));
}

}  // namespace loopscope
