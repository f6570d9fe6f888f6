#include "explain/why/buffers.h"

#include <fmt/format.h>

#include "explain/why/past.h"
#include "model/buffers/queries.h"
#include "model/meanings/objects.h"
#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// The step that entered the innermost callback, the library's too, that this step's thread is in.
Past::Found call_around(const Past& past, StepIndex step) {
  for (const ThreadId thread = past[step].thread; step-- > 0;) {
    const Record& record = past[step];
    if (record.thread != thread) continue;
    if (enters_callback(record.kind)) return step;
    if (leaves_callback(record.kind)) step = std::min(step, static_cast<StepIndex>(record.value));
  }
  return std::nullopt;
}

// What the library did or found at this step, if it is a reason to call the program.
std::optional<Reason> deed_link(const Past& past, StepIndex step) {
  const Record& record = past[step];
  const std::string bytes = bytes_text(record.value);
  const auto link = [step](const char* title, std::string text) {
    return Reason{title, std::move(text), step};
  };
  switch (record.kind) {
    case Step::buffer_read:
      if (record.value <= 0) return std::nullopt;
      return link("Read", fmt::format("The library read {} from fd {} into the input.", bytes,
                                      record.index));
    case Step::buffer_written:
      if (record.value <= 0) return std::nullopt;
      return link("Written", fmt::format("The kernel took {} from the output.", bytes));
    case Step::pair_transfers:
      return link("Sent", fmt::format("{} sent {} to its partner.", past.trace.subject(record).name,
                                      bytes));
    case Step::direction_failed:
      return link("Stopped",
                  fmt::format("That direction stopped, with {}.", happenings_text(record.index)));
    case Step::connect_finished:
      return record.value == 0 ? link("Connected", "The socket had no error.")
                               : link("Not connected", past.trace.error_text(record.value) + '.');
    case Step::connect_refused: return link("Refused", "The connection was refused.");
    case Step::input_still_full:
      return link("Still full", "The read callback had left the input at its high watermark.");
    case Step::listener_accepted:
      return link("Accepted",
                  fmt::format("The library accepted a connection as fd {}.", record.index));
    case Step::listener_failed:
      return link("Failed", fmt::format("accept failed: {}.", past.trace.error_text(record.value)));
    default: return std::nullopt;
  }
}

// How the library came to report something at `report`: from the loop, or in the program's call.
void add_report_links(const Replay& replay, const Past& past, std::vector<Reason>& chain,
                      StepIndex report) {
  const Past::Found around = call_around(past, report);
  const bool by_loop = past.by_loop(past[report]);
  if (by_loop && around && past[*around].kind == Step::library_callback) {
    chain = why_it_ran(replay, *around).chain;
    chain.pop_back();
  } else if (!by_loop) {
    // The place of a callback step is the engine's, inside the program's call.
    Reason link{"Asked", past.call_text(report) + ".", report};
    Record in_engine = past[report];
    in_engine.kind = Step::unknown_step;
    link.line = program_line(past.trace, in_engine);
    chain.push_back(std::move(link));
  }

  // Only a step of this very call into the library is a reason.
  const auto is_nearby = [&](const Record& record) { return record.thread == past[report].thread; };
  for (StepIndex step = report; step-- > around.value_or(0);) {
    if (!is_nearby(past[step])) continue;
    if (leaves_callback(past[step].kind) && by_loop) {
      step = std::min(step, static_cast<StepIndex>(past[step].value));
    } else if (!by_loop && past.call_text(step) != past.call_text(report)) {
      return;
    } else if (auto deed = deed_link(past, step)) {
      if (!by_loop) chain.back().step = step;
      return chain.push_back(*std::move(deed));
    }
  }
}

// The step that first marked a deferred callback as pending, if this call answers one.
Past::Found deferral_of(const Past& past, StepIndex call) {
  const Past::Found taken =
      past.last(call, [&](const Record& record) { return record.thread == past[call].thread; });
  if (!taken || past[*taken].kind != Step::notice_taken) return std::nullopt;
  const Record& wanted = past[*taken];
  Past::Found first;
  for (StepIndex step = *taken; step-- > 0;) {
    const Record& record = past[step];
    if (record.subject != wanted.subject) continue;
    if (record.kind == Step::bufferevent_made) break;
    const bool same =
        record.index == wanted.index && (wanted.value == 0 || (record.value & wanted.value) != 0);
    if (record.kind == Step::notice_taken && same) break;
    if (record.kind == Step::notice_deferred && same) first = step;
  }
  return first;
}

