// sigpipe, crash and killed: a signal ends the program, and it was not a user's request to stop.
#include "explain/diagnosis/detector.h"
#include "explain/diagnosis/signals.h"
#include "explain/diagnosis/thread_words.h"
#include "model/meanings/meaning.h"
#include "model/world/queries.h"
#include "trace/io_words.h"
#include "trace/program_words.h"

namespace loopscope {
namespace {

class Deaths final : public Detector {
 public:
  explicit Deaths(DiagnosisContext& shared) : Detector(shared) {
    on({Step::free_requested, Step::event_freed, Step::memory_freed, Step::object_freed,
        Step::base_freed},
       &Deaths::see_release);
    on({Step::event_set}, [this](const Record& record) {
      if ((record.value & condition::signal) != 0 && record.index > 0 &&
          record.index < signal_count)
        signal_events_[record.index] = record.event();
    });
    on({Step::program_ended}, [this](const Record&) { note_last_words(); });
    after({Step::program_ended}, [this](const Record& record) {
      const std::optional<Ending>& ending = context.trace.ending;
      if (ending && ending->kind == Ending::Kind::signalled) see_death(record, *ending);
    });
  }

 private:
  // A part goes with its owner, and the loop frees only what the program has given up before.
  void see_release(const Record& record) {
    const bool is_stack_frame = record.kind == Step::memory_freed && record.index != 0;
    const bool is_whole =
        record.kind == Step::base_freed ||
        (context.trace.subject(record).owner == Thing{} &&
         (record.event() == EventId::none || context.is_programs(record.event())));
    if (is_whole && !is_stack_frame && !is_by_loop(context.trace, record))
      released_at_ = context.step();
  }

  // A step's sentence needs the state just after it.
  void note_last_words() {
    if (context.step() == 0) return;
    const Record& last = context.record(context.step() - 1);
    if (last.kind != Step::output && !enters_callback(last.kind) &&
        last.thread == context.record(context.step()).thread)
      last_words_ = sentence({context.trace, last, state});
  }

  void see_death(const Record& end, const Ending& ending) {
    if (is_signal(ending, linux_signal::pipe)) return report_broken_pipe(end);
    if (is_crash(ending)) {
      // event_dispatch has no base either.
      const bool lacks_base = context.has_found(Pitfall::no_base) &&
                              state.current_base == BaseId::none &&
                              callback_of(context, end.thread) == 0;
      if (!context.reaches(Reach::corrupts) && !lacks_base) report_crash(end, ending);
    } else if (!context.reaches(Reach::stops)) {
      see_kill(ending);
    }
  }

  void report_broken_pipe(const Record& end) {
    std::string write = "A write";
    for (const Observation& seen : observations_of(context.trace, context.step())) {
      if (seen.kind != Observed::call) continue;
      write = fmt::format("A call of {} on fd {}",
                          function_text(IoCall::unpacked(seen.first).function), seen.descriptor);
    }
    const RunningCallback running = context.running_callback(end.thread);
    const bool by_library = running.of_library && context.is_part(running.event);
    const StepIndex shown = by_library ? context.notes[running.event].added_at : context.step();
    context.report(
        {Pitfall::sigpipe, context.step(), running.event, context.line_of(shown),
         fmt::format("{}{} finds that the other end has closed. That raises SIGPIPE, which kills "
                     "the program before the call can return an error.",
                     write,
                     by_library
                         ? fmt::format(", by which the library sends the output that {} was "
                                       "given{},",
                                       context.name(context.identity(running.event).owner.object()),
                                       context.at(shown))
                         : context.at(shown)),
         "Call signal(SIGPIPE, SIG_IGN) at the start, and treat EPIPE as the end of that "
         "connection."});
  }

