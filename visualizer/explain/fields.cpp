#include "explain/fields.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {
namespace {

std::string name_or_null(const Trace& trace, const State& state, EventId id) {
  return id == EventId::none ? "null" : trace.identity(id, state.step()).name;
}

std::string base_text(BaseId id) {
  return id == BaseId::none ? "null" : fmt::format("base {}", index_of(id));
}

std::string bits_value(int bits, const std::string& names) {
  return fmt::format("{} {}", hex_text(bits), names);
}

std::string fd_text(const EventState& event) {
  if ((event.ev_events & condition::signal) == 0) return std::to_string(event.ev_fd);
  return fmt::format("{} ({})", event.ev_fd, signal_text(event.ev_fd));
}

std::string signals_text(const SignalPairState& sig, const auto& describe) {
  std::vector<std::string> parts;
  for (const auto& [number, signal] : sig.signals) {
    if (const std::string text = describe(signal); !text.empty()) {
      parts.push_back(fmt::format("{}: {}", signal_text(number), text));
    }
  }
  return parts.empty() ? "none" : fmt::format("{}", fmt::join(parts, ", "));
}

void append(std::vector<Field>& fields, const std::vector<Field>& more) {
  fields.insert(fields.end(), more.begin(), more.end());
}

std::vector<Field> classic_base_fields(const State& state, const BaseState& base) {
  return {
      {"eventqueue", count_text(base.eventqueue.size, "event"),
       "Every event whose descriptor or signal is watched, in order of adding."},
      {"event_tv", time_text(base.since_start(base.event_tv)),
       "The time before the last wait. Without a monotonic clock it reveals a jump backwards."},
      {"sig.evsignal_caught", fmt::format("{:d}", base.sig.evsignal_caught),
       "Set by the handler, so that the loop looks at the counters only when it must."},
      {"sig.evsigcaught",
       signals_text(base.sig,
                    [](const SignalState& signal) { return std::to_string(signal.caught); }),
       "For each signal, how often it has arrived since the loop last looked."},
      {"sig.evsigevents",
       signals_text(
           base.sig,
           [](const SignalState& signal) { return count_text(signal.events.size, "event"); }),
       "For each signal, the events that wait for it."},
      {"evsignal_base", base_text(state.evsignal_base),
       "A global: the one base that receives signals, since a handler is given no argument."},
  };
}

std::vector<Field> modern_base_fields(const Trace& trace, const State& state,
                                      const BaseState& base) {
  const ModernBaseState& modern = base.modern;
  const ThreadsState& threads = modern.threads;
  const auto thread_or = [](std::optional<ThreadId> thread, const char* otherwise) {
    return thread ? thread_text(*thread) : otherwise;
  };
  const auto in_use = std::ranges::count_if(
      modern.io, [](const EvmapEntry& entry) { return entry.events.size > 0; });
  return {
      {"io", count_text(in_use, "descriptor"),
       "evmap: for each descriptor, its events and how many want what."},
      {"sigmap",
       signals_text(
           base.sig,
           [](const SignalState& signal) { return count_text(signal.events.size, "event"); }),
       "The same for signals."},
      {"changelist", count_text(std::ssize(modern.changelist), "change"),
       "If turned on: what epoll will be told just before the next wait."},
      {"n_common_timeouts", std::to_string(modern.common_timeouts.size()),
       "How many lists of equal timers common_timeout_queues has."},
      {"active_later_queue", count_text(modern.active_later_queue.size, "callback"),
       "Callbacks that become active at the start of the next iteration."},
      {"n_deferreds_queued", std::to_string(modern.n_deferreds_queued),
       "Callbacks without an event in this iteration. Past 32 they wait for the next."},
      {"virtual_event_count", std::to_string(modern.virtual_event_count),
       "Reasons to keep looping that are not events."},
      {"current_event", name_or_null(trace, state, modern.current_event),
       "The event whose callback is running."},
      {"event_running_priority", std::to_string(modern.event_running_priority),
       "The queue being served, or -1."},
      {"event_continue", fmt::format("{:d}", modern.event_continue),
       "Set when something more urgent is waiting: poll again after this callback."},
      {"th_base_lock", threads.has_lock ? thread_or(threads.lock_holder, "free") : "null",
       "Guards all of these fields. Null unless threads were turned on before the base was made."},
      {"th_owner_id", thread_or(threads.loop_thread, "none"),
       "The thread that runs the loop. Any other must wake it after a change."},
      {"current_event_waiters", std::to_string(threads.current_event_waiters),
       "Threads asleep on current_event_cond until the running callback returns."},
      {"is_notify_pending", fmt::format("{:d}", threads.is_notify_pending()),
       "A wake-up is on its way, so another need not be written."},
      {"flags", hex_text(modern.flags), "The EVENT_BASE_FLAG_ bits that it was configured with."},
      {"evsig_base", base_text(state.evsignal_base),
       "A global: the one base that receives signals, since a handler is given no argument."},
  };
}

std::vector<Field> modern_event_fields(const Trace& trace, const State& state,
                                       const EventState& event) {
  constexpr auto closures =
      std::to_array<std::string_view>({"EVENT", "EVENT_SIGNAL", "EVENT_PERSIST", "CB_SELF",
                                       "CB_FINALIZE", "EVENT_FINALIZE", "EVENT_FINALIZE_FREE"});
  const Micros interval = event.modern.ev_io_timeout;
  const bool signal = (event.ev_events & condition::signal) != 0;
  return {
      {"ev_closure",
       fmt::format("EV_CLOSURE_{}", closures[index_of(event.modern.ev_closure) % closures.size()]),
       "How the loop runs it: once, once for each signal, or after arming it again."},
      {"ev_io_timeout", interval == Micros::zero() ? "none" : time_text(interval),
       "The interval at which a persistent event repeats. It shares its memory with ev_ncalls, "
       "which only signal events have."},
      {signal ? "ev_signal_next" : "ev_io_next",
       name_or_null(trace, state, event.link(Chain::watchers).next),
       "The next event on the same descriptor or signal."},
      {"ev_next_with_common_timeout", name_or_null(trace, state, event.link(Chain::common).next),
       "The next timer on its common-timeout list. It shares its memory with min_heap_idx."},
  };
}

}  // namespace

