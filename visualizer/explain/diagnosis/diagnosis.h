// Gives an account of a trace, which may still be growing, and finds what went wrong in it. It
// reads each step once, and never the source text.
#pragma once

#include <memory>
#include <vector>

#include "explain/diagnosis/finding.h"

namespace loopscope {

// How a run ended, where its time went and what it left.
struct AccountEntry {
  std::string_view heading;
  std::string text;
};
using Account = std::vector<AccountEntry>;

class Accountant;
class DiagnosisContext;
class Detector;

class Diagnosis {
 public:
  explicit Diagnosis(const Trace& trace);
  Diagnosis(const Diagnosis&) = delete;
  Diagnosis& operator=(const Diagnosis&) = delete;
  ~Diagnosis();

  // Reads on until it has read this many steps, or all that there are.
  void read(std::size_t steps = SIZE_MAX);
  [[nodiscard]] std::size_t steps_read() const;

  // In the order in which they became certain. The list only grows.
  [[nodiscard]] const std::vector<Finding>& findings() const;
  // Of the steps that have been read. It is worked out on each call.
  [[nodiscard]] Account account() const;

 private:
  std::unique_ptr<DiagnosisContext> context_;
  std::unique_ptr<Accountant> accountant_;
  std::vector<std::unique_ptr<Detector>> detectors_;
};

std::vector<Finding> diagnose(const Trace& trace);

}  // namespace loopscope