  void report_crash(const Record& end, const Ending& ending) {
    const StepIndex latest = context.progress.of(end.thread).latest;
    const std::optional<SourceLine> line = context.line_of(context.step());
    std::string text =
        fmt::format("{} {} was {}{}{}.", ending_text(ending), capitalised(thread_text(end.thread)),
                    line ? "running" : "last seen", line ? context.at(line) : context.at(latest),
                    in_callback_text(context, end.thread));
    if (const Record& last = context.record(latest); last.kind == Step::output && last.index == 2)
      text += " It had just printed " + quoted_text(printed(last), 160) + '.';
    if (!last_words_.empty()) text += " Its last step was this: " + last_words_;
    if (released_at_ != 0) text += ' ' + release_text();
    context.report({Pitfall::crash, context.step(), context.running_callback(end.thread).event,
                    line ? line : context.line_of(latest), text,
                    released_at_ != 0
                        ? "Check that this line uses nothing that was freed. AddressSanitizer "
                          "(--cflags -fsanitize=address) finds such a use."
                        : "Check the values that this line uses, and the argument that its "
                          "callback was given. Step back from here to see where they came from."});
  }

  [[nodiscard]] std::string_view printed(const Record& output) const {
    std::string_view text = context.trace.texts[index_of(output.value)];
    if (text.ends_with('\n')) text.remove_suffix(1);
    return text;
  }

  [[nodiscard]] std::string release_text() const {
    const Record& release = context.record(released_at_);
    const std::string thing =
        release.kind == Step::base_freed   ? fmt::format("base {}", index_of(release.base))
        : release.event() == EventId::none ? context.name(release.subject.object())
                                           : "the event " + context.trace.subject(release).name;
    return fmt::format("Before that, at step {}, the program freed {}{}.", released_at_, thing,
                       context.at(released_at_));
  }

  void see_kill(const Ending& ending) {
    const EventId meant =
        ending.code > 0 && ending.code < signal_count ? signal_events_[ending.code] : EventId::none;
    const EventState& event = state.event(meant);
    const EventNotes notes = context.notes[meant];
    if (event.life == Life::alive && !context.is_added(meant)) {
      if (notes.added_at == 0)
        return report_unwatched(ending, meant, "was never added", "Call event_add for it.");
      if ((event.ev_events & condition::persist) == 0 && notes.activated_at > notes.added_at) {
        return report_unwatched(ending, meant, "lacks EV_PERSIST, so its first call deleted it",
                                "Give it EV_PERSIST, as evsignal_new does.");
      }
    }
    // A handler may raise the signal again on purpose, so as to die of it.
    const Observation& raised = context.progress.raised();
    const bool by_itself = raised.kind == Observed::raised && raised.step == context.step() &&
                           std::cmp_equal(raised.bits, ending.code);
    const bool was_handled = notes.activated_at != 0 && (event.ev_events & condition::signal) != 0;
    if (is_request_to_stop(ending) && (!by_itself || was_handled)) return;
    const std::optional<SourceLine> line =
        by_itself ? context.line_of(PlaceId(raised.first))
                  : context.line_of(context.progress.of(ThreadId::first).latest);
    context.report(
        {Pitfall::killed, context.step(), context.running_callback(ThreadId::first).event, line,
         fmt::format("{} {}", ending_text(ending),
                     by_itself ? "It sent that signal to itself" + context.at(line) + '.'
                               : threads_text(context)),
         is_signal(ending, linux_signal::alarm)
             ? "If the alarm is a time limit, find what kept the program from finishing. If it is "
               "meant as a timer, use a timer event."
             : "Add a signal event for it before it can arrive, or ignore it."});
  }

  void report_unwatched(const Ending& ending, EventId event, std::string_view why,
                        const char* fix) {
    const StepIndex set_at = context.notes[event].set_at;
    context.report({Pitfall::killed, context.step(), event, context.line_of(set_at),
                    fmt::format("{} {} was set up for that signal{}, but it {}.",
                                ending_text(ending), context.name(event), context.at(set_at), why),
                    fix});
  }

  std::string last_words_;
  StepIndex released_at_ = 0;
  std::array<EventId, signal_count> signal_events_{};  // the latest that was set up for each
};

}  // namespace

std::unique_ptr<Detector> detect_deaths(DiagnosisContext& context) {
  return std::make_unique<Deaths>(context);
}

}  // namespace loopscope
