// added-after-loop and stall: an event is given to a base whose loop has ended, or never starts. A
// loop may yet run, so it is judged when its base is freed, or the run ends.
#include <map>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class UnrunEvents final : public Detector {
 public:
  explicit UnrunEvents(DiagnosisContext& shared) : Detector(shared) {
    on({Step::flag_set}, &UnrunEvents::see_add);
    on({Step::flag_cleared}, &UnrunEvents::see_removal);
    // It was queued only for its finalizer, which freeing the base runs too.
    on({Step::finalizing_marked}, [this](const Record& record) {
      if (const auto base = waiting_.find(record.base); base != waiting_.end())
        base->second.added.erase(record.event());
    });
    on({Step::loop_entered}, [this](const Record& record) { waiting_.erase(record.base); });
    on({Step::base_free_begins}, [this](const Record& record) { judge(record.base); });
    on({Step::program_ended}, [this](const Record& record) {
      const bool gave_up = record.value != 0 && context.trace.ending &&
                           context.trace.ending->kind == Ending::Kind::exited;
      if (gave_up && state.stepping != BaseId::none &&
          context.progress.of(state.stepping).entered_at == 0)
        return;
      while (context.had_its_chance() && !waiting_.empty()) judge(waiting_.begin()->first);
    });
  }

 private:
  struct Waiting {
    std::map<EventId, StepIndex> added;  // and still pending
    StepIndex missed = 0;                // the add of one that was deleted when its time had come
  };

  void see_add(const Record& record) {
    const LoopProgress& loop = context.progress.of(record.base);
    if ((loop.entered_at != 0 && loop.ran_dry_at == 0) || !context.is_programs(record.event()) ||
        record.index == flag::finalizing ||
        (state.event(record.event()).ev_flags & flag::finalizing) != 0)
      return;
    // Looking at a bufferevent after the loop may add its events, and a late loopexit needs no
    // loop.
    const bool same_thread = context.record(loop.entered_at).thread == record.thread;
    if (loop.entered_at != 0 && same_thread && context.is_part(record.event())) return;
    if (context.name(record.event()).starts_with("loopexit")) return;
    waiting_[record.base].added.try_emplace(record.event(), context.step());
  }

  void see_removal(const Record& record) {
    const auto base = waiting_.find(record.base);
    if (base == waiting_.end()) return;
    const auto entry = base->second.added.extract(record.event());
    if (!entry.empty() && base->second.missed == 0 &&
        cause_of(context.trace, record) != Cause::adding && is_due(record.event()))
      base->second.missed = entry.mapped();
  }

  [[nodiscard]] bool is_due(EventId id) const {
    const EventState& event = state.event(id);
    const Measurement* now = context.measured(event.ev_fd);
    return (event.ev_flags & flag::active) != 0 ||
           ((event.ev_flags & flag::timeout) != 0 &&
            state.base(event.ev_base).since_start(event.ev_timeout) <= state.time) ||
           ((event.ev_events & condition::read) != 0 && now && now->readable);
  }

  // An event that is not yet due is missed only by a program that ends without giving it up.
  void judge(BaseId base) {
    const auto entry = waiting_.extract(base);
    if (entry.empty() || context.base_is_blamed[base] || context.base_was_empty[base] ||
        context.reaches(Reach::corrupts))
      return;
    const bool has_run = context.progress.of(base).entered_at != 0;
    if (!has_run && (context.forked_at != 0 || context.reaches(Reach::stops))) return;
    const bool is_abandoned = context.record(context.step()).kind == Step::program_ended;
    StepIndex add = entry.mapped().missed;
    for (const auto& [event, step] : entry.mapped().added) {
      if (add == 0 && (is_abandoned || is_due(event))) add = step;
    }
    if (add != 0) report(base, add);
  }

  void report(BaseId base, StepIndex add) {
    const Record& record = context.record(add);
    const LoopProgress& loop = context.progress.of(base);
    const std::string deed =
        fmt::format("{} is {}{}", context.trace.subject(record).name,
                    record.index == flag::active ? "activated" : "added", context.at(add));
    if (loop.entered_at == 0) {
      return context.blame(
          {Pitfall::stall, add, record.event(), context.line_of(add),
           fmt::format("{}, but the loop of its base, base {}, is never run.", deed,
                       index_of(base)),
           "Run that base's loop, or put the event on the base whose loop does run."});
    }
    context.blame(
        {Pitfall::added_after_loop, add, record.event(), context.line_of(add),
         fmt::format("{}, but the loop{} had run out of events and returned at step {}. No loop "
                     "runs again, so its callback never does.",
                     deed, context.at(loop.ran_dry_at), loop.ran_dry_at),
         context.modern() ? "Run the loop again, or keep it running with EVLOOP_NO_EXIT_ON_EMPTY."
                          : "Run the loop again, or keep an event added so that it does not end."});
  }

  std::map<BaseId, Waiting> waiting_;
};

}  // namespace

std::unique_ptr<Detector> detect_unrun_events(DiagnosisContext& context) {
  return std::make_unique<UnrunEvents>(context);
}

}  // namespace loopscope
