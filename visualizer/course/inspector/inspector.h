// In a lab, part of the engine is a student's, and its reports may be as wrong as its code. The
// inspector stands between the trace points and the listener, and at each step holds the engine's
// real memory to rules that the real engine always keeps. It follows the newest base.
#pragma once

#include <string>
#include <string_view>

#include "classic/base.h"
#include "trace/trace.h"

namespace loopscope::lab {

// The rules about one part of the engine. They hear of a step before the listener does.
class Rules {
 public:
  virtual ~Rules() = default;

  // `ev` is null unless the step is about an event that has been set up.
  virtual void step(event_base& base, const Report& report, const event* ev) = 0;
  // Of the functions that have a TraceFrame. A student may rename or add private functions, so
  // rules go by a frame's cause or its depth.
  virtual void entered(event_base& /*base*/, const Site& /*frame*/) {}
  virtual void left(event_base& /*base*/, const Site& /*frame*/) {}
};

Rules& heap_rules();
Rules& timer_rules();
Rules& dispatch_rules();
Rules& signal_rules();
Rules& poll_rules();

// Ends the run with the line "broken rule: RULE. FOUND" on stderr, which blames the step before it:
// the one being reported or, in `entered` and `left`, the last one.
void broken(std::string_view rule, const std::string& found);

// Outside the three functions of Rules, call this after `broken`.
void end_run_if_broken();

std::size_t frame_depth();           // in `left`, without the frame that has ended
bool is_event(const void* address);  // and so can be followed
std::string name(const event* ev);
std::string length_text(Duration length);  // "300 ms"
std::string timer_text(const event& ev);   // "tick (due at 300 ms)"

}  // namespace loopscope::lab
