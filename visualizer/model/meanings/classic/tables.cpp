#include "model/meanings/classic/topics.h"

namespace loopscope {

std::vector<MeaningTable> classic_meanings() {
  return {classic_event_meanings(), classic_loop_meanings(), classic_descriptor_meanings(),
          classic_signal_meanings()};
}

}  // namespace loopscope
