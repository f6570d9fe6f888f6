// loop-empty: the loop returns without having waited once. One that ends because its work is done
// has waited.
#include <algorithm>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

constexpr int nonblocking = 2;  // EVLOOP_NONBLOCK

class EmptyLoops final : public Detector {
 public:
  using Detector::Detector;

  void see(const Record& record) override {
    switch (record.kind) {
      case Step::event_set:
      case Step::event_bound: bases_[record.base].newcomers.push_back(record.event()); break;
      case Step::flag_set:
        if (!context.is_programs(record.event())) break;
        bases_[record.base].ever_used = true;
        used_[record.event()] = true;
        latest_added_ = record.event();
        break;
      case Step::no_base: baseless_ = record.event(); break;
      case Step::loop_entered: bases_[record.base].waited = false; break;
      case Step::wait_begins: bases_[record.base].waited = true; break;
      case Step::no_events_remain: return see_empty(record.base);
      case Step::loop_abandoned:
      case Step::loop_returned: bases_[record.base].newcomers.clear(); break;
      case Step::program_ended:
        for (const auto& [step, event] : polled_) {
          if (used_[event] == 0) report(step, event);
        }
        break;
      default: break;
    }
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
    const auto unused = std::ranges::find_if(base.newcomers, [&](EventId event) {
      return context.is_programs(event) && state.event(event).life == Life::alive &&
             state.event(event).ev_base == id && used_[event] == 0 &&
             (!context.is_part(event) || (!base.ever_used && (loop.flags & nonblocking) == 0));
    });
    const EventId event = unused == base.newcomers.end() ? EventId::none : *unused;
    // A program that only looks in now and then may add the event later.
    if ((loop.flags & nonblocking) != 0) {
      if (event != EventId::none && !base.ever_used) polled_.emplace_back(context.step(), event);
    } else if (event != EventId::none) {
      report(context.step(), event);
    } else if (!base.ever_used) {
      report_bare(id);
    }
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
    if (baseless_ != EventId::none) {
      const StepIndex set_at = context.notes[baseless_].set_at;
      report_cause(step, baseless_, set_at,
                   fmt::format("{} was set up{} with no base, so it could not be added.",
                               context.name(baseless_), context.at(set_at)),
                   "Make the base first, and give it to the event with event_base_set.");
    } else if (context.is_added(latest_added_)) {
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
    context.report(
        {Pitfall::loop_empty, step, event, context.line_of(at),
         fmt::format("The loop{} returns at once, because it has nothing to wait for. {}",
                     context.at(step), cause),
         fix});
  }

  ById<Base> bases_;
  ById<std::uint8_t> used_;  // by event: it has been added or activated
  EventId latest_added_ = EventId::none;
  EventId baseless_ = EventId::none;
  std::vector<std::pair<StepIndex, EventId>> polled_;
};

}  // namespace

std::unique_ptr<Detector> detect_empty_loops(DiagnosisContext& context) {
  return std::make_unique<EmptyLoops>(context);
}

}  // namespace loopscope