class LibraryObstacleFinder {
 public:
  LibraryObstacleFinder(const Replay& replay, EventId event)
      : past_(replay, event, replay.step()),
        state_(replay.state()),
        owner_(owner_of(replay.trace(), state_, event)),
        whole_(state_.buffers.bufferevent(owner_)),
        found_{.awaited = event} {}

  LibraryObstacles find() && {
    if (const ListenerState& listener = state_.buffers.listener(owner_);
        listener.life == Life::alive) {
      explain_listener(listener);
    } else if (whole_.free_requested) {
      add_link("Freed", {Step::free_requested});
      stop("No callback", "A bufferevent that has been freed calls none of its callbacks.");
    } else if (past_.event == whole_.read.event) {
      if (!explain_either(whole_.read, "read", "Reading")) explain_reading();
    } else if (past_.event == whole_.write.event) {
      if (!explain_either(whole_.write, "write", "Writing")) explain_writing();
    } else if (past_.event == whole_.deferred && !is_waiting(past_.event)) {
      stop("Nothing deferred", "It is queued only when a callback of its bufferevent is deferred.");
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::int64_t length(const DirectionState& half) const {
    return state_.buffers.buffer(half.buffer).total_len;
  }
  [[nodiscard]] bool is_waiting(EventId event) const {
    return (state_.event(event).ev_flags & (flag::inserted | flag::active | flag::active_later)) !=
           0;
  }
  [[nodiscard]] Past::Found last(Past::Kinds kinds, int index_bits = 0) const {
    return past_.last(state_.steps, [&](const Record& record) {
      return record.subject == Thing{owner_} && is_one_of(record, kinds) &&
             (index_bits == 0 || (record.index & index_bits) != 0);
    });
  }
  // The latest step of these kinds, which is the program's doing.
  void add_link(const char* title, Past::Kinds kinds, int index_bits = 0) {
    if (const Past::Found step = last(kinds, index_bits))
      found_.chain.push_back(past_.reason(title, past_.call_text(*step) + ".", *step));
  }
  void missing(const char* title, std::string text) {
    found_.chain.push_back({title, std::move(text)});
  }
  // The event's own state is only a result of this.
  void stop(const char* title, std::string text) {
    missing(title, std::move(text));
    found_.awaited = EventId::none;
  }

  void explain_listener(const ListenerState& listener) {
    if (!listener.enabled) {
      add_link("Disabled", {Step::listener_switched, Step::listener_made});
      stop("Not enabled", "A disabled listener accepts nothing. Call evconnlistener_enable.");
    } else if (!listener.has_callback) {
      stop("No callback", "The listener has none. Give it one with evconnlistener_set_cb.");
    }
  }

  // Returns true if there is no more to say.
  bool explain_either(const DirectionState& half, std::string_view kind,
                      std::string_view activity) {
    const bool reads = &half == &whole_.read;
    if (!half.has_callback) {
      missing(
          "No callback",
          fmt::format("The bufferevent has no {} callback, so the library calls nothing.", kind));
    } else if (half.pending) {
      if (const auto step =
              last({Step::notice_deferred}, static_cast<int>(reads ? Notice::read : Notice::write)))
        found_.chain.push_back(
            {"Deferred", "It is pending, and runs when that queue entry does.", step});
      found_.awaited = whole_.deferred;
      return true;
    }

    const int direction = reads ? condition::read : condition::write;
    const Past::Found failed =
        last({Step::direction_failed}, reads ? happening::reading : happening::writing);
    const bool has_stopped =
        failed > last({Step::directions_enabled}, direction) && !is_waiting(past_.event);
    if (has_stopped) {
      found_.chain.push_back(*deed_link(past_, *failed));
      stop("Not enabled again",
           fmt::format("{} stays stopped until bufferevent_enable is called.", activity));
    } else if (!half.enabled && !(whole_.connecting && !reads)) {
      add_link("Disabled", {Step::directions_disabled}, direction);
      stop("Not enabled", fmt::format("{} is disabled. Call bufferevent_enable with {}.", activity,
                                      conditions_text(direction)));
    }
    return found_.awaited == EventId::none;
  }

  // Returns true if an attempt to connect has left both events deleted.
  bool explain_failed_connection() {
    const Past::Found ended = last({Step::connect_finished});
    if (!ended || past_[*ended].value == 0 || is_waiting(past_.event)) return false;
    found_.chain.push_back(*deed_link(past_, *ended));
    stop("No connection", "Both events were deleted when connecting failed.");
    return true;
  }

  void explain_reading() {
    const DirectionState& half = whole_.read;
    if (whole_.read_suspended) {
      if (const Past::Found step = last({Step::reading_suspended}))
        found_.chain.push_back(
            {"Suspended",
             fmt::format("The input reached its high watermark of {}.", bytes_text(half.high)),
             step});
      return stop("Not drained",
                  half.low > length(half)
                      ? fmt::format("Its low watermark of {} is higher still, so the callback "
                                    "cannot run to drain it.",
                                    number_text(half.low))
                      : "Nothing more is read until the program takes bytes from the input.");
    }
    if (explain_failed_connection()) return;
    if (length(half) < half.low) {
      add_link("Watermark", {Step::low_mark_set}, condition::read);
      missing("Too little", fmt::format("The input holds {}, and the callback needs {}.",
                                        bytes_text(length(half)), number_text(half.low)));
    } else if (length(half) > 0) {
      missing("Nothing new",
              fmt::format("The input holds {}, but only bytes that arrive are reported.",
                          bytes_text(length(half))));
    }
    if (whole_.is_pair) explain_sender(state_.buffers.bufferevent(whole_.partner), "Its partner");
  }

  void explain_writing() {
    const DirectionState& half = whole_.write;
    if (explain_failed_connection()) return;
    if (whole_.is_pair) return explain_sender(whole_, "It");
    if (is_waiting(past_.event)) {
      if (length(half) > half.low)
        missing("Not drained",
                fmt::format("The output holds {}, and the callback waits until that is down to {}.",
                            bytes_text(length(half)), number_text(half.low)));
    } else if (length(half) == 0) {
      stop("Nothing to write",
           "The write event is added only when there is output, or by bufferevent_enable.");
    } else if (past_.trace.engine == Engine::classic) {
      stop("Not started",
           "In 1.4, adding straight to the output starts nothing. Use bufferevent_write.");
    }
  }

  void explain_sender(const BuffereventState& sender, std::string_view who) {
    if (whole_.partner == ObjectId::none)
      return stop("No partner", "The other end of the pair has been freed.");
    const BuffereventState& receiver = state_.buffers.bufferevent(sender.partner);
    Hindrance cause = Hindrance::reading_suspended;
    if (!receiver.read.enabled) cause = Hindrance::reading_disabled;
    if (!sender.write.enabled) cause = Hindrance::writing_disabled;
    if (length(sender.write) == 0) cause = Hindrance::no_output;
    if (cause == Hindrance::reading_suspended && !receiver.read_suspended)
      return stop("Not sent", fmt::format("{} has output, which has not been moved yet.", who));
    stop("Not sent", fmt::format("{} sends nothing, because {}.", who, hindrance_text(cause)));
  }

  const Past past_;
  const State& state_;
  const ObjectId owner_;
  const BuffereventState& whole_;
  LibraryObstacles found_;
};

}  // namespace

Explanation why_object_called(const Replay& replay, StepIndex call) {
  const Record& record = replay.trace().records[call];
  const Past past(replay, record.event(), call);
  const std::string& function = past.trace.subject(record).callback;
  Explanation why{record.event(), fmt::format("Why did {} run?", function)};

  const Past::Found deferred = deferral_of(past, call);
  add_report_links(replay, past, why.chain, deferred.value_or(call));
  if (deferred)
    why.chain.push_back(
        {"Deferred", "The call was left to the loop, in an active queue.", deferred});
  why.chain.push_back(past.reason("Called", fmt::format("The library called {}.", function), call));
  return why;
}

std::optional<StepIndex> object_call_in_progress(const Replay& replay, EventId event) {
  const auto& running = replay.state().threads[index_of(replay.moment().record.thread)].callbacks;
  if (running.empty() || running.back().event != event || running.back().of_library)
    return std::nullopt;
  const StepIndex entered = running.back().entered;
  if (!buffers::is_about_object(replay.trace(), replay.trace().records[entered]))
    return std::nullopt;
  return entered;
}

LibraryObstacles library_obstacles(const Replay& replay, EventId event) {
  return LibraryObstacleFinder(replay, event).find();
}

}  // namespace loopscope
