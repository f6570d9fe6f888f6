// Watches the program and its descendants: which one is recorded, when the run is over, and what
// the others did that the trace lacks. probe/succession.h is the program's side of this.
#pragma once

#include "runner/collect/collector.h"
#include "runner/system/process.h"

namespace loopscope {

class FamilyWatch {
 public:
  using Stopwatch = std::chrono::steady_clock;

  // With `at_terminal`, the user is told what is being waited for, and can interrupt it. So
  // children are waited for that would otherwise be ended.
  FamilyWatch(Process& process, probe::Family& shared, Collector& collector, bool at_terminal);

  // Returns whether the run is over.
  bool look(Stopwatch::time_point now);

  // How the recorded process ended, and when, unless it or a child in its place still runs.
  struct Exit {
    Ending ending;
    Stopwatch::time_point time;
  };
  [[nodiscard]] const std::optional<Exit>& exit() const { return exit_; }

  // `is_over`: whatever still runs is about to be ended.
  [[nodiscard]] std::set<Gap> gaps(bool is_over) const;

  // To the recorded process or, when there is none, to the children that it left. A signal from
  // loopscope's terminal has reached those in loopscope's process group already.
  void signal(int number, bool from_terminal) const;

 private:
  void note_successor();
  void note_exit(const supervisor::Report& report);
  void look_for_libevent(Stopwatch::time_point now);
  [[nodiscard]] bool children_matter() const;
  void tell(std::string_view news) const;

  Process& process_;
  probe::Family& shared_;
  Collector& collector_;
  bool at_terminal_;

  int followed_;
  int first_status_ = 0;
  std::optional<Exit> exit_;
  bool may_be_succeeded_ = false;
  bool all_gone_ = false;
  bool other_program_uses_libevent_ = false;
  bool has_told_of_waiting_ = false;
  Stopwatch::time_point began_ = Stopwatch::now();
  Stopwatch::time_point next_search_;
};

}  // namespace loopscope
