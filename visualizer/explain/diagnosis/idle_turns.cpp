// spin, busy-poll and wait-in-callback: a thread goes round and round without resting, moving
// anything or spending time in its own code.
#include <algorithm>
#include <utility>

#include "explain/diagnosis/detector.h"
#include "explain/diagnosis/thread_words.h"
#include "model/world/queries.h"
#include "trace/io_words.h"

namespace loopscope {
namespace {

using namespace std::chrono_literals;

// The probe looks for real work at least once in this many.
constexpr std::int64_t many_empty_passes = 700;
constexpr std::int64_t many_rounds = 1500;
// Callbacks that the program itself keeps going may be a batch of small jobs, which ends by itself.
constexpr std::int64_t endless_rounds = 30'000;
constexpr Micros real_wait = 500us;  // a loop whose waits average this much is not spinning
constexpr Micros long_overdue = 100ms;

class IdleTurns final : public Detector {
 public:
  explicit IdleTurns(DiagnosisContext& shared) : Detector(shared) {
    on({Step::callback, Step::library_callback}, &IdleTurns::see_call);
    on({Step::iteration},
       [this](const Record& record) { bursts_[record.base] = {.began = context.step()}; });
    on({Step::nothing_active, Step::no_events_remain}, &IdleTurns::see_empty_pass);
    on({Step::io_read, Step::io_write, Step::io_accept, Step::poll_returned},
       &IdleTurns::see_own_call);
    on({Step::stop_obeyed, Step::gotterm_obeyed, Step::break_obeyed},
       [this](const Record& record) { see_cut_off(record.thread); });
    on({Step::program_ended}, [this](const Record&) {
      for (std::size_t thread = 0; thread < state.threads.size(); ++thread)
        see_cut_off(ThreadId(thread));
    });
    on({Step::asked_in_vain}, &IdleTurns::see_asking);
  }

 private:
  // What a thread has done since it last got anywhere. A round is work that the round before it
  // brought about, so that many events which are due at once make one.
  struct Streak {
    StepIndex began = 0;
    Micros waited_before{};
    StepIndex round_began = 0;
    std::int64_t rounds = 0;
    std::int64_t empty_passes = 0;
    std::int64_t vain_calls = 0;
    StepIndex vain_call = 0;           // the latest
    std::vector<StepIndex> callbacks;  // a call of each of the few that ran of late
    // These last until the thread rests.
    std::optional<Finding> suspected;
    std::int64_t suspect_rounds = 0;
  };
  // The rounds within one iteration, however much they do.
  struct Burst {
    StepIndex began = 0;
    std::int64_t rounds = 0;
  };

  Streak& streak_of(ThreadId thread) {
    const ThreadProgress& progress = context.progress.of(thread);
    Streak& streak = streaks_[thread];
    if (streak.suspected &&
        std::max(progress.rested_at, progress.worked_at) > streak.suspected->step) {
      streak.suspected.reset();
      streak.suspect_rounds = 0;
    }
    if (std::max({progress.rested_at, progress.moved_at, progress.worked_at}) >= streak.began)
      restart(streak, thread);
    return streak;
  }

  void restart(Streak& streak, ThreadId thread) const {
    streak.began = context.step();
    streak.waited_before = context.progress.of(thread).waited;
    streak.rounds = streak.empty_passes = streak.vain_calls = 0;
    streak.callbacks.clear();
  }

  void see_call(const Record& call) {
    Streak& streak = streak_of(call.thread);
    if (call.kind == Step::callback) note_callback(streak, call);
    if (context.running_callback(call.thread).entered != 0) return;
    const EventNotes notes = context.notes[call.event()];
    if (context.record(notes.activated_at).thread != call.thread) return;
    if (Burst& burst = bursts_[call.base]; notes.activated_at > burst.began) {
      burst.began = context.step();
      if (++burst.rounds % many_rounds == 0) see_long_burst(call);
    }
    const bool time_passed = call.index == condition::timeout && notes.delay > 0us &&
                             is_by_loop(context.trace, context.record(notes.activated_at));
    if (time_passed || notes.activated_at < streak.round_began) return;
    streak.round_began = context.step();
    if (++streak.rounds >= many_rounds && is_unexplained(streak, call.thread, streak.rounds))
      report_rounds(streak, call);
  }

