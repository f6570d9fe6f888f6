// del-deadlock and hang. A cycle of waits is certain as soon as it closes. Any other hang shows
// only when the program has to be ended, and a server that waits for the outside world is not one.
#include <algorithm>

#include "explain/diagnosis/detector.h"
#include "explain/diagnosis/signals.h"
#include "explain/diagnosis/thread_words.h"

namespace loopscope {
namespace {

constexpr Micros long_silence = std::chrono::milliseconds(500);

class Hangs final : public Detector {
 public:
  explicit Hangs(DiagnosisContext& shared) : Detector(shared) {
    after({Step::thread_blocks, Step::callback_awaited, Step::lock_requested},
          [this](const Record& record) { look_for_cycle(record.thread); });
    on({Step::program_ended}, [this](const Record&) {
      if (context.trace.ending && was_cut_off(*context.trace.ending)) see_end();
    });
  }

 private:
  [[nodiscard]] StepIndex latest(ThreadId thread) const {
    return context.progress.of(thread).latest;
  }

  void look_for_cycle(ThreadId first) {
    constexpr std::size_t longest = 64;
    std::optional<ThreadId> next = awaited_by(context, first);
    if (!next || context.reaches(Reach::corrupts)) return;
    std::vector<ThreadId> cycle{first};
    for (; next && next != first && cycle.size() < longest; next = awaited_by(context, *next))
      cycle.push_back(*next);
    if (next != first) return;
    const auto deleter = std::ranges::find(cycle, Step::callback_awaited, [&](ThreadId thread) {
      return context.record(latest(thread)).kind;
    });
    const bool deletes = deleter != cycle.end();
    if (deletes) std::ranges::rotate(cycle, deleter);
    report_cycle(cycle, deletes);
  }

  void report_cycle(const std::vector<ThreadId>& cycle, bool deletes) {
    std::string text;
    for (const ThreadId thread : cycle) text += doing_text(context, thread) + ' ';
    text += cycle.size() == 1 ? "So it waits for itself, for ever."
                              : "Each waits for the next, so none can ever go on.";
    const StepIndex step = latest(cycle.front());
    if (deletes) {
      return context.report(
          {Pitfall::del_deadlock, step, context.record(step).event(), context.line_of(step), text,
           "event_del and event_free wait for a running callback. Let go of what the callback "
           "needs before you call them, or use event_del_noblock or event_free_finalize."});
    }
    context.report({Pitfall::hang, step, context.running_callback(cycle.front()).event,
                    context.line_of(step), text,
                    cycle.size() == 1
                        ? "Let go of the lock on every path, and before a call that takes it again."
                        : "Take locks in one order everywhere, and hold none while you wait for "
                          "another thread."});
  }

  void see_end() {
    const bool is_stuck = context.trace.ending->reason == Ending::Reason::stuck;
    std::vector<ThreadId> silent;
    bool all_wait = true;
    for (std::size_t number = 0; number < state.threads.size(); ++number) {
      const auto thread = ThreadId(number);
      const ThreadPhase phase = state.threads[number].doing.phase;
      if (phase == ThreadPhase::ended) continue;
      if (!context.reaches(Reach::stops)) look_for_cycle(thread);
      const bool is_silent = is_stuck || context.time_since(latest(thread)) >= long_silence;
      if (is_silent) silent.push_back(thread);
      all_wait &= is_silent &&
                  (is_stuck || phase != ThreadPhase::running || waits_in_library(context, thread));
    }
    if (context.reaches(Reach::stops) || silent.empty()) return;

    for (const ThreadId thread : silent) {
      if (callback_of(context, thread) == 0 || is_in_loop_wait(thread)) continue;
      const bool runs = state.threads[index_of(thread)].doing.phase == ThreadPhase::running &&
                        !waits_in_library(context, thread);
      return report_hang(thread, "A callback never returns, so its loop can do nothing else.",
                         runs ? "Look just after that line for a loop that cannot end, or a call "
                                "that blocks. No input arrives while a callback runs."
                              : "A callback must not wait for work that the loop has yet to do. "
                                "Return, and go on in a later callback.");
    }
    if (!all_wait) return;
    const bool needs_outside =
        std::ranges::any_of(silent, [&](ThreadId thread) { return awaits_outside(thread); });
    if (needs_outside && !is_signal(*context.trace.ending, linux_signal::alarm)) return;
    const auto in_loop =
        std::ranges::find_if(silent, [&](ThreadId thread) { return is_in_loop_wait(thread); });
    report_hang(in_loop != silent.end() ? *in_loop : silent.front(),
                needs_outside ? "Every thread waits, and nothing comes before SIGALRM ends the run."
                              : "Every thread waits for something that only the program could do.",
                in_loop != silent.end()
                    ? "Find what should have woken it. If the work is done, delete the events "
                      "that remain, or call event_base_loopexit."
                    : "Find the call that should have ended that wait, and why it was not made.");
  }

  [[nodiscard]] bool is_in_loop_wait(ThreadId thread) const {
    return context.record(latest(thread)).kind == Step::wait_begins;
  }

  [[nodiscard]] bool leads_outside(int descriptor) const {
    const OpenDescriptor& known = state.world.descriptor(descriptor);
    return known.peer < 0 && (known.kind != DescriptorKind::eventfd || context.forked_at != 0);
  }

  // Whether time, a signal or another process may yet end its wait.
  [[nodiscard]] bool awaits_outside(ThreadId thread) const {
    if (waits_in_library(context, thread)) return false;
    const ThreadActivity& doing = state.threads[index_of(thread)].doing;
    if (!is_in_loop_wait(thread)) {
      if (doing.blocker >= Blocker::lock) return context.forked_at != 0;
      return doing.descriptor < 0 || leads_outside(doing.descriptor);
    }
    const BaseId id = context.record(latest(thread)).base;
    const BaseState& base = state.base(id);
    for (int descriptor = 0; descriptor < std::ssize(base.descriptors); ++descriptor) {
      if (!context.watchers(id, descriptor).empty() && leads_outside(descriptor)) return true;
    }
    return !base.timeheap.slots.empty() ||
           std::ranges::any_of(base.sig.signals,
                               [](const auto& entry) { return entry.second.events.size > 0; });
  }

  // Why end of file does not come, for the first descriptor that a loop watches.
  [[nodiscard]] std::string own_end_text(ThreadId thread) const {
    if (!is_in_loop_wait(thread)) return "";
    const BaseId base = context.record(latest(thread)).base;
    for (int descriptor = 0; descriptor < std::ssize(state.base(base).descriptors); ++descriptor) {
      const int peer = state.world.descriptor(descriptor).peer;
      if (peer < 0 || context.watchers(base, descriptor).empty()) continue;
      return fmt::format(
          " The other end of fd {} is fd {}, which this process keeps open, so no end "
          "of file can come.",
          descriptor, peer);
    }
    return "";
  }

  void report_hang(ThreadId thread, std::string_view summary, const char* fix) {
    const StepIndex step = latest(thread);
    context.report(
        {Pitfall::hang, step, context.running_callback(thread).event, context.line_of(step),
         fmt::format("{} {}{}", summary, threads_text(context), own_end_text(thread)), fix});
  }
};

}  // namespace

std::unique_ptr<Detector> detect_hangs(DiagnosisContext& context) {
  return std::make_unique<Hangs>(context);
}

}  // namespace loopscope
