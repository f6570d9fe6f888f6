#include "model/meanings/program/program.h"

namespace loopscope {

std::vector<MeaningTable> program_meanings() {
  return {process_meanings(), outside_meanings(), blocking_meanings(), io_meanings(),
          evidence_meanings()};
}

}  // namespace loopscope
