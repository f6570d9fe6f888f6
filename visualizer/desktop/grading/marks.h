// One student's marks, and the forms in which `grade` writes them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace loopscope {

// Where something went wrong. All is empty if nothing did.
struct MarkedFault {
  std::string scenario;
  bool scenario_is_private = false;
  std::optional<std::size_t> step;
  std::string expected;
  std::string found;
  std::string trace;
};

struct MarkedCheck {
  std::string name;
  std::string explanation;
  bool is_private = false;
  std::optional<bool> met;
  double score = 0;
  int max_score = 0;
  MarkedFault fault;
  std::optional<std::size_t> stage;  // counted from 1
};

struct MarkedStage {
  std::string name;
  std::optional<bool> passed;
  int max_score = 0;
  MarkedFault fault;  // its first

  [[nodiscard]] int score() const { return passed.value_or(false) ? max_score : 0; }
};

struct Marks {
  std::string file;
  std::string student;
  std::string result;
  MarkedFault fault;  // the first
  MarkedFault broken_rule;
  std::vector<MarkedCheck> checks;
  std::vector<std::string> notes;
  std::string feedback;  // its file
  std::vector<MarkedStage> stages;

  [[nodiscard]] double score() const;
  [[nodiscard]] int max_score() const;
  [[nodiscard]] std::optional<std::size_t> next_stage() const;  // the first that fails, from 1
};

std::string marks_header();
std::string marks_row(const Marks& marks);
// A line for each stage, and what is wrong in the one to work on. Empty if there are no stages.
std::string stages_text(const Marks& marks);
std::string feedback_text(const std::string& title, const Marks& marks);
std::string gradescope_json(const Marks& marks);

std::string marks_json(const Marks& marks);
Marks marks_from_json(const std::string& text);
std::string class_json(const std::string& exercise, const std::vector<Marks>& all);

}  // namespace loopscope
