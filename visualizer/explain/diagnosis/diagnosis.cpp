#include "explain/diagnosis/diagnosis.h"

#include "explain/diagnosis/detector.h"

namespace loopscope {

// Causes come before what they may lead to, since an event is blamed only once.
Diagnosis::Diagnosis(const Trace& trace) : context_(std::make_unique<DiagnosisContext>(trace)) {
  for (const auto make :
       {detect_lost_events, detect_freed_bases, detect_early_closes, detect_kernel_misuse,
        detect_spins, detect_single_ticks, detect_empty_loops, detect_loop_misuse,
        detect_missing_wake_ups, detect_blocking, detect_starvation}) {
    detectors_.push_back(make(*context_));
  }
}

Diagnosis::~Diagnosis() = default;

void Diagnosis::read(std::size_t steps) {
  const std::vector<Record>& records = context_->trace.records;
  for (steps = std::min(steps, records.size()); context_->step() < steps; context_->move_on()) {
    for (const auto& detector : detectors_) detector->see(records[context_->step()]);
  }
}

std::size_t Diagnosis::steps_read() const {
  return context_->step();
}

const std::vector<Finding>& Diagnosis::findings() const {
  return context_->findings();
}

std::vector<Finding> diagnose(const Trace& trace) {
  Diagnosis diagnosis(trace);
  diagnosis.read();
  return diagnosis.findings();
}

}  // namespace loopscope
