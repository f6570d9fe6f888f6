#include "probe/child.h"

#include <algorithm>
#include <utility>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/succession.h"
#include "probe/system.h"

namespace loopscope::probe {

constinit bool in_child = false;

namespace {

constinit ChildsWord* word_to_parent = nullptr;  // null once this child has had its say
constinit std::atomic<bool> has_run_loop{false};
constinit thread_local std::uint64_t latest_call = 0;

// The bases that the child has made, or made its own. With more than these it says nothing.
constinit std::array<std::atomic<const void*>, 64> own_bases{};
constinit std::atomic<std::size_t> own_count{0};

void leave_word(const Report& report, std::int64_t conditions) {
  const auto is_it = [&](const void* base) { return base == report.base; };
  if (own_count > own_bases.size() || std::any_of(own_bases.begin(), own_bases.end(), is_it))
    return;
  ChildsWord* const box = std::exchange(word_to_parent, nullptr);
  auto empty = ChildsWord::State::empty;
  if (!box || !box->state.compare_exchange_strong(empty, ChildsWord::State::being_written)) return;
  box->misuse = {conditions, report.index, number_of(report.base), latest_call};
  box->state = ChildsWord::State::left;
}

}  // namespace

void begin_as_child() {
  has_run_loop = false;
  if (std::exchange(in_child, true)) return;
  own_count = 0;
  word_to_parent = &runners_channel->childs_word;
}

void note_childs_call(const void* caller) {
  if (is_in_executable(number_of(caller))) latest_call = number_of(caller) - 1;
}

void follow_child(const Report& report) {
  std::atomic<int>& unrecorded_loops = runners_channel->family.unrecorded_loops;
  // A parent may exit only once it hears that its child is ready, which is just before that waits.
  const bool runs_loop = report.step == Step::loop_entered || report.step == Step::wait_begins;
  if (runs_loop && !has_run_loop ? try_to_succeed_patiently() : try_to_succeed()) {
    if (has_run_loop) --unrecorded_loops;
    return;
  }
  if (runs_loop && !has_run_loop.exchange(true)) ++unrecorded_loops;

  switch (report.step) {
    case Step::base_new:
    case Step::reinit_begins:
      if (const std::size_t slot = own_count++; slot < own_bases.size())
        own_bases[slot] = report.base;
      break;
    case Step::descriptor_watched:
    case Step::descriptor_unwatched: return leave_word(report, report.value);
    case Step::wait_begins: return leave_word(report, -1);
    default: break;
  }
}

void hear_from_children() {
  if (const auto misuse = channel->childs_word.take()) {
    take_step(Step::child_used_base,
              misuse->call != 0 ? program_frame(0, FrameKind::call, misuse->call) : 0,
              {.value = misuse->conditions, .index = misuse->descriptor, .base = misuse->base});
  }
}

}  // namespace loopscope::probe
