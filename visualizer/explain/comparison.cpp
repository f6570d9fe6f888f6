#include "explain/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "trace/program_words.h"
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

// Whether the trace has all that the program would ever have done.
bool reaches_end(const Trace& trace) {
  return trace.ending && (trace.ending->kind == Ending::Kind::exited ||
                          trace.ending->kind == Ending::Kind::signalled ||
                          trace.ending->reason == Ending::Reason::stuck);
}

// Of a trace that reaches its end.
std::string fate_text(const Ending& ending) {
  if (ending.kind == Ending::Kind::exited) return fmt::format("exits with status {}", ending.code);
  if (ending.kind == Ending::Kind::signalled) return "is ended by " + signal_text(ending.code);
  return "waits for ever";
}

bool drops_output(const Trace& trace) {
  return std::ranges::any_of(
      trace.records, [](const Record& record) { return record.kind == Step::output_limit; });
}

// All that one side printed to stdout or stderr.
struct Printed {
  Printed(const Trace& trace, int stream) : is_whole(reaches_end(trace) && !drops_output(trace)) {
    for (StepIndex step = 0; step < trace.records.size(); ++step) {
      const Record& record = trace.records[step];
      if (record.kind != Step::output || record.index != stream) continue;
      text += trace.texts[static_cast<std::size_t>(record.value)];
      step_by_end.emplace(text.size(), step);
    }
    step_by_end.emplace(SIZE_MAX, trace.records.size() - 1);
  }

  [[nodiscard]] StepIndex step_of(std::size_t byte) const {
    return step_by_end.upper_bound(byte)->second;
  }

  // The line that holds this byte or, if that is long, the part around the byte.
  [[nodiscard]] std::string deed_at(std::size_t byte) const {
    constexpr std::size_t before = 24;
    if (byte == text.size()) return "prints no more";
    std::size_t start = byte;
    while (start > 0 && byte - start < before && text[start - 1] != '\n') --start;
    while (start > 0 && (text[start] & 0xc0) == 0x80) --start;
    const std::string_view line =
        std::string_view(text).substr(start, text.find('\n', byte) - start);
    return "prints " + quoted_text(line, 2 * before);
  }

  bool is_whole;
  std::string text;
  std::map<std::size_t, StepIndex> step_by_end;
};

}  // namespace

Comparison::Comparison(const Trace& classic, const Trace& modern) : traces_{&classic, &modern} {
  for (std::size_t side = 0; side < 2; ++side) {
    const std::vector<Record>& records = traces_[side]->records;
    for (StepIndex step = 0; step < records.size(); ++step) {
      if (records[step].kind == Step::callback) callbacks_[side].push_back(step);
    }
  }
  if (!compare_callbacks() && !compare_endings() && !compare_output(1) && !compare_output(2))
    conclude();
}

bool Comparison::compare_callbacks() {
  const Trace& classic = *traces_[0];
  const Trace& modern = *traces_[1];
  const auto [left, right] =
      std::ranges::mismatch(callbacks_[0], callbacks_[1], [&](StepIndex one, StepIndex other) {
        return same_call(classic, classic.records[one], modern, modern.records[other]);
      });
  // A run that was cut off might have gone on to agree.
  const auto cut_off = [&](std::size_t side, auto position) {
    return position == callbacks_[side].end() && !reaches_end(*traces_[side]);
  };
  const bool both_ended = left == callbacks_[0].end() && right == callbacks_[1].end();
  if (both_ended || cut_off(0, left) || cut_off(1, right)) return false;
  const std::size_t call = first_difference_.emplace(left - callbacks_[0].begin());
  return differ(meeting(call), fmt::format("Callback {} differs: 1.4 {}, and 2.1 {}.", call + 1,
                                           callback_text(0, call), callback_text(1, call)));
}

bool Comparison::compare_endings() {
  if (!reaches_end(*traces_[0]) || !reaches_end(*traces_[1])) return false;
  const std::array fates{fate_text(*traces_[0]->ending), fate_text(*traces_[1]->ending)};
  return fates[0] != fates[1] &&
         differ(meeting(SIZE_MAX), fmt::format("The endings differ, after {}: 1.4 {}, and 2.1 {}.",
                                               agreement_text(), fates[0], fates[1]));
}

bool Comparison::compare_output(int stream) {
  const Printed left(*traces_[0], stream);
  const Printed right(*traces_[1], stream);
  const auto byte = static_cast<std::size_t>(std::ranges::mismatch(left.text, right.text).in1 -
                                             left.text.begin());
  const auto cut_off = [byte](const Printed& side) {
    return byte == side.text.size() && !side.is_whole;
  };
  if (left.text == right.text || cut_off(left) || cut_off(right)) return false;
  return differ(
      {left.step_of(byte), right.step_of(byte)},
      fmt::format("The output{} differs: 1.4 {}, and 2.1 {}.", stream == 2 ? " to stderr" : "",
                  left.deed_at(byte), right.deed_at(byte)));
}

bool Comparison::differ(StepPair place, std::string verdict) {
  place_of_difference_ = place;
  verdict_ = std::move(verdict);
  return true;
}

void Comparison::conclude() {
  std::array missed{missed_parts(*traces_[0]), missed_parts(*traces_[1])};
  for (std::size_t side = 0; side < 2; ++side) {
    if (drops_output(*traces_[side])) missed[side].emplace_back("Not all of the output was kept.");
  }
  result_ = missed[0].empty() && missed[1].empty() ? Result::same : Result::unknown;
  if (result_ == Result::same) {
    verdict_ = fmt::format(
        "No difference in {}: the same events, told the same, in the same order, with the same "
        "output and ending.",
        count_text(std::ssize(callbacks_[0]), "callback"));
    return;
  }
  verdict_ = fmt::format("The comparison is cut short, after {}.", agreement_text());
  const auto add = [&](std::string_view engine, const std::vector<std::string>& sentences) {
    if (!sentences.empty())
      verdict_ += fmt::format(" On {}: {}", engine, fmt::join(sentences, " "));
  };
  if (missed[0] == missed[1]) return add("both", missed[0]);
  add("1.4", missed[0]);
  add("2.1", missed[1]);
}

std::string Comparison::agreement_text() const {
  return count_text(std::min(std::ssize(callbacks_[0]), std::ssize(callbacks_[1])),
                    "matching callback");
}

std::string Comparison::callback_text(std::size_t side, std::size_t callback) const {
  if (callback >= callbacks_[side].size()) {
    const Ending& ending = *traces_[side]->ending;
    return ending.kind == Ending::Kind::exited ? "makes no more calls" : fate_text(ending);
  }
  const Record& record = traces_[side]->records[callbacks_[side][callback]];
  return fmt::format("calls {} with {} at {}", traces_[side]->subject(record).name,
                     conditions_text(record.index), time_text(record.time()));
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
