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

  [[nodiscard]] double score() const;
  [[nodiscard]] int max_score() const;
};

std::string marks_header();
std::string marks_row(const Marks& marks);
std::string feedback_text(const std::string& title, const Marks& marks);
std::string gradescope_json(const Marks& marks);

std::string marks_json(const Marks& marks);
Marks marks_from_json(const std::string& text);
std::string class_json(const std::string& exercise, const std::vector<Marks>& all);

}  // namespace loopscope