  void note_callback(Streak& streak, const Record& call) {
    constexpr std::size_t most = 3;
    if (streak.rounds + 50 < many_rounds || streak.callbacks.size() == most) return;
    const auto same_function = [&](StepIndex step) {
      return context.trace.subject(context.record(step)).callback ==
             context.trace.subject(call).callback;
    };
    if (std::ranges::none_of(streak.callbacks, same_function))
      streak.callbacks.push_back(context.step());
  }

  // If not, the streak starts again.
  bool is_unexplained(Streak& streak, ThreadId thread, std::int64_t turns) {
    const bool slept =
        context.progress.of(thread).waited - streak.waited_before >= turns * real_wait;
    const bool is_known = context.reported_at() >= streak.began ||
                          context.reaches(Reach::corrupts) ||
                          context.notes[context.running_callback(thread).event].blamed ||
                          std::ranges::any_of(streak.callbacks, [&](StepIndex step) {
                            return context.notes[context.record(step).event()].blamed;
                          });
    if (slept || is_known) restart(streak, thread);
    return !slept && !is_known;
  }

  void report_rounds(Streak& streak, const Record& call) {
    std::vector<std::string> names;
    for (const StepIndex step : streak.callbacks) {
      const Identity& called = context.trace.subject(context.record(step));
      names.push_back((called.callback.empty() ? called.name : called.callback) + context.at(step));
    }
    if (names.empty()) names.push_back("the library's function for " + context.name(call.event()));
    const EventNotes notes = context.notes[call.event()];
    StepIndex shown = streak.callbacks.empty() ? context.step() : streak.callbacks.front();
    std::string cause = "Its descriptor is ready every time.";
    const char* fix =
        "Make the callback deal with what is ready, or delete the event until it can.";
    if (!is_by_loop(context.trace, context.record(notes.activated_at))) {
      shown = notes.activated_at;
      cause =
          fmt::format("The program activates it again{}.{}", context.at(shown),
                      bursts_[call.base].rounds > 1
                          ? " The loop does not even poll, so no timer or descriptor gets a turn."
                          : "");
      fix = "Activate the event when there is work for it, and not in order to look for work.";
    } else if (call.index == condition::timeout) {
      shown = notes.added_at;
      cause = fmt::format("It is added{} with a timeout of zero.", context.at(shown));
      fix = "Give it a timeout above zero, or wait for the thing itself with an event.";
    }
    const bool by_descriptor = call.index != condition::timeout && shown != notes.activated_at;
    streak.suspected = {
        Pitfall::spin,
        context.step(),
        call.event(),
        context.line_of(shown),
        fmt::format("{} times in a row, without sleeping, the loop has called {}. No "
                    "bytes have moved, and the calls do next to no work. {}",
                    number_text(streak.rounds), listed(names), cause),
        fix};
    streak.suspect_rounds += streak.rounds;
    if (by_descriptor || streak.suspect_rounds >= endless_rounds) confirm(streak);
    restart(streak, call.thread);
  }

  void confirm(Streak& streak) {
    const std::optional<Finding> finding = std::exchange(streak.suspected, std::nullopt);
    if (finding && !context.base_is_blamed[context.record(finding->step).base])
      context.blame(*finding);
  }

  // It was still going round when something else stopped it.
  void see_cut_off(ThreadId thread) {
    Streak& streak = streak_of(thread);
    if (!streak.suspected) return;
    const std::optional<Ending>& ending = context.trace.ending;
    const bool is_end = context.record(context.step()).kind == Step::program_ended;
    if (is_end ? ending && ending->kind != Ending::Kind::exited
               : context.is_added(streak.suspected->event))
      confirm(streak);
  }

  void see_long_burst(const Record& call) {
    const BaseState& base = state.base(call.base);
    if (base.timeheap.slots.empty()) return;
    const EventId timer = base.timeheap.slots.front();
    const Micros late = call.time() - base.since_start(state.event(timer).ev_timeout);
    const StepIndex activated_at = context.notes[call.event()].activated_at;
    if (late < long_overdue || context.reaches(Reach::corrupts)) return;
    context.blame(
        {Pitfall::spin, context.step(), call.event(), context.line_of(activated_at),
         fmt::format("{} is activated again{} before the loop has emptied its queue, {} times in a "
                     "row. So the loop never polls, and {} is {} overdue.",
                     context.name(call.event()), context.at(activated_at),
                     number_text(bursts_[call.base].rounds), context.name(timer), time_text(late)),
         "Go on with a timeout of zero instead, which lets the loop poll in between."});
  }

