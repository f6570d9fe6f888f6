#include "model/meanings/tables.h"

namespace loopscope {

std::vector<MeaningTable> shared_meanings() {
  return {};
}

}  // namespace loopscope
