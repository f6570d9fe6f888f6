// Times the model and the views on a saved trace, with no window, and prints the figures as JSON.
// Usage: bench-viewer open|moves|frames TRACE
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <random>

#include "common/unseen_run.h"
#include "trace/file.h"

namespace loopscope {
namespace {

// Of this thread's CPU, so that other work on the machine does not count.
double milliseconds_for(const auto& work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
  };
  const double began = now();
  work();
  return now() - began;
}

void time_moves(const char* file) {
  std::optional<Player> player;
  const double opening = milliseconds_for([&] { player.emplace(load_trace(file)); });
  std::mt19937_64 dice(1);
  double jump = 0;
  double back = 0;
  for (int move = 0; move < 500; ++move) {
    const StepIndex step = dice() % player->trace().records.size();
    jump = std::max(jump, milliseconds_for([&] { player->go_to(step); }));
    back = std::max(back, milliseconds_for([&] { player->back(); }));
  }
  fmt::print(R"({{"open": {}, "jump": {}, "back": {}}})", opening, jump, back);
}

// Each frame is of the next step, near the end of the run.
void time_frames(const char* file) {
  constexpr std::size_t frames = 500;
  auto owned = std::make_unique<Player>(load_trace(file));
  Player& player = *owned;
  const StepIndex first = player.trace().records.size() - frames;
  player.go_to(first);
  UnseenRun window(std::move(owned));

  std::vector<double> times;
  for (StepIndex step = first; step < first + frames; ++step) {
    player.go_to(step);
    times.push_back(milliseconds_for([&] { window.build_frame(); }));
  }
  std::ranges::sort(times);
  const State& state = player.replay().state();
  fmt::print(R"({{"pending": {}, "median": {}, "worst": {}}})",
             state.base(state.stepping).timeheap.slots.size(), times[frames / 2], times.back());
}

}  // namespace
}  // namespace loopscope

int main(int count, char** words) {
  if (count != 3) return 2;
  const std::string_view task = words[1];
  if (task == "open") loopscope::Player(loopscope::load_trace(words[2])).go_to(0);
  if (task == "moves") loopscope::time_moves(words[2]);
  if (task == "frames") loopscope::time_frames(words[2]);
}
