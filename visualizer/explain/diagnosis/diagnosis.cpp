#include "explain/diagnosis/diagnosis.h"

#include "explain/diagnosis/accountant.h"

namespace loopscope {

// Causes come before what they may lead to, since an event is blamed only once.
Diagnosis::Diagnosis(const Trace& trace)
    : context_(std::make_unique<DiagnosisContext>(trace)),
      accountant_(std::make_unique<Accountant>(*context_)) {
  for (const auto make : {detect_lost_events,
                          detect_freed_bases,
                          detect_freed_objects,
                          detect_early_closes,
                          detect_closed_loop_descriptors,
                          detect_kernel_misuse,
                          detect_foreign_signals,
                          detect_spins,
                          detect_single_ticks,
                          detect_timer_surprises,
                          detect_empty_loops,
                          detect_loop_misuse,
                          detect_missing_wake_ups,
                          detect_blocking,
                          detect_starvation,
                          detect_stranded_input,
                          detect_stranded_output,
                          detect_stranded_descriptors,
                          detect_unrun_events,
                          detect_idle_turns,
                          detect_failures,
                          detect_hangs,
                          detect_deaths}) {
    detectors_.push_back(make(*context_));
  }
}

Diagnosis::~Diagnosis() = default;

void Diagnosis::read(std::size_t steps) {
  steps = std::min(steps, context_->trace.records.size());
  while (context_->step() < steps) context_->read_step();
}

Account Diagnosis::account() const {
  return accountant_->account();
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
