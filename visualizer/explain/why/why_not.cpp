// Why an event's callback is not running: the links that it has, and the one that is missing.
#include <fmt/format.h>

#include <algorithm>

#include "explain/why/buffers.h"
#include "explain/why/past.h"
#include "explain/why/traffic.h"
#include "model/buffers/queries.h"
#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {
namespace {

class ObstacleFinder {
 public:
  ObstacleFinder(const Replay& replay, EventId id)
      : past_(replay, id, replay.step()),
        state_(replay.state()),
        event_(state_.event(id)),
        base_(state_.base(event_.ev_base)),
        end_(replay.step() + 1) {}

  std::vector<Reason> chain() && {
    if (event_.life == Life::unborn) {
      missing("Not set up", "Nothing has set this event up yet.");
    } else if (has(flag::active | flag::active_later)) {
      explain_queued();
    } else if (explain_in_transit()) {
    } else if (event_.life == Life::freed) {
      explain_freed();
    } else if (has(flag::inserted | flag::timeout)) {
      explain_pending();
    } else {
      explain_idle();
    }
    return std::move(chain_);
  }

 private:
  [[nodiscard]] bool has(int flags) const { return (event_.ev_flags & flags) != 0; }
  Reason& missing(std::string title, std::string text) {
    return chain_.emplace_back(Reason{std::move(title), std::move(text)});
  }
  void link(std::string title, std::string text, StepIndex step) {
    chain_.push_back(past_.reason(std::move(title), std::move(text), step));
  }
  [[nodiscard]] Past::Found last_of_base(Past::Kinds kinds) const {
    return past_.last(end_, [&](const Record& record) {
      return record.base == event_.ev_base && is_one_of(record, kinds);
    });
  }

  // The loop is between two of the steps that take an event to its call.
  bool explain_in_transit() {
    const auto latest = past_.last_own(
        end_,
        {Step::timer_due, Step::common_due, Step::one_shot_deleted, Step::dequeued_and_deleted,
         Step::persistent_kept, Step::dequeued_only, Step::activated, Step::callback,
         Step::library_callback, Step::no_calls_owed, Step::signal_owes_no_call});
    if (!latest ||
        latest < last_of_base({Step::iteration, Step::loop_returned, Step::loop_abandoned}))
      return false;
    const Record& record = past_[*latest];
    if (is_one_of(record, {Step::timer_due, Step::common_due})) {
      past_.add_deadline_links(chain_, *latest);
      link("Due", "The loop saw that its deadline had come.", *latest);
      missing("Not queued", "The loop is just moving it to an active queue.");
      return true;
    }
    if (!is_one_of(record, {Step::one_shot_deleted, Step::dequeued_and_deleted,
                            Step::persistent_kept, Step::dequeued_only})) {
      return false;
    }
    add_activation();
    missing("Not called", "Its turn has come. The loop calls it in the next few steps.");
    return true;
  }

  void add_activation() {
    if (const auto activation = past_.last_own(end_, {Step::activated}))
      past_.add_activation_links(chain_, *activation);
  }

  void explain_queued() {
    if (has(flag::active_later)) {
      if (const auto put_off = past_.last_own(end_, {Step::later_joined}))
        link("Put off", "It joined the later queue.", *put_off);
      missing("Not queued", "It joins an active queue when the next iteration begins.");
      return explain_loop();
    }
    add_activation();
    Reason& wait =
        missing("Waiting", "These are ahead of it, in its own queue or a more urgent one.");
    for (const EventList& queue : base_.activequeues) {
      const std::vector<EventId> members = state_.members(queue, Chain::active);
      const auto own_place = std::ranges::find(members, past_.event);
      std::for_each(members.begin(), own_place, [&](EventId ahead) { mention(wait, ahead); });
      if (own_place != members.end()) break;
    }
    if (wait.others.empty()) wait.text = "No queued event is ahead of it.";
    explain_loop();
  }

  void explain_pending() {
    if (has(flag::inserted)) past_.add_watch_links(chain_, end_);
    if (has(flag::timeout)) past_.add_deadline_links(chain_, end_);
    // One event_add that gave both is one link.
    if (chain_.size() == 4 && chain_[0].line == chain_[2].line) chain_.erase(chain_.begin() + 2);
    std::ranges::sort(chain_, {}, &Reason::step);

    if (has(flag::inserted))
      (event_.ev_events & condition::signal) != 0 ? explain_signal() : explain_descriptor();
    if (has(flag::timeout)) explain_deadline();
    explain_loop();
  }