std::vector<Field> event_fields(const Trace& trace, const State& state, EventId id) {
  const EventState& event = state.event(id);
  const bool timed = event.ev_timeout != Micros::zero();
  const auto next = [&](Chain chain) { return name_or_null(trace, state, event.link(chain).next); };
  std::vector<Field> fields{
      {"ev_flags", bits_value(event.ev_flags, flags_text(event.ev_flags)),
       "Which of the loop's structures hold this event now."},
      {"ev_events", bits_value(event.ev_events, conditions_text(event.ev_events)),
       "What the program asked to be told about. A plain timer asks for nothing."},
      {"ev_res", bits_value(event.ev_res, conditions_text(event.ev_res)),
       "What happened, as of the last activation. It is passed to the callback."},
      {"ev_fd", fd_text(event),
       "The descriptor, or the signal's number. Timers use -1 by convention."},
      {"ev_timeout",
       timed ? time_text(state.base(event.ev_base).since_start(event.ev_timeout)) : "none",
       "The deadline: a moment, not a duration. It only counts while TIMEOUT is set."},
      {"min_heap_idx", std::to_string(event.min_heap_idx),
       "Its slot in the timer heap, or -1. So it can be removed without a search."},
      {"ev_pri", std::to_string(event.ev_pri),
       "The active queue it joins. A lower number runs first."},
      {"ev_ncalls", std::to_string(event.ev_ncalls),
       "Calls still owed. It counts down, once for each call."},
      {"ev_pncalls",
       event.ev_pncalls ? fmt::format("a local that holds {}", event.countdown) : "null",
       "Points at the dispatcher's own countdown, so that deleting the event can stop the "
       "repeats."},
      {"ev_callback", trace.identity(id, state.step()).callback,
       "The function to call, with ev_fd, ev_res and ev_arg."},
      {"ev_arg", "the program's own",
       "A pointer that is handed back to the callback. The loop never looks at it."},
      {"ev_base", base_text(event.ev_base), "The loop that this event belongs to."},
      {"ev_active_next", next(Chain::active), "The next event in its active queue."},
  };
  if (trace.engine == Engine::classic) {
    append(fields, {{"ev_next", next(Chain::inserted), "The next event on eventqueue."},
                    {"ev_signal_next", next(Chain::watchers),
                     "The next event that waits for the same signal."}});
  } else {
    append(fields, modern_event_fields(trace, state, event));
  }
  return fields;
}

std::vector<Field> base_fields(const Trace& trace, const State& state, BaseId id) {
  const BaseState& base = state.base(id);
  const SignalPairState& sig = base.sig;
  std::vector<Field> fields{
      {"event_count", std::to_string(base.event_count),
       "Places that the program's events hold in the lists and the heap; one event can count three "
       "times. At 0 the loop returns."},
      {"event_count_active", std::to_string(base.event_count_active),
       "Events in the active queues. While there are any, the loop does not sleep."},
      {"tv_cache", base.tv_cache ? time_text(base.since_start(*base.tv_cache)) : "not valid",
       "The time as read after the last wait. Callbacks count their timeouts from it."},
      {"timeheap",
       fmt::format("n = {}, a = {}", base.timeheap.slots.size(), base.timeheap.capacity),
       "The events that have a deadline: n slots in use, of a allocated."},
      {"nactivequeues", std::to_string(base.activequeues.size()),
       "How many priorities there are. activequeues has a list for each."},
      {"event_gotterm", fmt::format("{:d}", base.event_gotterm),
       "Set by loopexit's timer: stop before the next iteration."},
      {"event_break", fmt::format("{:d}", base.event_break),
       "Set by loopbreak: stop as soon as the running callback returns."},
      {"evsel", std::string(base.method == Method::none ? "none" : method_text(base.method)),
       "The back end: a table of functions for one way of waiting. evbase is its private state."},
      {"sig.ev_signal_pair",
       fmt::format("fd {} and fd {}", sig.ev_signal_pair[0], sig.ev_signal_pair[1]),
       "The handler writes into one, and the loop watches the other."},
      {"sig.ev_signal_added", fmt::format("{:d}", sig.ev_signal_added),
       "Whether the pair is watched. That begins with the first signal event."},
      {"sig.sh_old",
       signals_text(
           sig, [](const SignalState& signal) { return signal.saved_in_sh_old ? "saved" : ""; }),
       "What each watched signal did before, to be put back when its last event goes."},
      {"sig.sh_old_max", std::to_string(sig.sh_old_max),
       "The length of sh_old, which is indexed by signal."},
  };
  append(fields, trace.engine == Engine::classic ? classic_base_fields(state, base)
                                                 : modern_base_fields(trace, state, base));
  fields.push_back({"current_base", base_text(state.current_base),
                    "A global: the base that functions without a base argument use."});
  return fields;
}

}  // namespace loopscope
