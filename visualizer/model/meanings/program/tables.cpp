#include "model/meanings/tables.h"

namespace loopscope {

std::vector<MeaningTable> program_meanings() {
  return {};
}

}  // namespace loopscope
