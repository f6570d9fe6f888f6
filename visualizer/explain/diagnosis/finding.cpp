#include "explain/diagnosis/finding.h"

#include <fmt/format.h>

#include <array>

namespace loopscope {
namespace {

struct Names {
  std::string_view kind;
  std::string_view title;
};

constexpr auto pitfall_names = std::to_array<Names>({
    {"timer-not-repeating", "A timer that does not repeat"},
    {"loop-empty", "A loop with nothing to wait for"},
    {"write-spin", "Spinning with nothing to write"},
    {"eof-spin", "Spinning at end of file"},
    {"cross-thread-no-wakeup", "Nothing woke the loop"},
    {"set-while-pending", "Set up again while added"},
    {"event-memory-gone", "An added event's memory is gone"},
    {"close-before-del", "Closed before event_del"},
    {"signal-two-bases", "Signals on two bases"},
    {"blocking-callback", "A callback holds up the loop"},
    {"priority-starvation", "Starved by a higher priority"},
    {"loopbreak-before-loop", "loopbreak before the loop"},
    {"fork-no-reinit", "A fork without event_reinit"},
    {"regular-file", "An event on a disk file"},
    {"reentrant-loop", "The loop is entered twice"},
    {"base-freed-first", "The base was freed first"},
});
static_assert(pitfall_names.size() == index_of(Pitfall::base_freed_first) + 1);

}  // namespace

std::string_view kind_text(Pitfall pitfall) {
  return pitfall_names[index_of(pitfall)].kind;
}

std::string_view title_text(Pitfall pitfall) {
  return pitfall_names[index_of(pitfall)].title;
}

std::string line_text(const Trace& trace, const std::optional<SourceLine>& line) {
  return line ? fmt::format("{}:{}", trace.file(line->file).name, line->line) : "";
}

}  // namespace loopscope
