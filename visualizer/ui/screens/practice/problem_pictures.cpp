#include "ui/screens/practice/problem_pictures.h"

namespace loopscope {

std::vector<Panel> panels_for(const Problem& problem) {
  const ProblemKind kind = problem.style.kind;
  if (kind == ProblemKind::buffers && !problem.marked_lines.empty()) return {Panel::buffers};
  if (problem.asks_for_numbers()) return {Panel::connections};
  if (kind == ProblemKind::flags) return {Panel::flags, Panel::queues};
  return {kind == ProblemKind::signals ? Panel::signals : Panel::heap, Panel::queues};
}

}  // namespace loopscope
