// Each detector looks for one mistake, or for a few that share their evidence.
#pragma once

#include <fmt/format.h>

#include <memory>

#include "explain/diagnosis/context.h"
#include "trace/words.h"

namespace loopscope {

class Detector {
 public:
  explicit Detector(DiagnosisContext& shared) : context(shared), state(shared.state()) {}
  Detector(const Detector&) = delete;
  Detector& operator=(const Detector&) = delete;
  virtual ~Detector() = default;

  // Is shown every step in turn, before it is applied.
  virtual void see(const Record& record) = 0;

 protected:
  DiagnosisContext& context;
  const State& state;
};

std::unique_ptr<Detector> detect_lost_events(DiagnosisContext& context);
std::unique_ptr<Detector> detect_freed_bases(DiagnosisContext& context);
std::unique_ptr<Detector> detect_early_closes(DiagnosisContext& context);
std::unique_ptr<Detector> detect_kernel_misuse(DiagnosisContext& context);
std::unique_ptr<Detector> detect_spins(DiagnosisContext& context);
std::unique_ptr<Detector> detect_single_ticks(DiagnosisContext& context);
std::unique_ptr<Detector> detect_empty_loops(DiagnosisContext& context);
std::unique_ptr<Detector> detect_loop_misuse(DiagnosisContext& context);
std::unique_ptr<Detector> detect_missing_wake_ups(DiagnosisContext& context);
std::unique_ptr<Detector> detect_blocking(DiagnosisContext& context);
std::unique_ptr<Detector> detect_starvation(DiagnosisContext& context);

}  // namespace loopscope
