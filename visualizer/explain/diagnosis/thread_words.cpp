#include "explain/diagnosis/thread_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/world/queries.h"
#include "trace/io_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

const Record& latest_step_of(const DiagnosisContext& context, ThreadId thread) {
  return context.record(context.progress.of(thread).latest);
}

std::string loop_wait_text(const DiagnosisContext& context, const Record& wait) {
  constexpr std::size_t most = 3;
  const BaseState& base = context.state().base(wait.base);
  std::vector<std::string> awaited;
  std::size_t count = 0;
  const auto note = [&](EventId event) {
    if (context.is_programs(event) && ++count <= most) awaited.push_back(context.name(event));
  };
  for (int descriptor = 0; descriptor < std::ssize(base.descriptors); ++descriptor) {
    for (const EventId event : context.watchers(wait.base, descriptor)) note(event);
  }
  for (const auto& [number, signal] : base.sig.signals) note(signal.events.first);
  for (const EventId event : base.timeheap.slots) {
    if ((context.state().event(event).ev_flags & flag::inserted) == 0) note(event);
  }
  return fmt::format("sleeps in {}{}, {}", wait_call_text(base.method),
                     wait.value < 0 && base.timeheap.slots.empty() ? " with no time limit" : "",
                     count == 0 ? "and no event is added" : "for " + listed(awaited, count));
}

std::string activity_text(const DiagnosisContext& context, ThreadId thread) {
  const ThreadActivity& doing = context.state().threads[index_of(thread)].doing;
  const Record& latest = latest_step_of(context, thread);
  const std::optional<ThreadId> other = awaited_by(context, thread);
  const std::string whom = other == thread ? "it" : thread_text(other.value_or(thread));
  if (latest.kind == Step::callback_awaited)
    return fmt::format("waits for the callback of {} to return", context.name(latest.event()));
  if (waits_in_library(context, thread))
    return fmt::format("waits for the base's lock, which {} holds,", whom);
  if (latest.kind == Step::wait_begins) return loop_wait_text(context, latest) + ',';
  switch (doing.blocker) {
    case Blocker::none: return "is running, and was last seen";
    case Blocker::wait: return fmt::format("sleeps in {}", wait_call_text(doing.method));
    case Blocker::read:
    case Blocker::write:
    case Blocker::accept:
      return fmt::format("blocks in {} on {}", blocking_call_text(doing),
                         descriptor_text(context.trace, context.state(), doing.descriptor));
    default: break;
  }
  if (!other) return std::string(wait_text(doing.blocker));
  if (doing.blocker == Blocker::join) return fmt::format("waits for {} to end", whom);
  const bool has_ended =
      context.state().threads[index_of(*other)].doing.phase == ThreadPhase::ended;
  return fmt::format("waits for a lock, which {} {},", whom,
                     has_ended         ? "held when it ended"
                     : other == thread ? "holds itself"
                                       : "holds");
}

}  // namespace

std::string_view wait_text(Blocker blocker) {
  switch (blocker) {
    case Blocker::sleep: return "sleeps";
    case Blocker::connect: return "blocks in connect";
    case Blocker::lock: return "waits for a lock";
    case Blocker::join: return "waits for a thread to end";
    case Blocker::condition: return "waits on a condition variable";
    case Blocker::semaphore: return "waits on a semaphore";
    default: return "blocks";
  }
}

std::string capitalised(std::string text) {
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z') text[0] = static_cast<char>(text[0] - 32);
  return text;
}

std::string listed(const std::vector<std::string>& items, std::size_t total) {
  std::string text;
  const bool has_more = total > items.size();
  for (std::size_t i = 0; i < items.size(); ++i)
    text += (i == 0 ? "" : i + 1 == items.size() && !has_more ? " and " : ", ") + items[i];
  if (!has_more) return text;
  return fmt::format("{} and {} more", text,
                     number_text(static_cast<std::int64_t>(total - items.size())));
}

StepIndex callback_of(const DiagnosisContext& context, ThreadId thread) {
  if (index_of(thread) >= context.state().threads.size()) return 0;
  const std::vector<RunningCallback>& calls = context.state().threads[index_of(thread)].callbacks;
  const auto call = std::find_if(calls.rbegin(), calls.rend(),
                                 [](const RunningCallback& each) { return !each.of_library; });
  return call == calls.rend() ? 0 : call->entered;
}

std::string in_callback_text(const DiagnosisContext& context, ThreadId thread) {
  const StepIndex entered = callback_of(context, thread);
  if (entered == 0) return "";
  const Identity& called = context.trace.subject(context.record(entered));
  return called.callback.empty() ? ", in the callback of " + called.name
                                 : ", in the callback " + called.callback;
}

std::optional<ThreadId> awaited_by(const DiagnosisContext& context, ThreadId thread) {
  const State& state = context.state();
  const Record& latest = latest_step_of(context, thread);
  const ThreadsState& sharing = state.base(latest.base).modern.threads;
  std::optional<ThreadId> other = state.threads[index_of(thread)].doing.awaited;
  if (latest.kind == Step::lock_requested) other = sharing.lock_holder;
  if (latest.kind == Step::callback_awaited && sharing.current_event_waiters > 0 &&
      state.base(latest.base).modern.current_event == latest.event())
    other = sharing.loop_thread;
  return other && index_of(*other) < state.threads.size() ? other : std::nullopt;
}

bool waits_in_library(const DiagnosisContext& context, ThreadId thread) {
  const Step kind = latest_step_of(context, thread).kind;
  return kind == Step::callback_awaited ||
         (kind == Step::lock_requested && awaited_by(context, thread));
}

std::string doing_text(const DiagnosisContext& context, ThreadId thread) {
  std::string activity = activity_text(context, thread);
  const std::string where = context.at(context.progress.of(thread).latest);
  if (where.empty() && activity.ends_with(',')) activity.pop_back();
  if (where.empty() && activity.starts_with("is running")) activity = "is running";
  return fmt::format("{} {}{}{}.", capitalised(thread_text(thread)), activity, where,
                     in_callback_text(context, thread));
}

std::string threads_text(const DiagnosisContext& context) {
  constexpr std::int64_t most = 5;
  const std::vector<ThreadState>& threads = context.state().threads;
  std::string text;
  std::int64_t alive = 0;
  for (std::size_t thread = 0; thread < threads.size(); ++thread) {
    if (threads[thread].doing.phase != ThreadPhase::ended && ++alive <= most)
      text += (text.empty() ? "" : " ") + doing_text(context, ThreadId(thread));
  }
  return alive > most ? fmt::format("{} It has {} more.", text, count_text(alive - most, "thread"))
                      : text;
}

}  // namespace loopscope
