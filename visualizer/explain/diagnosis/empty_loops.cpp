// loop-empty: the loop returns without having waited once. One that ends because its work is done
// has waited.
#include <algorithm>

#include "explain/diagnosis/detector.h"
#include "model/buffers/queries.h"

namespace loopscope {
namespace {

class EmptyLoops final : public Detector {
 public:
  explicit EmptyLoops(DiagnosisContext& shared) : Detector(shared) {
    on({Step::event_set, Step::event_bound},
       [this](const Record& record) { bases_[record.base].newcomers.push_back(record.event()); });
    on({Step::flag_set}, [this](const Record& record) {
      if (!context.is_programs(record.event())) return;
      bases_[record.base].ever_used = true;
      used_[record.event()] = true;
      latest_added_ = record.event();
    });
    on({Step::loop_entered, Step::wait_begins}, [this](const Record& record) {
      bases_[record.base].waited = record.kind == Step::wait_begins;
    });
    on({Step::no_events_remain}, [this](const Record& record) { see_empty(record.base); });
    on({Step::loop_abandoned, Step::loop_returned},
       [this](const Record& record) { bases_[record.base].newcomers.clear(); });
    on({Step::program_ended}, [this](const Record&) {
      for (const auto& [step, event] : polled_) {
        if (used_[event] == 0) report(step, event);
      }
    });
  }

 private:
  struct Base {
    std::vector<EventId> newcomers;  // set up since the loop last returned
    bool ever_used = false;
    bool waited = false;  // in this call of the loop
  };

  void see_empty(BaseId id) {
    const Base& base = bases_[id];
    const LoopState& loop = state.base(id).loop;
    if (base.waited || loop.depth > 1 || context.base_is_blamed[id] != 0) return;
    if (context.has_found(Pitfall::no_base)) return;
    const auto unused = std::ranges::find_if(base.newcomers, [&](EventId event) {
      return context.is_programs(event) && !was_not_needed(event) &&
             state.event(event).life == Life::alive && state.event(event).ev_base == id &&
             used_[event] == 0 &&
             (!context.is_part(event) ||
              (!base.ever_used && (loop.flags & loop_flag::nonblock) == 0));
    });
    const EventId event = unused == base.newcomers.end() ? EventId::none : *unused;
    // A program that only looks in now and then may add the event later.
    if ((loop.flags & loop_flag::nonblock) != 0) {
      if (event != EventId::none && !base.ever_used) polled_.emplace_back(context.step(), event);
    } else if (event != EventId::none) {
      if (!lacks_only_reading(event)) report(context.step(), event);
    } else if (!base.ever_used && std::ranges::none_of(base.newcomers, [&](EventId spare) {
                 return was_not_needed(spare);
               })) {
      report_bare(id);
    }
  }

  // The program tried the call first, and keeps the event for when that falls short.
  bool was_not_needed(EventId id) {
    const EventState& event = state.event(id);
    const OpenDescriptor& descriptor = state.world.descriptor(event.ev_fd);
    const IoCall& call = descriptor.last_call;
    if (context.is_part(id) || descriptor.last_call_at < context.notes[id].set_at) return false;
    if ((event.ev_events & condition::read) != 0)
      return takes_bytes(call.function) && call.result >= 0;
    return gives_bytes(call.function) && call.result >= std::max(call.asked, 0);
  }

  // That is read-not-enabled.
  [[nodiscard]] bool lacks_only_reading(EventId event) const {
    const Measurement* socket = context.measured(state.event(event).ev_fd);
    return state.buffers.bufferevent(owner_of(context.trace, state, event)).read.has_callback &&
           socket && socket->unread > 0;
  }

  void report(StepIndex step, EventId event) {
    const EventNotes notes = context.notes[event];
    if (notes.added_at != 0) {
      return report_cause(
          step, event, notes.added_at,
          fmt::format("Adding {}{} failed.", context.name(event), context.at(notes.added_at)),
          "Check what event_add returns, and that the descriptor is open.");
    }
    if (context.is_part(event)) {
      const Identity& owner = context.trace.identity(context.identity(event).owner, step);
      return report_cause(
          step, event, notes.set_at,
          fmt::format("The {} that was made{} waits for nothing.", owner.kind,
                      context.at(notes.set_at)),
          state.buffers.listener(context.identity(event).owner.object()).life == Life::alive
              ? "Give it a callback, and enable it."
              : "Call bufferevent_enable with EV_READ, or give it something to write.");
    }
    report_cause(step, event, notes.set_at,
                 fmt::format("{} was set up{}, but never given to event_add.", context.name(event),
                             context.at(notes.set_at)),
                 "Call event_add for it before you start the loop.");
  }

  void report_bare(BaseId base) {
    const StepIndex step = context.step();
    if (context.is_added(latest_added_)) {
      report_cause(
          step, latest_added_, step,
          fmt::format("This is base {}, and {} was added to base {}.", index_of(base),
                      context.name(latest_added_), index_of(state.event(latest_added_).ev_base)),
          "Add an event to this base before you start its loop. event_base_set chooses "
          "an event's base.");
    } else {
      report_cause(step, EventId::none, step, "No event was ever added to its base.",
                   "Set up an event and call event_add before you start the loop.");
    }
  }

  void report_cause(StepIndex step, EventId event, StepIndex at, const std::string& cause,
                    const char* fix) {
    context.base_was_empty[context.record(step).base] = true;
    context.report(
        {Pitfall::loop_empty, step, event, context.line_of(at),
         fmt::format("The loop{} returns at once, because it has nothing to wait for. {}",
                     context.at(step), cause),
         fix});
  }

  ById<Base> bases_;
  ById<std::uint8_t> used_;  // by event: it has been added or activated
  EventId latest_added_ = EventId::none;
  std::vector<std::pair<StepIndex, EventId>> polled_;
};

}  // namespace

std::unique_ptr<Detector> detect_empty_loops(DiagnosisContext& context) {
  return std::make_unique<EmptyLoops>(context);
}

}  // namespace loopscope
