// no-base, loop-error and call-failed: the library refuses a call, or gives up.
#include <utility>

#include "explain/diagnosis/detector.h"
#include "model/buffers/queries.h"
#include "trace/io_words.h"
#include "trace/program_words.h"

namespace loopscope {
namespace {

class Failures final : public Detector {
 public:
  explicit Failures(DiagnosisContext& shared) : Detector(shared) {
    on({Step::no_base}, &Failures::see_no_base);
    on({Step::wait_failed}, &Failures::see_failed_wait);
    on({Step::watch_refused, Step::priority_refused, Step::priorities_refused, Step::bind_refused,
        Step::assign_refused, Step::once_refused, Step::once_rejected, Step::handler_refused,
        Step::add_refused_finalizing, Step::freeze_refuses, Step::locking_refused,
        Step::allocation_failed},
       &Failures::suspect);
    // These have a warning of their own, or are told of as something else.
    on({Step::listener_failed, Step::loop_refused, Step::unwatch_refused},
       [this](const Record& record) { covered_[record.thread] = context.step(); });
    on({Step::warning_logged}, [this](const Record& record) {
      if (covered_[record.thread] != context.progress.of(record.thread).latest) suspect(record);
    });
    on({Step::notice_unheard}, &Failures::see_unheard);
    on({Step::direction_failed, Step::connect_finished, Step::connect_refused},
       [this](const Record& record) { outcome_[record.subject.object()] = context.step(); });
    on({Step::fatal_error}, &Failures::see_fatal_error);
    on({Step::wait_begins, Step::program_ended}, [this](const Record&) { settle(); });
  }

 private:
  struct Failure {
    std::string text;
    const char* fix = "Check what the call returns.";
  };

  void see_no_base(const Record& record) {
    covered_[record.thread] = context.step();
    const Cause cause = cause_of(context.trace, record);
    if (cause != Cause::adding && cause != Cause::activation) return;
    const StepIndex set_at = context.notes[record.event()].set_at;
    context.blame(
        {Pitfall::no_base, context.step(), record.event(), context.line_of(context.step()),
         fmt::format("{} is {}{}, but it has no base, so the call does nothing. {}",
                     context.name(record.event()), cause == Cause::adding ? "added" : "activated",
                     context.at(context.step()),
                     set_at == 0 ? "It was never set up."
                                 : fmt::format("It was given none when it was set up{}.",
                                               context.at(set_at))),
         "Make the base first. event_set takes only a base from event_init, so give the event any "
         "other with event_base_set."});
  }

  void see_failed_wait(const Record& record) {
    covered_[record.thread] = context.step();
    if (context.base_is_blamed[record.base]) return;
    context.base_is_blamed[record.base] = true;
    context.report(
        {Pitfall::loop_error, context.step(), EventId::none, context.line_of(context.step()),
         fmt::format(
             "The loop{} returns -1, because {} fails with {}: {}. Its events will not run.",
             context.at(context.step()), wait_call_text(state.base(record.base).method),
             error_name(record.value), context.trace.error_text(record.value)),
         "Check that every watched descriptor is open, and check what the loop returns."});
  }

  // An end of file that nobody hears of is no failure.
  void see_unheard(const Record& record) {
    const StepIndex step = outcome_[record.subject.object()];
    const Record& outcome = context.record(step);
    const bool failed = outcome.kind == Step::direction_failed
                            ? (outcome.index & happening::error) != 0
                            : outcome.kind == Step::connect_refused || outcome.value != 0;
    if (Notice(record.index) == Notice::event && step != 0 && failed) suspects_.push_back(step);
  }

  void see_fatal_error(const Record& record) {
    if (context.reaches(Reach::corrupts) || context.has_found(Pitfall::loop_fd_closed)) return;
    suspects_.clear();
    context.report(
        {Pitfall::call_failed, context.step(), context.running_callback(record.thread).event,
         context.line_of(context.step()),
         fmt::format("The library ends the program in the call{}.{}", context.at(context.step()),
                     message_text(context.progress.of(record.thread).latest)),
         "Mend what the library's message describes."});
    context.extend_reach(Reach::corrupts);
  }

  // A cause may be found a few steps later.
  void suspect(const Record& record) {
    covered_[record.thread] = context.step();
    suspects_.push_back(context.step());
  }

