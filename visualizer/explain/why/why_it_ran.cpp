#include <fmt/format.h>

#include <algorithm>

#include "explain/why/buffers.h"
#include "explain/why/past.h"
#include "explain/why/traffic.h"
#include "model/meanings/objects.h"
#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// The callbacks that the loop began while this one was in its queue.
void add_wait_link(const Past& past, std::vector<Reason>& chain, StepIndex activation,
                   StepIndex call) {
  Reason link{.title = "Waited"};
  for (StepIndex step = activation; step < call; ++step) {
    if (!enters_callback(past[step].kind) || past[step].base != past[call].base) continue;
    if (past[step].kind == Step::callback && buffers::is_about_object(past.trace, past[step]))
      continue;
    if (!link.step) link.step = step;
    mention(link, past[step].event(), step);
  }
  const Micros delay = past[call].time() - past[activation].time();
  if (!link.step) {
    chain.back().text += " No other call came before its own.";
    return;
  }
  const auto count = static_cast<std::int64_t>(link.others.size() + link.others_left);
  link.text = fmt::format("{} came first{}.", count_text(count, "call"),
                          delay > Micros::zero() ? ", so it waited " + time_text(delay) : "");
  chain.push_back(std::move(link));
}

}  // namespace

Explanation why_it_ran(const Replay& replay, StepIndex call) {
  const bool of_object = buffers::is_about_object(replay.trace(), replay.trace().records[call]);
  if (of_object && replay.trace().records[call].kind == Step::callback)
    return why_object_called(replay, call);
  const Past past(replay, replay.trace().records[call].event(), call);
  Explanation why{past.event, fmt::format("Why did {} run?", past.name)};

  // The activation that this call answers came before the event left its queue. One that is
  // called several times for it may have been activated again since.
  const StepIndex dequeued = past.last_own(call, {Step::deactivated}).value_or(call);
  if (const auto activation = past.last_own(dequeued, {Step::activated})) {
    past.add_activation_links(why.chain, *activation);
    add_wait_link(past, why.chain, *activation, call);
    if (const auto merged = past.last_own(call, {Step::result_merged}, *activation)) {
      const auto later = std::ranges::upper_bound(why.chain, merged, {}, &Reason::step);
      why.chain.insert(
          later,
          past.reason(
              "Again",
              fmt::format("It was activated with {} while still queued. One call serves both.",
                          conditions_text(past[*merged].index)),
              *merged));
    }
  }
  const std::string function =
      of_object ? "the library's own function" : past.trace.subject(past[call]).callback;
  why.chain.push_back(past.reason(
      "Called",
      fmt::format("The loop called {} with {}.", function.empty() ? "its callback" : function,
                  conditions_text(past[call].index)),
      call));
  const auto set_up = past.last_own(call, {Step::event_set});
  if (set_up && (past[call].index & condition::read) != 0)
    add_unread_link(why.chain, past.trace, replay.state(), past[*set_up].index, call);
  return why;
}

EventId running_event(const Replay& replay) {
  const std::vector<RunningCallback>& running =
      replay.state().threads[index_of(replay.moment().record.thread)].callbacks;
  return running.empty() ? EventId::none : running.back().event;
}

}  // namespace loopscope