  void see_empty_pass(const Record& record) {
    const bool polls = (state.base(record.base).loop.flags & loop_flag::nonblock) != 0;
    if (!polls && record.kind != Step::no_events_remain) return;
    Streak& streak = streak_of(record.thread);
    if (++streak.empty_passes < many_empty_passes ||
        !is_unexplained(streak, record.thread, many_empty_passes))
      return;
    restart(streak, record.thread);
    if (context.base_was_empty[record.base]) return;
    context.report(
        {polls ? Pitfall::busy_poll : Pitfall::spin, context.step(), EventId::none,
         context.line_of(context.step()),
         fmt::format("The loop is run{}{} again and again. It has found nothing to do {} times, "
                     "and in between the program neither sleeps nor does any work to speak of.",
                     context.at(context.step()), polls ? " with EVLOOP_NONBLOCK" : "",
                     many_empty_passes),
         polls ? "Leave out EVLOOP_NONBLOCK, so that the loop sleeps until there is work. "
                 "EVLOOP_ONCE returns after the first callbacks."
               : "A loop with no event returns 1 at once. Stop calling it then, or keep an event "
                 "added."});
  }

  // A loop of the program's own cannot be told from a long job that looks in now and then, unless
  // its wait keeps finding something ready.
  void see_own_call(const Record& record) {
    const std::int64_t result = call_result(record).value_or(0);
    const bool polls = record.kind == Step::poll_returned;
    if (polls ? result <= 0 : result >= (record.kind == Step::io_accept ? 0 : 1)) return;
    Streak& streak = streak_of(record.thread);
    if (streak.round_began > streak.vain_call) streak.vain_calls = 0;
    streak.vain_call = context.step();
    if (++streak.vain_calls < many_rounds || !is_unexplained(streak, record.thread, many_rounds))
      return;
    restart(streak, record.thread);
    const std::string outcome =
        polls ? "The wait returns at once, for a descriptor that the program then leaves as it is"
              : "The latest is " + io_call_text(IoCall::unpacked(record.value), record.index);
    context.report(
        {Pitfall::spin, context.step(), context.running_callback(record.thread).event,
         context.line_of(context.step()),
         fmt::format("{} has made {} calls in a row that move no bytes, without sleeping. {}{}{}.",
                     capitalised(thread_text(record.thread)), number_text(many_rounds), outcome,
                     context.at(context.step()), in_callback_text(context, record.thread)),
         result == -io_error::again
             ? "On EAGAIN, go back to the loop, and let an event say when to try again."
             : "Stop using a descriptor that has ended or failed, and watch it only for what you "
               "will do."});
  }

  // Another thread may be running the loop, which does change the buffer.
  void see_asking(const Record& record) {
    const ObjectId buffer = record.subject.object();
    const ObjectId owner = state.buffers.buffer(buffer).parent;
    const EventId reader = state.buffers.bufferevent(owner).read.event;
    const BaseState& base = state.base(state.event(reader).ev_base);
    const bool in_callback = callback_of(context, record.thread) != 0;
    const bool holds_loop =
        base.modern.threads.loop_thread.value_or(record.thread) == record.thread;
    if (owner == ObjectId::none || !(in_callback ? holds_loop : state.threads.size() == 1)) return;
    const bool is_input = state.buffers.bufferevent(owner).read.buffer == buffer;
    context.blame(
        {Pitfall::wait_in_callback, context.step(), reader, context.line_of(context.step()),
         fmt::format("The program has looked at the {} of {} {} times in a row{}{}, and it has not "
                     "changed. Only the loop {} it, and the loop is not running meanwhile.",
                     is_input ? "input" : "output", context.name(owner), number_text(record.value),
                     context.at(context.step()), in_callback_text(context, record.thread),
                     is_input ? "fills" : "empties"),
         is_input ? "Go back to the loop. The read callback is called again when more has come."
                  : "Go back to the loop. The write callback is called when the output is empty."});
  }

  ById<Streak> streaks_;  // by thread
  ById<Burst> bursts_;    // by base
};

}  // namespace

std::unique_ptr<Detector> detect_idle_turns(DiagnosisContext& context) {
  return std::make_unique<IdleTurns>(context);
}

}  // namespace loopscope