  void settle() {
    if (suspects_.empty()) return;
    const StepIndex explained_until = context.reported_at();
    for (const StepIndex step : std::exchange(suspects_, {})) {
      const Record& record = context.record(step);
      if (step <= explained_until || context.reaches(Reach::corrupts) ||
          context.base_is_blamed[record.base])
        continue;
      const EventId reader = state.buffers.bufferevent(record.subject.object()).read.event;
      const bool by_loop = reader != EventId::none && is_by_loop(context.trace, record);
      const StepIndex shown = by_loop ? context.notes[reader].set_at : step;
      const Failure failure = failure_of(step, context.at(shown));
      context.report({Pitfall::call_failed, step, record.event(), context.line_of(shown),
                      failure.text, failure.fix});
    }
  }

  [[nodiscard]] std::string message_text(StepIndex step) const {
    if (step > context.step() || context.record(step).kind != Step::output) return "";
    std::string_view text = context.trace.texts[index_of(context.record(step).value)];
    if (text.ends_with('\n')) text.remove_suffix(1);
    return " It says " + quoted_text(text, 200) + '.';
  }

  [[nodiscard]] Failure failure_of(StepIndex step, const std::string& at) const {
    const Record& record = context.record(step);
    const std::string& name = context.trace.subject(record).name;
    const std::string error = error_name(record.value);
    switch (record.kind) {
      case Step::watch_refused:
        return {fmt::format("Adding an event for descriptor {}{} fails with {}, so its callback "
                            "will not run.",
                            record.index, at, error),
                "Check that the descriptor is open, and check what event_add returns."};
      case Step::priority_refused:
        return {fmt::format("Giving {} priority {}{} fails, so it keeps the one it had.", name,
                            record.value, at),
                "Call event_base_priority_init first, choose a priority below that number, and set "
                "it while the event is not active."};
      case Step::priorities_refused:
        return {fmt::format("Asking for {} priorities{} fails.", record.value, at),
                "Ask for 1 to 255, before any event is active."};
      case Step::bind_refused:
        return {fmt::format("event_base_set{} fails, so {} keeps the base it had.", at, name),
                "Call it after event_set and before event_add."};
      case Step::assign_refused:
        return {fmt::format("Setting up an event for {}{} fails.",
                            conditions_text(static_cast<int>(record.value)), at),
                "Use one event for the signal, and another for the descriptor."};
      case Step::once_refused:
      case Step::once_rejected:
        return {fmt::format("A once-event for {}{} is refused, so its callback will not run.",
                            conditions_text(static_cast<int>(record.value)), at),
                "Give it EV_TIMEOUT, EV_READ or EV_WRITE. A signal or a repeating event needs an "
                "event of its own."};
      case Step::handler_refused:
        return {fmt::format("Adding an event for {}{} fails with {}.", signal_text(record.index),
                            at, error),
                "Watch a signal that can be caught, which SIGKILL and SIGSTOP cannot."};
      case Step::add_refused_finalizing:
        return {fmt::format("Adding {}{} fails, because it is being finalized.", name, at),
                "Do not use an event once you have finalized it."};
      case Step::freeze_refuses:
        return {fmt::format("A call{} fails, because the {} of {} is frozen.", at,
                            record.index != 0 ? "front" : "end", name),
                "Only take from a bufferevent's input, and only add to its output."};
      case Step::locking_refused:
        return {fmt::format(
                    "A call{} fails, because it asks for a lock and threads are not enabled.", at),
                "Call evthread_use_pthreads before you make the base."};
      case Step::allocation_failed:
        return {fmt::format("A call{} fails, because the library cannot allocate {}.", at,
                            bytes_text(record.value))};
      case Step::warning_logged:
        return {fmt::format("The library warns of the call{}.{}", at, message_text(step + 1)),
                "Mend what the warning describes, and check what the call returns."};
      default:
        return {
            fmt::format("The connection of {}{} fails with {}. It has no event callback, so the "
                        "program is never told.",
                        context.name(record.subject.object()), at,
                        record.kind == Step::connect_refused ? "ECONNREFUSED" : error),
            "Give it an event callback, which frees it after BEV_EVENT_ERROR."};
    }
  }

  std::vector<StepIndex> suspects_;
  ById<StepIndex> covered_;  // by thread: a warning just after this step says nothing new
  ById<StepIndex> outcome_;  // by bufferevent: the latest step that it may tell the program of
};

}  // namespace

std::unique_ptr<Detector> detect_failures(DiagnosisContext& context) {
  return std::make_unique<Failures>(context);
}

}  // namespace loopscope
