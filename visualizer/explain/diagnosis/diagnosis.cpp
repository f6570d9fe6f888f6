#include "explain/diagnosis/diagnosis.h"

#include "explain/diagnosis/detector.h"

namespace loopscope {

// Causes come before what they may lead to, since an event is blamed only once.
Diagnosis::Diagnosis(const Trace& trace) : book_(std::make_unique<Casebook>(trace)) {
  for (const auto make :
       {detect_lost_events, detect_freed_bases, detect_early_closes, detect_kernel_misuse,
        detect_spins, detect_single_ticks, detect_empty_loops, detect_loop_misuse,
        detect_missing_wake_ups, detect_blocking, detect_starvation}) {
    detectors_.push_back(make(*book_));
  }
}

Diagnosis::~Diagnosis() = default;

void Diagnosis::read(std::size_t steps) {
  const std::vector<Record>& records = book_->trace.records;
  for (steps = std::min(steps, records.size()); book_->step() < steps; book_->move_on()) {
    for (const auto& detector : detectors_) detector->see(records[book_->step()]);
  }
}

std::size_t Diagnosis::steps_read() const {
  return book_->step();
}

const std::vector<Finding>& Diagnosis::findings() const {
  return book_->findings();
}

std::vector<Finding> diagnose(const Trace& trace) {
  Diagnosis diagnosis(trace);
  diagnosis.read();
  return diagnosis.findings();
}

}  // namespace loopscope
