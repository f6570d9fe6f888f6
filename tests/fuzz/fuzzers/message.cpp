#include "targets/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  loopscope::fuzz::use_as_message({bytes, size});
  return 0;
}
