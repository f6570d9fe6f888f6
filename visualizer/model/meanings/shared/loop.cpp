// The loop's phases and decisions.
#include "model/meanings/shared/phrases.h"
#include "model/meanings/shared/topics.h"

namespace loopscope {
namespace {

// What a wait reported holds only for its own iteration.
void forget_readiness(BaseState& base) {
  if (base.loop.ready == 0) return;
  for (DescriptorState& descriptor : base.descriptors) descriptor.ready = 0;
}

void enter_loop(const Change& c) {
  LoopState& loop = c.base.loop;
  forget_readiness(c.base);
  loop = {.depth = loop.depth + 1,
          .flags = static_cast<int>(c.record.value),
          .iteration = loop.iteration,
          .phase = Phase::stop_check};
}

std::string say_entered(const Moment& m) {
  if (m.base().loop.depth > 1)
    return std::string(
        "The loop is entered again from inside one of its own callbacks. The outer call "
        "waits for this one.");
  switch (m.record.value & 3) {
    case 1:
      return std::string(
          "The program enters the loop with EVLOOP_ONCE: it will wait for something to "
          "happen, run the callbacks and return.");
    case 2:
      return std::string(
          "The program enters the loop with EVLOOP_NONBLOCK: it will run what is ready, but "
          "never sleep.");
    case 3:
      return std::string(
          "The program enters the loop with EVLOOP_ONCE and EVLOOP_NONBLOCK: it will run "
          "what is ready now, and return.");
    default:
      return std::string(
          "The program hands control to the loop. From here on, this thread runs the "
          "program's code only in callbacks.");
  }
}

void begin_iteration(const Change& c) {
  LoopState& loop = c.base.loop;
  forget_readiness(c.base);
  loop = {.depth = loop.depth,
          .flags = loop.flags,
          .iteration = loop.iteration + 1,
          .phase = Phase::stop_check};
}

void leave_loop(const Change& c) {
  LoopState& loop = c.base.loop;
  if (loop.depth > 0) --loop.depth;
  loop.phase = loop.depth > 0 ? Phase::callbacks : Phase::outside;
  loop.result.reset();
  if (c.record.kind == Step::loop_returned) loop.result = static_cast<int>(c.record.value);
  loop.asleep = false;
  loop.serving = -1;
}

std::string say_returned(const Moment& m) {
  if (m.record.value < 0)
    return std::string("The loop returns -1 to the program: it could not go on.");
  if (m.record.value > 0)
    return std::string("The loop returns 1 to the program, which means that it ran out of events.");
  return std::string(
      "The loop returns 0 to the program: it stopped as it was asked to. Events that are "
      "still pending stay so.");
}

void choose(const Change& c, std::optional<Micros> wait) {
  c.base.loop.phase = Phase::choose_wait;
  c.base.loop.wait_chosen = true;
  c.base.loop.wait = wait;
}

void choose_zero(const Change& c) {
  choose(c, Micros{0});
}

void fall_asleep(const Change& c) {
  choose(c, c.record.value < 0 ? std::nullopt : std::optional(time_in(c.record)));
  c.base.loop.phase = Phase::wait;
  c.base.loop.asleep = true;
  c.base.loop.wait_began = c.record.time();
}

std::string say_wait_begins(const Moment& m) {
  if (m.record.value == 0)
    return fmt::format(
        "The loop calls {} with a timeout of zero: it only asks what is ready, and does "
        "not sleep.",
        wait_call_text(m.base().method));
  if (m.record.value < 0)
    return fmt::format(
        "The loop calls {} with no time limit. It sleeps until a descriptor is ready or a "
        "signal arrives.",
        wait_call_text(m.base().method));
  return fmt::format(
      "The loop calls {} and sleeps for up to {}, using no CPU. A ready descriptor or a "
      "signal would wake it sooner.",
      wait_call_text(m.base().method), time_text(time_in(m.record)));
}

void wake(const Change& c) {
  LoopState& loop = c.base.loop;
  loop.asleep = false;
  loop.interrupted = c.record.kind == Step::wait_interrupted;
  loop.ready = c.record.kind == Step::wait_ended ? static_cast<int>(c.record.value) : 0;
}

// select counts a descriptor once for each direction.
std::string say_wait_ended(const Moment& m) {
  if (m.base().method == Method::select)
    return fmt::format(
        "select returns {}: that many of the bits it was given are still set, and each "
        "marks a ready descriptor.",
        m.record.value);
  return fmt::format("{} returns, because the kernel has news of {}.",
                     wait_call_text(m.base().method), count_text(m.record.value, "descriptor"));
}

std::string say_timed_out(const Moment& m) {
  const Micros wait = m.base().loop.wait.value_or(Micros{0});
  const Micros took = m.record.time() - m.base().loop.wait_began;
  const std::string_view call = wait_call_text(m.base().method);
  if (wait == Micros{0} && took < std::chrono::milliseconds{1})
    return fmt::format("{} returns at once: no descriptor is ready.", call);
  if (wait == Micros{0})
    return fmt::format("{} does not sleep, and returns after {}: no descriptor is ready.", call,
                       time_text(took));
  return fmt::format(
      "{} returns after {} with no descriptor ready. The kernel knows nothing of "
      "timers, so the loop must check them.",
      call,
      took == wait ? "its " + time_text(wait)
                   : fmt::format("{} (its limit was {})", time_text(took), time_text(wait)));
}

void check_timers(const Change& c) {
  if (c.base.loop.phase == Phase::wait) c.base.loop.phase = Phase::timeouts;
  if (c.record.kind == Step::timer_due) ++c.base.loop.expired;
}

constexpr auto loop_table = std::to_array<Meaning>({
    {Step::loop_entered, Topic::loop, Detail::bookkeeping, enter_loop, say_entered},
    {Step::iteration, Topic::loop, Detail::bookkeeping, begin_iteration,
     [](const Moment& m) {
       return fmt::format(
           "Iteration {} begins. The loop first checks whether it has been asked to stop.",
           number_text(m.base().loop.iteration));
     }},
    {Step::loop_returned, Topic::loop, Detail::key, leave_loop, say_returned},
    {Step::loop_abandoned, Topic::loop, Detail::key, leave_loop,
     [](const Moment& m) {
       return fmt::format(
           "event_base_loop does not return: {}, in the middle of an iteration. Events that are "
           "pending or active stay so.",
           departure_text(m.record));
     }},
    {Step::no_stop_requested, Topic::loop, Detail::bookkeeping, nullptr,
     [](const Moment&) {
       return std::string("Neither event_gotterm nor event_break is set, so the loop goes on.");
     }},
    {Step::wait_chosen, Topic::loop, Detail::key,
     [](const Change& c) { choose(c, time_in(c.record)); },
     [](const Moment& m) {
       return fmt::format(
           "{} is on top of the heap, due at {}. No timer is due sooner, so the loop may "
           "sleep for {}.",
           m.name(), at_text(m, m.event().ev_timeout), time_text(time_in(m.record)));
     }},
    {Step::wait_overdue, Topic::loop, Detail::key, choose_zero,
     [](const Moment& m) {
       return fmt::format(
           "{} is on top of the heap, and its deadline of {} has already come. So the wait is "
           "zero.",
           m.name(), at_text(m, m.event().ev_timeout));
     }},
    {Step::wait_unbounded, Topic::loop, Detail::key,
     [](const Change& c) { choose(c, std::nullopt); },
     [](const Moment&) {
       return std::string("The timer heap is empty, so no deadline limits the next wait.");
     }},
    {Step::wait_zero_active, Topic::loop, Detail::key, choose_zero,
     [](const Moment& m) {
       return fmt::format(
           "With {} active, the loop must not sleep. The wait is zero: just a look for "
           "anything more urgent.",
           count_text(m.record.value, "event"));
     }},
    {Step::wait_zero_nonblock, Topic::loop, Detail::key, choose_zero,
     [](const Moment&) {
       return std::string(
           "EVLOOP_NONBLOCK forbids sleeping, so the wait is zero whatever the heap holds.");
     }},
    {Step::events_remain, Topic::loop, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format("event_count is {}, so there is still something to wait for or to run.",
                          m.record.value);
     }},
    {Step::no_events_remain, Topic::loop, Detail::key, nullptr,
     [](const Moment&) {
       return std::string(
           "event_count is 0: none of the program's events is pending or active. With nothing "
           "to wait for, the loop ends.");
     }},
    {Step::wait_begins, Topic::loop, Detail::key, fall_asleep, say_wait_begins},
    {Step::wait_ended, Topic::loop, Detail::key, wake, say_wait_ended},
    {Step::wait_timed_out, Topic::loop, Detail::key, wake, say_timed_out},
    {Step::wait_interrupted, Topic::loop, Detail::key, wake,
     [](const Moment& m) {
       return fmt::format(
           "{} fails with EINTR: a signal cut the wait short. That is no error, and the loop "
           "carries on.",
           wait_call_text(m.base().method));
     }},
    {Step::wait_failed, Topic::loop, Detail::key, wake,
     [](const Moment& m) {
       return fmt::format("{} fails: {}. A loop that cannot wait has to give up.",
                          wait_call_text(m.base().method), error_text(m));
     }},
    {Step::timer_due, Topic::heap, Detail::key, check_timers,
     [](const Moment& m) {
       return fmt::format(
           "It is now {}, and {} on top of the heap was due at {}. So it is taken out and "
           "activated.",
           at_text(m, time_in(m.record)), m.name(), at_text(m, m.event().ev_timeout));
     }},
    {Step::timer_not_due, Topic::heap, Detail::bookkeeping, check_timers,
     [](const Moment& m) {
       return fmt::format(
           "It is now {}, and {} on top of the heap is not due until {}. Nothing below it can "
           "be due either.",
           at_text(m, time_in(m.record)), m.name(), at_text(m, m.event().ev_timeout));
     }},
    {Step::no_timers, Topic::heap, Detail::bookkeeping, check_timers,
     [](const Moment&) {
       return std::string("The timer heap is empty, so there is no deadline left to check.");
     }},
    {Step::nothing_active, Topic::loop, Detail::bookkeeping,
     [](const Change& c) { c.base.loop.phase = Phase::callbacks; },
     [](const Moment&) {
       return std::string("No event is active, so this iteration has no callback to run.");
     }},
    {Step::once_satisfied, Topic::loop, Detail::key, nullptr,
     [](const Moment&) {
       return std::string(
           "A round of callbacks is over and nothing is active any more. That is all "
           "EVLOOP_ONCE asks for, so the loop stops.");
     }},
    {Step::once_unsatisfied, Topic::loop, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("EVLOOP_ONCE does not stop the loop yet, with {} still active.",
                          count_text(m.record.value, "event"));
     }},
    {Step::nonblock_satisfied, Topic::loop, Detail::key, nullptr,
     [](const Moment&) {
       return std::string(
           "This pass found nothing to run, and EVLOOP_NONBLOCK forbids waiting for more, so "
           "the loop stops.");
     }},
    {Step::break_requested, Topic::loop, Detail::key,
     [](const Change& c) { c.base.event_break = true; },
     [](const Moment&) {
       return std::string(
           "loopbreak sets event_break. It is only a note: a running loop reads it after each "
           "callback and before each iteration.");
     }},
    {Step::exit_requested, Topic::loop, Detail::key,
     [](const Change& c) { c.base.event_gotterm = true; },
     [](const Moment&) {
       return std::string(
           "The loopexit timer sets event_gotterm. The loop reads that only between "
           "iterations, so the rest of this queue still runs.");
     }},
});

}  // namespace

MeaningTable loop_meanings() {
  return loop_table;
}

}  // namespace loopscope
