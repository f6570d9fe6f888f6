#include "model/meanings/tables.h"

namespace loopscope {

std::vector<MeaningTable> modern_meanings() {
  return {};
}

}  // namespace loopscope
