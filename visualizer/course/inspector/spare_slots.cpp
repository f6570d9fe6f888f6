#include "course/inspector/spare_slots.h"

#include <sys/mman.h>

#include <algorithm>
#include <csignal>
#include <cstdint>

#include "course/inspector/inspector.h"

namespace loopscope::lab {
namespace {

event* unreadable_event = nullptr;
struct sigaction former_action;

// Any other fault happens again, and goes to the former handler.
void on_fault(int signal, siginfo_t* fault, void* /*context*/) {
  const auto offset = reinterpret_cast<std::uintptr_t>(fault->si_addr) -
                      reinterpret_cast<std::uintptr_t>(unreadable_event);
  if (offset < sizeof(event)) {
    broken("No slot past the end of the heap is read",
           "Just after this step a sift looks at slot heap.n or beyond. The last parent may have "
           "only a left child.");
    end_run_if_broken();
  }
  sigaction(signal, &former_action, nullptr);
}

}  // namespace

std::vector<event*> guard_spare_slots(min_heap& heap) {
  if (!unreadable_event) {
    unreadable_event = static_cast<event*>(
        mmap(nullptr, sizeof(event), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    struct sigaction action{};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, &former_action);
  }
  if (heap.n >= heap.a) return {};
  std::vector<event*> held(heap.p + heap.n, heap.p + heap.a);
  std::fill(heap.p + heap.n, heap.p + heap.a, unreadable_event);
  return held;
}

void restore_spare_slots(min_heap& heap, const std::vector<event*>& held) {
  for (std::size_t spare = 0; spare < held.size() && held.size() <= heap.a; ++spare) {
    event*& slot = heap.p[heap.a - held.size() + spare];
    if (slot == unreadable_event) slot = held[spare];
  }
}

}  // namespace loopscope::lab
