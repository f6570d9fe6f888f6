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

 protected:
  // Is shown the steps of these kinds, each before it is applied.
  void on(std::initializer_list<Step> kinds, const StepHandler& see) {
    for (const Step kind : kinds) context.before[index_of(kind)].push_back(see);
  }
  template <typename Self>
  void on(std::initializer_list<Step> kinds, void (Self::*see)(const Record&)) {
    on(kinds, [this, see](const Record& record) { (static_cast<Self*>(this)->*see)(record); });
  }
  template <typename Self>
  void on_every_step(void (Self::*see)(const Record&)) {
    for (std::size_t kind = 0; kind < step_names.size(); ++kind) on({Step(kind)}, see);
  }
  // The same once it has been applied, with what was observed for it.
  void after(std::initializer_list<Step> kinds, const StepHandler& see) {
    for (const Step kind : kinds) context.after[index_of(kind)].push_back(see);
  }

  DiagnosisContext& context;
  const State& state;
};

std::unique_ptr<Detector> detect_lost_events(DiagnosisContext& context);
std::unique_ptr<Detector> detect_freed_bases(DiagnosisContext& context);
std::unique_ptr<Detector> detect_freed_objects(DiagnosisContext& context);
std::unique_ptr<Detector> detect_early_closes(DiagnosisContext& context);
std::unique_ptr<Detector> detect_closed_loop_descriptors(DiagnosisContext& context);
std::unique_ptr<Detector> detect_kernel_misuse(DiagnosisContext& context);
std::unique_ptr<Detector> detect_foreign_signals(DiagnosisContext& context);
std::unique_ptr<Detector> detect_spins(DiagnosisContext& context);
std::unique_ptr<Detector> detect_single_ticks(DiagnosisContext& context);
std::unique_ptr<Detector> detect_timer_surprises(DiagnosisContext& context);
std::unique_ptr<Detector> detect_empty_loops(DiagnosisContext& context);
std::unique_ptr<Detector> detect_loop_misuse(DiagnosisContext& context);
std::unique_ptr<Detector> detect_missing_wake_ups(DiagnosisContext& context);
std::unique_ptr<Detector> detect_blocking(DiagnosisContext& context);
std::unique_ptr<Detector> detect_starvation(DiagnosisContext& context);
std::unique_ptr<Detector> detect_stranded_input(DiagnosisContext& context);
std::unique_ptr<Detector> detect_stranded_output(DiagnosisContext& context);
std::unique_ptr<Detector> detect_stranded_descriptors(DiagnosisContext& context);
std::unique_ptr<Detector> detect_unrun_events(DiagnosisContext& context);
std::unique_ptr<Detector> detect_idle_turns(DiagnosisContext& context);
std::unique_ptr<Detector> detect_failures(DiagnosisContext& context);
std::unique_ptr<Detector> detect_hangs(DiagnosisContext& context);
std::unique_ptr<Detector> detect_deaths(DiagnosisContext& context);

}  // namespace loopscope
