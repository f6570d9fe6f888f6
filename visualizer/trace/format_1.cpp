#include "trace/format_1.h"

#include <algorithm>
#include <array>

namespace loopscope {
namespace {

class Source {
 public:
  explicit Source(std::string_view text) {
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
      end = text.find('\n');
      lines_.push_back(text.substr(0, end));
    }
  }

  // Without its indentation or comment. Empty outside the file.
  std::string_view operator[](int line) const {
    if (line < 1 || line > std::ssize(lines_)) return {};
    std::string_view text = lines_[line - 1];
    text = text.substr(0, text.find("//"));
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(" \r") + 1);
  }

  [[nodiscard]] bool is_indented(int line) const { return lines_[line - 1].starts_with(' '); }

  [[nodiscard]] LineRange statement_at(int line) const {
    LineRange range{line, line};
    while (runs_on(range.first - 1)) --range.first;
    while (runs_on(range.last) && range.last < std::ssize(lines_)) ++range.last;
    return range;
  }

 private:
  [[nodiscard]] bool runs_on(int line) const {
    const std::string_view text = (*this)[line];
    return !text.empty() && std::string_view(";{}:").find(text.back()) == std::string_view::npos;
  }

  std::vector<std::string_view> lines_;
};

bool only_traces(std::string_view statement) {
  return statement.starts_with("trace") || statement.starts_with("const Trace");
}

// A trace point followed its change, or opened the branch that was taken. A TraceCall preceded its
// call.
LineRange statement_of_point(const Source& source, int line) {
  if (source[line].empty()) return {line, line};
  const LineRange point = source.statement_at(line);
  if (source[point.first].starts_with("const TraceCall") && !source[point.last + 1].empty())
    return source.statement_at(point.last + 1);

  const std::string_view above = source[point.first - 1];
  if (!only_traces(source[point.first]) || above.empty() || above == "}") return point;
  const LineRange change = source.statement_at(point.first - 1);
  return only_traces(source[change.first]) || !source.is_indented(change.first) ? point : change;
}

Cause cause_of_function(std::string_view function) {
  using enum Cause;
  static constexpr auto prefixes = std::to_array<std::pair<std::string_view, Cause>>({
      {"event_active", activation},
      {"event_del", deletion},
      {"event_add", adding},
      {"timeout_process", expiry},
      {"common_timeout_callback", expiry},
      {"epoll_dispatch", readiness},
      {"poll_dispatch", readiness},
      {"select_dispatch", readiness},
      {"report_ready", readiness},
      {"evsignal_process", signal},
      {"evsig_cb", signal},
      {"event_process_active", dispatch},
      {"event_base_free", freeing},
      {"event_reinit", reinit},
      {"event_finalize", own},
      {"event_base_once", own},
      {"event_base_active_by", own},
  });
  if (function == "event_base_loop") return loop;
  const auto found = std::ranges::find_if(
      prefixes, [&](const auto& entry) { return function.starts_with(entry.first); });
  return found == prefixes.end() ? none : found->second;
}

// Those that the engines' system calls can give, by Linux's numbers. A browser has others.
constexpr auto linux_errors = std::to_array<std::pair<std::size_t, std::string_view>>({
    {1, "Operation not permitted"},
    {2, "No such file or directory"},
    {4, "Interrupted system call"},
    {9, "Bad file descriptor"},
    {11, "Resource temporarily unavailable"},
    {12, "Cannot allocate memory"},
    {14, "Bad address"},
    {17, "File exists"},
    {22, "Invalid argument"},
    {23, "Too many open files in system"},
    {24, "Too many open files"},
    {28, "No space left on device"},
    {32, "Broken pipe"},
    {40, "Too many levels of symbolic links"},
    {88, "Socket operation on non-socket"},
    {104, "Connection reset by peer"},
});

// A callback's return did not say which step had entered it.
void pair_calls(std::vector<Record>& records) {
  std::map<ThreadId, std::vector<StepIndex>> calls;
  for (StepIndex step = 0; step < records.size(); ++step) {
    Record& record = records[step];
    if (enters_callback(record.kind)) calls[record.thread].push_back(step);
    if (!leaves_callback(record.kind)) continue;
    std::vector<StepIndex>& open = calls[record.thread];
    record.value = static_cast<std::int64_t>(open.empty() ? step : open.back());
    if (!open.empty()) open.pop_back();
  }
}

// The reason was saved in words. Those that are not here stay as they are.
void type_reason(Ending& ending) {
  using enum Ending::Reason;
  constexpr auto reasons = std::to_array<std::pair<std::string_view, Ending::Reason>>({
      {"it waits for something that can never happen", stuck},
      {"it goes on after repeated interrupts", outlived_interrupts},
      {"it goes on after SIGTERM", outlived_sigterm},
      {"it has written over the memory that its steps go through", channel_overwritten},
      {"its engine is from another release of loopscope, so it must be linked again", wrong_engine},
      {"saved while it ran", saved_while_running},
  });
  for (const auto& [words, reason] : reasons) {
    if (ending.kind == Ending::Kind::stopped && ending.detail == words)
      ending = {.kind = Ending::Kind::stopped, .reason = reason};
  }
}

}  // namespace

void migrate_from_format_1(Trace& trace) {
  std::vector<Source> sources;
  for (const SourceFile& file : trace.files)
    sources.emplace_back(file.in_program ? "" : std::string_view(file.text));
  for (Place& place : trace.places) {
    if (place.in_program) continue;
    place.statement = statement_of_point(sources[index_of(place.file)], place.line);
    place.cause = cause_of_function(place.function);
  }
  trace.errors.resize(linux_errors.back().first + 1);
  for (const auto& [number, text] : linux_errors) trace.errors[number] = text;
  pair_calls(trace.records);
  if (trace.ending) type_reason(*trace.ending);
}

}  // namespace loopscope
