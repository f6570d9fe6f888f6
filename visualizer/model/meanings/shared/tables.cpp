#include "model/meanings/shared/topics.h"

namespace loopscope {

std::vector<MeaningTable> shared_meanings() {
  return {base_meanings(), event_meanings(),      queue_meanings(),      heap_meanings(),
          loop_meanings(), descriptor_meanings(), disposition_meanings()};
}

}  // namespace loopscope