  void explain_deadline() {
    const Micros deadline = past_.deadline_before(end_).value_or(state_.time);
    if (deadline > state_.time) {
      missing("Not due",
              fmt::format("Its deadline is {} away.", time_text(deadline - state_.time)));
    } else {
      missing("Not noticed",
              "Its deadline has come, but the loop looks at the heap only after a wait.");
    }
  }

  void explain_descriptor() {
    const int fd = event_.ev_fd;
    const StepIndex since =
        past_.last_flag_change(end_, Step::flag_set, flag::inserted).value_or(0);
    const auto closed = past_.last(
        end_,
        [&](const Record& record) {
          return record.kind == Step::watched_closed && record.index == fd;
        },
        since);
    if (closed) {
      link("Closed", fmt::format("fd {} was closed while it was watched.", fd), *closed);
      missing("Not ready",
              "A closed descriptor never becomes ready. Delete the event before closing it.");
    } else if (const auto evicted = past_.last_own(end_, {Step::slot_evicted}, since)) {
      link("Replaced", fmt::format("{} for another event on fd {}.", past_.call_text(*evicted), fd),
           *evicted);
      missing("Not watched",
              "In 1.4 a descriptor has room for one reader and one writer, and this event lost its "
              "place.");
    } else {
      explain_readiness(fd);
    }
  }

  void explain_readiness(int fd) {
    const int wanted = event_.ev_events & ~condition::persist;
    const std::string holdings = holdings_text(past_.trace, state_, fd, wanted);
    const Measurement* kernel = state_.measured(fd);
    const bool is_readable = kernel && kernel->readable && (wanted & condition::read) != 0;
    if (!is_readable && !(kernel && kernel->writable && (wanted & condition::write) != 0)) {
      missing("Not ready",
              fmt::format("It waits for the back end to report fd {} as ready for {}.{}", fd,
                          conditions_text(wanted), holdings));
      return;
    }
    if (is_readable) add_sender_links(chain_, past_.trace, state_, fd);
    missing(
        "Not noticed",
        fmt::format("fd {} is ready, but the loop acts only on what a wait reports{}.{}", fd,
                    (wanted & condition::edge) != 0 ? ", and with EV_ET that is only a change" : "",
                    holdings));
  }

  void explain_signal() {
    const std::string signal = signal_text(event_.ev_fd);
    const auto news = past_.last(end_, [&](const Record& record) {
      return record.index == event_.ev_fd &&
             is_one_of(record, {Step::signal_counted, Step::signal_byte_written,
                                Step::signal_count_taken, Step::signal_delivered});
    });
    if (state_.evsignal_base != event_.ev_base) {
      missing("Not signalled", "Signals go to one base only, and that is not this event's base.");
    } else if (news && is_one_of(past_[*news], {Step::signal_counted, Step::signal_byte_written})) {
      chain_.push_back({"Signalled", signal + " arrived.", news});
      missing("Not noticed", "The handler only leaves word, which the loop reads after its wait.");
    } else {
      missing("Not signalled", fmt::format("{} has not arrived{}.", signal, news ? " again" : ""));
    }
  }

  void explain_freed() {
    if (const auto freed = past_.last_own(end_, {Step::event_freed, Step::memory_freed}))
      link("Freed", "Its memory was released.", *freed);
    missing("Gone", "An event that has been freed cannot run.");
  }

  void explain_idle() {
    const StepIndex set_up = past_.last_own(end_, {Step::event_set}).value_or(0);
    const auto left =
        past_.last_flag_change(end_, Step::flag_cleared,
                               flag::inserted | flag::timeout | flag::active | flag::active_later);
    const StepIndex idle_since = std::max(left.value_or(0), set_up);
    const auto refused = past_.last_own(
        end_,
        {Step::add_abandoned, Step::watch_refused, Step::no_base, Step::add_slot_refused,
         Step::add_evmap_failed, Step::add_refused_finalizing},
        idle_since);
    if (refused) {
      link("Refused", past_.call_text(*refused) + ", which failed.", *refused);
      missing("Not added", "The loop does not know of an event whose event_add returned -1.");
    } else if (idle_since == set_up) {
      link("Set up", past_.call_text(set_up) + ".", set_up);
      missing("Not added",
              "Setting an event up only fills in its fields. The loop knows nothing of it until "
              "event_add gives it a timeout or something to watch.");
    } else if (const auto call =
                   past_.last_own(end_, {Step::callback, Step::library_callback}, idle_since)) {
      link("Called", "It ran, and the loop had removed it just before.", *call);
      missing(
          "Not added again",
          (event_.ev_events & condition::persist) != 0 && past_.trace.engine == Engine::classic
              ? "In 1.4 a timeout removes an event even if it has EV_PERSIST. Call event_add again."
              : "One event_add is good for one call, unless the event has EV_PERSIST.");
    } else {
      explain_deleted(idle_since);
    }
  }

