#include "model/run/goals.h"

#include <algorithm>

#include "trace/words.h"

namespace loopscope {
namespace {

// How far to look back for a thread's previous step, among those of other threads.
constexpr StepIndex short_memory = 4096;

int bits_changed(const Replay& replay) {
  const std::vector<FlagChange>& changes = replay.history().event(replay.record().event()).flags;
  const auto change = std::ranges::lower_bound(changes, replay.step(), {}, &FlagChange::step);
  if (change == changes.end() || change->step != replay.step()) return 0;
  return change->flags ^ (change == changes.begin() ? 0 : std::prev(change)->flags);
}

// The same thread's latest earlier step that has a call stack.
const Record* previous_with_stack(const Replay& replay) {
  const std::vector<Record>& records = replay.trace().records;
  const StepIndex now = replay.step();
  for (StepIndex back = 1; back <= std::min(now, short_memory); ++back) {
    const Record& earlier = records[now - back];
    if (earlier.thread == records[now].thread && earlier.place != PlaceId::none) return &earlier;
  }
  return nullptr;
}

// The innermost frame of a step's stack that passes the test.
const Place* frame_where(const Trace& trace, const Record& record, const auto& test) {
  for (PlaceId id = record.place; id != PlaceId::none; id = trace.place(id).caller) {
    if (test(trace.place(id))) return &trace.place(id);
  }
  return nullptr;
}

Player::Goal engine_line_reached(SourceLine line) {
  return [line](const Replay& replay) {
    const Place& place = replay.trace().place(replay.record().place);
    return place.file == line.file && place.statement.contains(line.line);
  };
}

}  // namespace

Player::Goal event_changes(EventId event) {
  return [event](const Replay& replay) {
    if (replay.record().event() != event) return false;
    switch (replay.record().kind) {
      case Step::event_set:
      case Step::event_freed:
      case Step::memory_freed:
      case Step::priority_set:
      case Step::deadline_set:
      case Step::deadline_corrected:
      case Step::add_deadline_absolute:
      case Step::add_deadline_common:
      case Step::callback:
      case Step::library_callback: return true;
      default: return bits_changed(replay) != 0;
    }
  };
}

Player::Goal flag_changes(EventId event, int bit) {
  return [event, bit](const Replay& replay) {
    return (event == EventId::none || replay.record().event() == event) &&
           (bits_changed(replay) & bit) != 0;
  };
}

Player::Goal line_reached(const Trace& trace, SourceLine line) {
  if (!trace.file(line.file).in_program) return engine_line_reached(line);
  return [line](const Replay& replay) {
    const Record& record = replay.record();
    if (record.kind == Step::callback && program_line(replay.trace(), record) == line) return true;
    const auto frame_of = [&](const Record& of) {
      return frame_where(replay.trace(), of, [&](const Place& place) {
        return place.file == line.file && place.line == line.line;
      });
    };
    if (frame_of(record) == nullptr) return false;
    const Record* before = previous_with_stack(replay);
    return before == nullptr || frame_of(*before) != frame_of(record);
  };
}

Player::Goal function_entered(std::string_view name) {
  return [wanted = lower_case(name)](const Replay& replay) {
    const Trace& trace = replay.trace();
    const auto is_wanted = [&](const std::string& function) {
      return function.size() == wanted.size() && lower_case(function) == wanted;
    };
    const auto calls_it = [&](const Record& record) {
      return record.kind == Step::callback && is_wanted(trace.subject(record).callback);
    };
    // One call is told from the next by the line that made it.
    const auto called_from = [&](const Record& record) {
      const Place* frame =
          frame_where(trace, record, [&](const Place& place) { return is_wanted(place.function); });
      return frame != nullptr ? std::optional(frame->caller) : std::nullopt;
    };

    const Record& record = replay.record();
    if (calls_it(record)) return true;
    if (!called_from(record)) return false;
    const Record* before = previous_with_stack(replay);
    return before == nullptr || (!calls_it(*before) && called_from(*before) != called_from(record));
  };
}

Player::Goal time_reached(Micros time) {
  return [time](const Replay& replay) {
    return replay.record().time() >= time &&
           (replay.step() == 0 || replay.trace().records[replay.step() - 1].time() < time);
  };
}

Player::Goal sentence_contains(std::string_view words) {
  return [wanted = lower_case(words)](const Replay& replay) {
    return lower_case(sentence(replay.moment())).find(wanted) != std::string::npos;
  };
}

}  // namespace loopscope
