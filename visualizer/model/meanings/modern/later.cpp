// The later queue, and callbacks that have no event around them.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

void join(const Change& c) {
  c.event.ev_base = c.record.base;
  c.state.append(c.base.modern.active_later_queue, Chain::active, c.record.event());
}

void leave(const Change& c) {
  c.state.remove(c.base.modern.active_later_queue, Chain::active, c.record.event());
}

void promote(const Change& c) {
  leave(c);
  set_flags(c);
}

void set_up(const Change& c) {
  c.event = {.ev_pri = static_cast<std::int32_t>(c.record.value),
             .life = Life::alive,
             .modern = {.ev_closure = Closure::cb_self}};
}

constexpr auto later_table = std::to_array<Meaning>({
    {Step::later_joined, Topic::queues, Detail::key, join,
     says<"{event} joins the later queue. It sits out any callbacks now being run, so the loop "
          "will poll before it is called.">},
    {Step::later_left, Topic::queues, Detail::key, leave,
     says<"{event} is taken off the later queue before the loop could move it on.">},
    {Step::later_promoted, Topic::queues, Detail::key, promote,
     says<"A new iteration has come, so {event} leaves the later queue and trades ACTIVE_LATER for "
          "ACTIVE.">},
    {Step::deferred_set_up, Topic::flags, Detail::setup, set_up,
     says<"{event} is set up as a deferred callback of priority {value}: a queue entry with no "
          "event around it, and so without INIT.">},
    {Step::deferred_counted, Topic::queues, Detail::bookkeeping,
     [](const Change& c) { c.base.modern.n_deferreds_queued = static_cast<int>(c.record.value); },
     says<"n_deferreds_queued rises to {value} for {event}. Once it is past 32, further deferred "
          "callbacks wait an iteration.">},
    {Step::deferred_over_limit, Topic::queues, Detail::key, nullptr,
     says<"This iteration has admitted more than 32 deferred callbacks. So that I/O is not "
          "starved, it admits no more, such as {event}.">},
});

}  // namespace

MeaningTable later_meanings() {
  return later_table;
}

}  // namespace loopscope::modern