  void explain_deleted(StepIndex step) {
    const bool was_watched = past_.last_flag_change(step, Step::flag_set, flag::inserted) >
                             past_.last_own(step, {Step::event_set});
    was_watched ? past_.add_watch_links(chain_, step) : past_.add_deadline_links(chain_, step);
    link("Deleted",
         past_.by_loop(past_[step]) ? "The loop removed it." : past_.call_text(step) + ".", step);
    missing("Not added again", "It has been idle since then.");
  }

  // What keeps the loop from coming to it, if anything does.
  void explain_loop() {
    if (base_.loop.depth == 0) {
      const auto returned = last_of_base({Step::loop_returned, Step::loop_abandoned});
      if (returned)
        link("Loop ended",
             past_[*returned].kind == Step::loop_returned
                 ? "event_base_loop returned."
                 : "event_base_loop was left without returning.",
             *returned);
      missing("No loop", returned ? "Nothing runs until the loop is entered again."
                                  : "The loop of its base has not been entered yet.");
      return;
    }
    const auto latest = last_of_base(
        {Step::callback, Step::callback_returned, Step::callback_abandoned, Step::iteration});
    if (latest && past_[*latest].kind == Step::callback) {
      mention(missing("Loop busy", "The loop can do nothing until this callback returns."),
              past_[*latest].event(), latest);
    }
  }

  const Past past_;
  const State& state_;
  const EventState& event_;
  const BaseState& base_;
  const StepIndex end_;
  std::vector<Reason> chain_;
};

// The question is about the program's callback, which the library may or may not call.
Explanation why_part_waits(const Replay& replay, EventId event) {
  const Past past(replay, event, replay.step());
  const Past::Found last_run = past.last_own(replay.step() + 1, {Step::callback});
  const std::string& callback = past.trace.identity(event, replay.step()).callback;
  const bool is_programs = past.trace.identity(event, replay.step()).callback_file != FileId::none;
  Explanation why{event,
                  fmt::format("Why has {} not run{}?", is_programs ? callback : past.name,
                              last_run ? " again" : ""),
                  {},
                  last_run};
  LibraryObstacles obstacles = library_obstacles(replay, event);
  if (obstacles.awaited != EventId::none)
    why.chain = ObstacleFinder(replay, obstacles.awaited).chain();
  const auto when = [](const Reason& link) { return link.step.value_or(SIZE_MAX); };
  for (const Reason& link : obstacles.chain) {
    why.chain.insert(std::ranges::find_if(
                         why.chain, [&](const Reason& other) { return when(other) > when(link); }),
                     link);
  }
  return why;
}

}  // namespace

Explanation explain(const Replay& replay, EventId event) {
  if (const auto call = object_call_in_progress(replay, event)) return why_it_ran(replay, *call);
  const std::vector<CallSpan>& calls = replay.history().event(event).calls;
  const auto later = std::ranges::upper_bound(calls, replay.step(), {}, &CallSpan::entered);
  const CallSpan* latest = later == calls.begin() ? nullptr : &*std::prev(later);
  if (latest != nullptr && latest->returned >= replay.step())
    return why_it_ran(replay, latest->entered);
  if (owner_of(replay.trace(), replay.state(), event) != ObjectId::none) {
    // The library's function may still be running, after the program's has returned.
    for (const ThreadState& thread : replay.state().threads) {
      for (const RunningCallback& call : thread.callbacks) {
        if (call.event == event) return why_it_ran(replay, call.entered);
      }
    }
    return why_part_waits(replay, event);
  }

  return {event,
          fmt::format("Why has {} not run{}?", replay.moment().name(event),
                      latest != nullptr ? " again" : ""),
          ObstacleFinder(replay, event).chain(),
          latest != nullptr ? std::optional<StepIndex>(latest->entered) : std::nullopt};
}

}  // namespace loopscope
