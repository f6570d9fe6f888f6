#include "probe/askings.h"

#include <utility>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

constexpr std::int64_t most_refusals = 100;
constexpr std::int64_t most_sleeps = 4;
// A loop over a buffer's bytes may ask for its length a few times a byte.
constexpr std::int64_t most_looks = 1000;
constexpr std::int64_t looks_per_byte = 4;

// Of one buffer, in a row, while no buffer changed and no callback began.
struct Askings {
  const void* buffer = nullptr;
  std::int64_t looks = 0;
  std::int64_t refusals = 0;
  std::int64_t sleeps_before = 0;
  bool was_told = false;
};
constinit thread_local Askings askings;
constinit thread_local const void* partly_taken = nullptr;

void count_asking(const Report& report, bool is_refusal) {
  if (askings.buffer != report.event)
    askings = {.buffer = report.event, .sleeps_before = self.sleeps};
  ++askings.looks;
  askings.refusals += is_refusal ? 1 : 0;
  const bool waits =
      askings.refusals >= most_refusals ||
      askings.looks >= most_looks + looks_per_byte * report.value ||
      (askings.looks > most_sleeps && self.sleeps - askings.sleeps_before >= most_sleeps);
  if (waits && !std::exchange(askings.was_told, true)) {
    take_step(Step::asked_in_vain, frame_of_call(nullptr),
              {.value = askings.looks, .event = number_of(report.event)});
  }
}

}  // namespace

bool follow_askings(const Report& report) {
  switch (report.step) {
    case Step::buffer_asked:
      count_asking(report, report.index != 0);
      if (partly_taken != report.event) return false;
      partly_taken = nullptr;
      return true;
    case Step::line_incomplete: count_asking(report, true); return true;
    case Step::buffer_shrank:
      if (report.value > 0) partly_taken = report.event;
      if (report.value == 0 && partly_taken == report.event) partly_taken = nullptr;
      [[fallthrough]];
    case Step::buffer_grew: askings.buffer = nullptr; return true;
    case Step::iteration:
    case Step::callback:
    case Step::callback_returned: askings.buffer = partly_taken = nullptr; return true;
    default: return true;
  }
}

}  // namespace loopscope::probe
