// Where a lesson's pages fall in one run. On a live run it is found out as the steps arrive.
#pragma once

#include "course/format/lesson.h"

namespace loopscope {

class Route {
 public:
  // The step that a cue points at.
  struct Stop {
    std::optional<StepIndex> step;
    std::string missed;  // why this run has no such step

    [[nodiscard]] bool decided() const { return step || !missed.empty(); }
  };

  explicit Route(const Lesson& lesson) : lesson_(&lesson), legs_(lesson.pages.size()) {}

  // Reads the steps that are new. A page that is missed does not hold up those after it.
  void follow(const Trace& trace);

  [[nodiscard]] const Stop& page(std::size_t page) const { return legs_[page].page.stop; }
  // Where the page's prediction is settled.
  [[nodiscard]] const Stop& outcome(std::size_t page) const { return legs_[page].outcome.stop; }

 private:
  struct StopSearch {
    Stop stop;
    std::optional<CueSearch> search;

    void advance(const Trace& trace, const Cue& cue, std::optional<StepIndex> previous);
  };
  struct Leg {
    StopSearch page;
    StopSearch outcome;
  };

  const Lesson* lesson_;
  std::vector<Leg> legs_;
};

// Reads a fact for a question asked at one step and settled at another.
Reading read_fact(const Fact& fact, const Trace& trace, StepIndex asked, StepIndex settled);

}  // namespace loopscope
