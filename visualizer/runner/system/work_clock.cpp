#include "runner/system/work_clock.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <utility>

#include "runner/system/process_tree.h"

namespace loopscope {
namespace {

struct CpuUse {
  Micros time{};
  bool asleep = true;
};

// A stat line reads "PID (NAME) STATE", ten other fields, and four times: its own and its dead
// children's.
CpuUse cpu_use_below(int supervisor) {
  CpuUse use;
  for (const int process : descendants_of(supervisor)) {
    std::string line;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), line, '\0');
    std::istringstream fields(line.substr(line.rfind(')') + 1));
    char state = 0;
    fields >> state;
    use.asleep &= state != 'R' && state != 'D';
    std::int64_t ticks = 0;
    for (int field = 0; field < 14 && fields >> ticks; ++field) {
      if (field >= 10) use.time += Micros{ticks * 1'000'000 / sysconf(_SC_CLK_TCK)};
    }
  }
  return use;
}

}  // namespace

Micros WorkClock::read(int supervisor) {
  constexpr std::chrono::milliseconds period{50};
  const auto now = std::chrono::steady_clock::now();
  const auto elapsed = std::chrono::duration_cast<Micros>(now - sampled_);
  if (elapsed < period) return used_;
  sampled_ = now;
  const CpuUse use = cpu_use_below(supervisor);
  if (use.time > cpu_) {
    used_ += use.time - std::exchange(cpu_, use.time);
  } else if (use.asleep && !has_news_) {
    used_ += std::min<Micros>(elapsed, 2 * period);
  }
  if (std::exchange(has_news_, false)) at_news_ = used_;
  return used_;
}

}  // namespace loopscope
