#include "trace/call_stack.h"

#include <algorithm>

namespace loopscope {

std::vector<PlaceId> call_stack(const Trace& trace, const Record& record) {
  std::vector<PlaceId> frames;
  for (PlaceId id = record.place; id != PlaceId::none; id = trace.place(id).caller) {
    frames.push_back(id);
  }
  std::ranges::reverse(frames);
  return frames;
}

std::size_t stack_depth(const Trace& trace, const Record& record) {
  std::size_t depth = 0;
  for (PlaceId id = record.place; id != PlaceId::none; id = trace.place(id).caller) ++depth;
  return depth;
}

bool stack_is_partial(const Trace& trace, const Record& record) {
  return std::ranges::any_of(call_stack(trace, record),
                             [&](PlaceId id) { return trace.place(id).after_gap; });
}

SourceLine statement_of(const Place& place) {
  if (place.statement.first == 0) return {place.file, place.line};
  return {place.file, place.statement.first, place.statement.last - place.statement.first};
}

// The engine also deletes and activates for reasons of its own, which are found further out.
Cause cause_of(const Trace& trace, const Record& record) {
  Cause found = Cause::none;
  for (PlaceId id = record.place; id != PlaceId::none; id = trace.place(id).caller) {
    const Place& place = trace.place(id);
    if (place.in_program) break;
    if (place.cause == Cause::none || place.cause == Cause::loop) continue;
    if (place.cause != Cause::activation && place.cause != Cause::deletion) return place.cause;
    found = place.cause;
  }
  return found;
}

bool is_by_loop(const Trace& trace, const Record& record) {
  for (PlaceId id = record.place; id != PlaceId::none && !trace.place(id).in_program;
       id = trace.place(id).caller) {
    if (trace.place(id).cause == Cause::loop) return true;
  }
  return false;
}

std::optional<SourceLine> program_line(const Trace& trace, const Record& record) {
  if (record.kind == Step::callback) {
    const Place& called = trace.place(static_cast<PlaceId>(record.value));
    if (called.in_program && called.file != FileId::none)
      return SourceLine{called.file, called.line};
    if (const Identity& event = trace.subject(record); event.callback_file != FileId::none)
      return SourceLine{event.callback_file, event.callback_line};
  }
  for (PlaceId id = record.place; id != PlaceId::none; id = trace.place(id).caller) {
    const Place& place = trace.place(id);
    if (place.in_program && place.file != FileId::none) return SourceLine{place.file, place.line};
  }
  return std::nullopt;
}

}  // namespace loopscope
