// Adds up where a run's time goes and what it throws away, for the account that every run gets.
#pragma once

#include "explain/diagnosis/detector.h"
#include "explain/diagnosis/diagnosis.h"

namespace loopscope {

class Accountant final : public Detector {
 public:
  explicit Accountant(DiagnosisContext& shared);

  [[nodiscard]] Account account() const;

 private:
  // A thread's time. A wait inside a callback counts as the callback's.
  struct Spent {
    Micros waiting{};  // for descriptors
    Micros in_callbacks{};
    Micros blocked{};
    std::int64_t waits = 0;
    std::int64_t calls = 0;
  };
  struct Calls {
    std::int64_t count = 0;
    Micros time{};
    StepIndex latest = 0;
  };

  void see_waking(const Record& record);
  void see_return(const Record& record);
  [[nodiscard]] Spent spent_by(std::size_t thread) const;

  [[nodiscard]] std::string ending_entry() const;
  [[nodiscard]] std::string loop_text() const;
  [[nodiscard]] std::string time_entry() const;
  [[nodiscard]] std::string callbacks_text() const;
  [[nodiscard]] std::string leftovers_entry() const;

  ById<Spent> threads_;
  ById<Calls> callbacks_;      // by the place of the function
  StepIndex returned_at_ = 0;  // the latest return of a loop
  ById<StepIndex> requests_;   // by base: the latest call of loopbreak or loopexit to take effect
  StepIndex obeyed_request_ = 0;
  bool ran_dry_ = false;
  int pending_at_return_ = 0;
  std::int64_t dropped_input_ = 0;  // by freeing and closing
  std::int64_t dropped_output_ = 0;
};

}  // namespace loopscope
