// A likely mistake of the program's.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "trace/call_stack.h"

namespace loopscope {

enum class Pitfall : std::uint8_t {
  timer_not_repeating,
  loop_empty,
  write_spin,
  eof_spin,
  cross_thread_no_wakeup,
  set_while_pending,
  event_memory_gone,
  close_before_del,
  signal_two_bases,
  blocking_callback,
  priority_starvation,
  loopbreak_before_loop,
  fork_no_reinit,
  regular_file,
  reentrant_loop,
  base_freed_first,
};

std::string_view kind_text(Pitfall pitfall);   // "eof-spin", which scripts rely on
std::string_view title_text(Pitfall pitfall);  // "Spinning at end of file"

struct Finding {
  Pitfall pitfall{};
  StepIndex step = 0;  // the one that shows it
  EventId event = EventId::none;
  std::optional<SourceLine> line;  // of the program, if its source is known
  std::string text;
  std::string fix;
  StepIndex certain_at = 0;  // it tells of no step after this one
  std::string event_name;    // as the text has it
};

// "server.c:42", or empty.
std::string line_text(const Trace& trace, const std::optional<SourceLine>& line);

}  // namespace loopscope
