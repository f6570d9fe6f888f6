// A ```flow block: a row of questions or stages, in which the run's place is lit.
#pragma once

#include "course/text/prose.h"
#include "reactor/trace/step.h"

namespace loopscope {

// Written "heading | note | kind kind". The note and the kinds may be left out.
struct FlowBox {
  std::string heading;
  std::string note;
  std::vector<Step> kinds;  // of the steps that light it
};

inline bool is_flow_chart(const Block& block) {
  return block.kind == Block::Kind::code && block.language == "flow";
}

// Throws Mistake, though not for a block that `parse_prose` has given.
std::vector<FlowBox> flow_boxes(const Block& block);

}  // namespace loopscope
