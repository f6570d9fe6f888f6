// cross-thread-no-wakeup and del-no-wakeup. A thread may change a sleeping base and then wake it by
// its own means, so what is reported is a loop that is still asleep well after it had work to do.
#include <algorithm>
#include <map>

#include "explain/diagnosis/detector.h"
#include "model/meanings/shared/phrases.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

constexpr Micros on_time = 5ms;        // a wait that ends this late has done no harm
constexpr Micros time_to_wake = 80ms;  // what a thread gets to wake the loop in

class MissingWakeUps final : public Detector {
 public:
  explicit MissingWakeUps(DiagnosisContext& shared) : Detector(shared) {
    on_every_step(&MissingWakeUps::see);
  }

 private:
  void see(const Record& record) {
    if (!overslept_.empty()) look_at_sleepers(record);
    if (record.kind == Step::wait_begins) {
      const Micros limit{std::min<std::int64_t>(record.value, longest)};
      sleeps_[record.base] = {record.thread,
                              record.time() + (limit < 0us ? Micros{longest} : limit)};
    } else if (const BaseState& base = state.base(record.base);
               base.loop.asleep && record.thread != sleeps_[record.base].thread) {
      if (!can_be_woken(base)) see_change(record, base);
      see_count(record, base);
    }
  }

  static bool can_be_woken(const BaseState& base) {
    return base.modern.threads.th_notify_fd[0] >= 0;
  }

  static constexpr std::int64_t longest = std::int64_t{1} << 48;

  struct Sleep {
    ThreadId thread = ThreadId::first;
    Micros ends{};
  };
  struct ForeignChange {
    StepIndex step = 0;
    Micros due{};  // when the loop should be awake for it
    std::string_view verb;
  };

  void see_change(const Record& record, const BaseState& base) {
    switch (record.kind) {
      case Step::deadline_set:
      case Step::add_deadline_common:
        return suspect(record, time_in(record) - base.now.value_or(0us), "adds");
      case Step::activated: return suspect(record, 0us, "activates");
      case Step::break_requested: return suspect(record, 0us, "calls loopbreak");
      // epoll hears of a new descriptor even in the middle of a wait. The others do not.
      case Step::descriptor_watched:
        if (base.method != Method::epoll)
          suspect(record, 0us, record.event() == EventId::none ? "adds an event" : "adds");
        break;
      default: break;
    }
  }

  // Thread support wakes the loop for every change but the deletion of a timer.
  void see_count(const Record& record, const BaseState& base) {
    switch (record.kind) {
      case Step::event_count_lowered:
        if (record.value == 0 && (base.loop.flags & loop_flag::no_exit_on_empty) == 0)
          suspect(record, 0us, last_deleted);
        break;
      case Step::notify_written:
      case Step::notify_already_pending:
      case Step::event_count_raised:
        if (const auto found = overslept_.find(record.base);
            found != overslept_.end() && found->second.verb == last_deleted)
          overslept_.erase(found);
        break;
      default: break;
    }
  }

  void suspect(const Record& record, Micros delay, std::string_view verb) {
    const ForeignChange change{context.step(), record.time() + delay, verb};
    if (change.due + on_time >= sleeps_[record.base].ends) return;
    ForeignChange& earliest = overslept_.try_emplace(record.base, change).first->second;
    if (change.due < earliest.due || earliest.verb == last_deleted) earliest = change;
  }

  void look_at_sleepers(const Record& record) {
    const bool cut_off = record.kind == Step::program_ended && context.trace.ending &&
                         context.trace.ending->kind != Ending::Kind::exited;
    std::erase_if(overslept_, [&](const auto& entry) {
      const auto& [base, change] = entry;
      if (!state.base(base).loop.asleep && !state.ended) return true;
      const bool slept_it_out = record.kind == Step::wait_timed_out && record.base == base;
      if (!slept_it_out && !cut_off && record.time() < change.due + time_to_wake) return false;
      if (!can_be_woken(state.base(base))) {
        report(change, base);
        return true;
      }
      // A thread that adds an event in the end has no use for a loop that ends.
      if (!slept_it_out && !cut_off && !context.asks_to_stop(record)) return false;
      // A wait that was about to end anyway has done no harm.
      if (!slept_it_out || record.time() >= change.due + time_to_wake)
        report_deletion(change, base);
      return true;
    });
  }

  [[nodiscard]] std::string limit_text(BaseId base) {
    const Micros ends = sleeps_[base].ends;
    return ends >= Micros{longest} ? "has no limit" : "lasts until " + time_text(ends);
  }

  void report(const ForeignChange& change, BaseId base) {
    const Record& record = context.trace.records[change.step];
    context.report(
        {Pitfall::cross_thread_no_wakeup, change.step, record.event(), context.line_of(change.step),
         fmt::format("While the loop sleeps, {} {}{}{}. The loop has work at {}, but nothing "
                     "wakes it, and the wait it had chosen {}.",
                     thread_text(record.thread), change.verb,
                     record.event() == EventId::none ? "" : " " + context.name(record.event()),
                     context.at(change.step), time_text(change.due), limit_text(base)),
         context.modern() ? "Call evthread_use_pthreads before you make the base."
                          : "Leave the base to its own thread: write to a pipe that the loop "
                            "watches, and make the change in that pipe's callback."});
  }

  void report_deletion(const ForeignChange& change, BaseId base) {
    const Record& record = context.record(change.step);
    context.report(
        {Pitfall::del_no_wakeup, change.step, record.event(), context.line_of(change.step),
         fmt::format("While the loop sleeps, {} deletes its last event, {}{}. Deleting a timer "
                     "does not wake a loop, so after {} it sleeps on, in a wait that {}.",
                     thread_text(record.thread), context.name(record.event()),
                     context.at(change.step), time_text(change.due), limit_text(base)),
         "To end the loop, also call event_base_loopexit or event_base_loopbreak."});
  }

  static constexpr std::string_view last_deleted = "deletes its last event,";

  ById<Sleep> sleeps_;                         // by base
  std::map<BaseId, ForeignChange> overslept_;  // the most urgent change in each present wait
};

}  // namespace

std::unique_ptr<Detector> detect_missing_wake_ups(DiagnosisContext& context) {
  return std::make_unique<MissingWakeUps>(context);
}

}  // namespace loopscope
