#include "ui/panels/frame_line.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "ui/kit/syntax.h"

namespace loopscope {
namespace {

constexpr StepIndex furthest_own_step = 20'000;

bool has_call_of(std::string_view line, const std::string& function) {
  line = line.substr(0, line.find("//"));
  const std::size_t at = line.find(function + "(");
  if (at == std::string_view::npos) return false;
  return at == 0 ||
         (std::isalnum(static_cast<unsigned char>(line[at - 1])) == 0 && line[at - 1] != '_');
}

std::optional<int> only_call(const Trace& trace, const Place& caller, const Place& called) {
  const std::vector<CodeLine> lines = code_lines(trace.file(caller.file).text);
  if (caller.line < 1 || caller.line >= std::ssize(lines)) return std::nullopt;
  // The line after a function's heading begins its body, which ends where the indentation does.
  const std::size_t depth = lines[caller.line].text.find_first_not_of(' ');
  std::optional<int> found;
  for (int at = caller.line; at < std::ssize(lines); ++at) {
    if (lines[at].text.find_first_not_of(' ') < depth) break;
    if (!has_call_of(lines[at].text, called.function)) continue;
    if (found) return std::nullopt;
    found = at + 1;
  }
  return found;
}

std::optional<SourceLine> latest_own_step(const Trace& trace, const Record& record,
                                          const Place& frame) {
  const auto is_frame = [&](PlaceId id) {
    return trace.place(id).caller == frame.caller && trace.place(id).function == frame.function;
  };
  const StepIndex now = trace.step_of(record);
  for (StepIndex back = 1; back <= std::min(now, furthest_own_step); ++back) {
    const Record& earlier = trace.records[now - back];
    if (earlier.thread != record.thread || earlier.place == PlaceId::none) continue;
    PlaceId id = earlier.place;
    if (is_frame(id)) return statement_of(trace.place(id));
    while (id != PlaceId::none && !is_frame(id)) id = trace.place(id).caller;
    if (id == PlaceId::none) break;  // before this call began
  }
  return std::nullopt;
}

}  // namespace

SourceLine current_line(const Trace& trace, const Record& record, PlaceId frame) {
  const Place& place = trace.place(frame);
  const std::vector<PlaceId> frames = call_stack(trace, record);
  const auto position = std::find(frames.begin(), frames.end(), frame);
  if (place.in_program || frames.end() - position < 2) return statement_of(place);
  const Place& called = trace.place(position[1]);
  if (const auto line = called.in_program ? std::nullopt : only_call(trace, place, called))
    return {place.file, *line};
  return latest_own_step(trace, record, place).value_or(statement_of(place));
}

}  // namespace loopscope
