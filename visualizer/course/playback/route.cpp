#include "course/playback/route.h"

#include <fmt/format.h>

namespace loopscope {

void Route::StopSearch::advance(const Trace& trace, const Cue& cue,
                                std::optional<StepIndex> previous) {
  if (stop.decided()) return;
  if (!search) search.emplace(cue, previous);
  const std::optional<StepIndex> found = search->find(trace);
  if (!found) {
    if (trace.ending) stop.missed = search->shortfall(trace);
  } else if (found < previous) {
    stop.missed = fmt::format(
        "that is step {}, but the lesson has reached step {}. Reorder the pages, or write "
        "\"next\".",
        *found, *previous);
  } else {
    stop.step = found;
  }
}

void Route::follow(const Trace& trace) {
  std::optional<StepIndex> previous;
  for (std::size_t number = 0; number < legs_.size(); ++number) {
    const Page& page = lesson_->pages[number];
    Leg& leg = legs_[number];
    leg.page.advance(trace, page.cue, previous);
    if (!leg.page.stop.decided()) return;
    if (!leg.page.stop.step) {
      leg.outcome.stop = leg.page.stop;
      continue;
    }
    previous = leg.page.stop.step;
    if (page.change) leg.outcome.stop = leg.page.stop;  // it is settled in another run
    if (page.prediction) leg.outcome.advance(trace, page.prediction->settled, previous);
  }
}

Reading read_fact(const Fact& fact, const Trace& trace, StepIndex asked, StepIndex settled) {
  Replay replay(trace);
  replay.seek(settled);
  return fact.read({replay.moment(), std::span(trace.records).subspan(asked + 1, settled - asked)});
}

}  // namespace loopscope
