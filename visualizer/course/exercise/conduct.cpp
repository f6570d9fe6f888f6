#include "course/exercise/conduct.h"

#include <map>
#include <set>

#include "model/replay/replay.h"
#include "trace/bits.h"

namespace loopscope {
namespace {

bool begins_loop_wait(Step kind, LoopOwner owner) {
  return kind == (owner == LoopOwner::engine ? Step::wait_begins : Step::poll_blocks);
}

bool ends_loop_wait(Step kind, LoopOwner owner) {
  if (owner == LoopOwner::program) return kind == Step::poll_resumes;
  return kind == Step::wait_ended || kind == Step::wait_timed_out ||
         kind == Step::wait_interrupted || kind == Step::wait_failed;
}

bool comes_from_outside(Step kind) {
  return kind == Step::outside_action || kind == Step::client_received ||
         kind == Step::client_saw_close;
}

std::vector<StepList> lists_in(const std::map<std::string, StepList>& by_name) {
  std::vector<StepList> lists;
  lists.reserve(by_name.size());
  for (const auto& [name, steps] : by_name) lists.push_back(steps);
  return lists;
}

}  // namespace

// Under the real clock all work takes time, so there a short while does not count.
StepList hold_ups(const Trace& trace, LoopOwner owner) {
  const Micros allowed{trace.clock == Clock::real ? 50'000 : 0};
  StepList steps;
  ThreadId looping{};
  bool waiting = false;
  StepIndex latest = 0;
  for (StepIndex step = 1; step < trace.records.size(); ++step) {
    const Record& record = trace.records[step];
    if (!waiting && record.time() - trace.records[step - 1].time() > allowed &&
        (steps.empty() || steps.back() != latest)) {
      steps.push_back(latest);
    }
    if (begins_loop_wait(record.kind, owner)) {
      looping = record.thread;
      waiting = record.value != 0;
    }
    if (record.thread != looping || comes_from_outside(record.kind)) continue;
    latest = step;
    if (ends_loop_wait(record.kind, owner)) waiting = false;
  }
  return steps;
}

StepList timer_wake_ups(const Trace& trace, LoopOwner owner) {
  StepList steps;
  bool sleeps = false;
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    const Record& record = trace.records[step];
    if (begins_loop_wait(record.kind, owner)) sleeps = record.value != 0;
    const bool timed_out = owner == LoopOwner::engine
                               ? record.kind == Step::wait_timed_out
                               : record.kind == Step::poll_resumes && record.value == 0;
    if (timed_out && sleeps) steps.push_back(step);
  }
  return steps;
}

StepList unlocked_changes(const Trace& trace) {
  StepList steps;
  std::map<BaseId, ThreadId> looping;
  std::set<BaseId> locked;
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    const Record& record = trace.records[step];
    if (record.kind == Step::lock_acquired) locked.insert(record.base);
    if (record.kind == Step::loop_entered) looping[record.base] = record.thread;
    if (record.kind == Step::loop_returned) looping.erase(record.base);
    if (record.kind != Step::flag_set && record.kind != Step::flag_cleared) continue;
    const auto loop = looping.find(record.base);
    if (loop != looping.end() && loop->second != record.thread && !locked.contains(record.base))
      steps.push_back(step);
  }
  return steps;
}

// Only epoll has edges. The other back ends ignore EV_ET.
StepList level_watches(const Trace& trace) {
  StepList steps;
  std::map<BaseId, Method> methods;
  Replay replay(trace);
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    const Record& record = trace.records[step];
    if (record.kind == Step::backend_chosen)
      methods[record.base] = static_cast<Method>(record.value);
    if (record.kind != Step::flag_set || record.index != flag::inserted) continue;
    replay.seek(step);
    const EventState& event = replay.state().event(record.event());
    const bool watches = (event.ev_events & (condition::read | condition::write)) != 0;
    const bool by_edge =
        (event.ev_events & condition::edge) != 0 && methods[record.base] == Method::epoll;
    if (watches && !by_edge && (event.ev_flags & flag::internal) == 0) steps.push_back(step);
  }
  return steps;
}

StepIndex last_deed(const Trace& trace, StepIndex step) {
  const auto is_passive = [](Step kind) {
    return comes_from_outside(kind) || kind == Step::thread_ended || kind == Step::program_ended;
  };
  while (step > 0 && is_passive(trace.records[step].kind)) --step;
  return step;
}

StepList calls_of(const Trace& trace, std::string_view function) {
  StepList steps;
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    const Record& record = trace.records[step];
    if (record.kind == Step::function_entered && trace.place(record.place).function == function)
      steps.push_back(step);
  }
  return steps;
}

std::vector<StepList> stand_ins(const Trace& trace, std::string_view printed, bool any_callback) {
  const Pattern printing{.kinds = {Step::output}, .printed = std::string(printed)};
  std::map<std::string, StepList> printers;
  std::map<std::string, StepList> callbacks;
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    const Record& record = trace.records[step];
    if (record.kind == Step::callback) callbacks[trace.subject(record).callback].push_back(step);
    if (!printed.empty() && printing.matches(trace, record))
      printers[trace.place(record.place).function].push_back(step);
  }
  if (printers.empty() && any_callback) return lists_in(callbacks);
  std::vector<StepList> lists = lists_in(printers);
  // A function may work before it prints. Then it began with the callback.
  for (const auto& [function, prints] : printers) {
    StepList beginnings;
    for (const StepIndex step : prints)
      beginnings.push_back(enclosing_callback(trace, step).value_or(step));
    lists.push_back(std::move(beginnings));
  }
  return lists;
}

std::optional<StepIndex> enclosing_callback(const Trace& trace, StepIndex step) {
  int returned = 0;
  for (StepIndex earlier = step; earlier > 0; --earlier) {
    const Record& record = trace.records[earlier];
    if (record.thread != trace.records[step].thread) continue;
    if (earlier < step && leaves_callback(record.kind)) ++returned;
    if (!enters_callback(record.kind)) continue;
    if (returned == 0 && record.kind == Step::callback) return earlier;
    if (returned > 0) --returned;
  }
  return std::nullopt;
}

// event_active can pass EV_TIMEOUT too, so it is the expiry that is looked for.
bool is_call_of_timer(const Trace& trace, StepIndex call) {
  const Record& called = trace.records[call];
  for (StepIndex step = call - 1; step > 0; --step) {
    const Record& record = trace.records[step];
    if (record.event() != called.event()) continue;
    if (record.kind == Step::callback) break;
    if (record.kind == Step::flag_cleared && record.index == flag::timeout)
      return (called.index & condition::timeout) != 0;
    if (record.kind == Step::timer_due) return true;
  }
  return false;
}

bool is_call_of_signal(const Trace& trace, StepIndex call) {
  for (StepIndex step = call; step > 0; --step) {
    const Record& record = trace.records[step];
    if (record.kind == Step::event_set && record.event() == trace.records[call].event())
      return (record.value & condition::signal) != 0;
  }
  return false;
}

}  // namespace loopscope
