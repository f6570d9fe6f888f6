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

std::optional<SourceLine> program_line(const Trace& trace, const Record& record) {
  // An event that was set up again may have been given another function than its first.
  if (record.kind == Step::callback && record.value > 0 &&
      record.value < std::ssize(trace.places)) {
    const Place& called = trace.place(static_cast<PlaceId>(record.value));
    if (called.in_program && called.file != FileId::none)
      return SourceLine{called.file, called.line};
  }
  if (const EventInfo& event = trace.event(record.event);
      record.kind == Step::callback && event.callback_file != FileId::none) {
    return SourceLine{event.callback_file, event.callback_line};
  }
  for (PlaceId id = record.place; id != PlaceId::none; id = trace.place(id).caller) {
    const Place& place = trace.place(id);
    if (place.in_program && place.file != FileId::none) return SourceLine{place.file, place.line};
  }
  return std::nullopt;
}

}  // namespace loopscope
