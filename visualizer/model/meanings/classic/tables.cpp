#include "model/meanings/tables.h"

namespace loopscope {

std::vector<MeaningTable> classic_meanings() {
  return {};
}

}  // namespace loopscope
