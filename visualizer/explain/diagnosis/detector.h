// Each detector looks for one mistake, or for a few that share their evidence.
#pragma once

#include <fmt/format.h>

#include <memory>

#include "explain/diagnosis/context.h"
#include "trace/words.h"

namespace loopscope {

class Detector {
 public:
  explicit Detector(Casebook& a_book) : book(a_book), state(a_book.state()) {}
  Detector(const Detector&) = delete;
  Detector& operator=(const Detector&) = delete;
  virtual ~Detector() = default;

  // Is shown every step in turn, before it is applied.
  virtual void see(const Record& record) = 0;

 protected:
  Casebook& book;
  const State& state;
};

std::unique_ptr<Detector> detect_lost_events(Casebook& book);
std::unique_ptr<Detector> detect_freed_bases(Casebook& book);
std::unique_ptr<Detector> detect_early_closes(Casebook& book);
std::unique_ptr<Detector> detect_kernel_misuse(Casebook& book);
std::unique_ptr<Detector> detect_spins(Casebook& book);
std::unique_ptr<Detector> detect_single_ticks(Casebook& book);
std::unique_ptr<Detector> detect_empty_loops(Casebook& book);
std::unique_ptr<Detector> detect_loop_misuse(Casebook& book);
std::unique_ptr<Detector> detect_missing_wake_ups(Casebook& book);
std::unique_ptr<Detector> detect_blocking(Casebook& book);
std::unique_ptr<Detector> detect_starvation(Casebook& book);

}  // namespace loopscope
