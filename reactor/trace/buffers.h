// What the trace points of both engines' buffers need to work out.
// A reader of the engines can skip this.
#pragma once

#include <cerrno>
#include <cstdint>

#include "trace/trace.h"

namespace loopscope {

// Returns what a system call returned, or minus errno if it failed.
inline std::int64_t traced_result(std::int64_t result) {
  return result < 0 ? -errno : result;
}

// Returns the Notice bits for which there is a callback.
inline int traced_callbacks(const IsBufferevent auto& bev) {
  return (bev.readcb ? 1 : 0) | (bev.writecb ? 2 : 0) |
         (bev.errorcb ? 4 : 0);
}

// Returns the step for comparing a length with its low mark.
inline Step traced_low_mark(bool met) {
  return met ? Step::low_mark_met : Step::low_mark_not_met;
}

// Returns whether a buffer holds another whole line. No step holds
// a byte of the data, so the visualizer could not find that out. If
// nobody is watching, nothing is searched.
inline bool traced_line_remains(const evbuffer& buf, auto style,
                                auto first_line_end) {
  return listener && first_line_end(buf, style).found();
}

// Names a bufferevent after the first callback that it has, and
// tells its two events which of the program's they lead to.
inline void trace_callback_names(const IsBufferevent auto& bev) {
  if (bev.readcb) trace_alias(&bev.ev_read, bev.readcb);
  if (bev.writecb) trace_alias(&bev.ev_write, bev.writecb);
  if (bev.readcb || bev.writecb) {
    trace_alias(object_address(bev),
                bev.readcb ? bev.readcb : bev.writecb);
  } else if (bev.errorcb) {
    trace_alias(object_address(bev), bev.errorcb);
  }
}

}  // namespace loopscope
