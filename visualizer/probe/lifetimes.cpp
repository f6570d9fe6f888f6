#include "probe/lifetimes.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <utility>

#include "probe/frames.h"
#include "probe/locals.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/watching.h"

namespace loopscope::probe {
namespace {

// An event is larger than a granule, so at most one starts in each. A granule's mark is the offset
// of that start, plus one. Marks are mapped a region at a time, and cost memory only where used.
using Mark = std::atomic<std::uint8_t>;
constexpr std::uint64_t granule = 64;
constexpr std::uint64_t region_size = 1 << 30;
constexpr std::uint64_t address_space = std::uint64_t{1} << 48;
constinit std::array<std::atomic<Mark*>, address_space / region_size> regions{};

std::atomic<Mark*>& region_of(std::uint64_t address) {
  return regions[address % address_space / region_size];
}

Mark* mark_of(std::uint64_t address) {
  Mark* marks = region_of(address).load(std::memory_order_acquire);
  return marks ? marks + address % region_size / granule : nullptr;
}

void set_mark(std::uint64_t event) {
  if (!mark_of(event)) {
    const ErrnoKept kept;
    void* marks = mmap(nullptr, region_size / granule, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (marks == MAP_FAILED) return;
    Mark* none = nullptr;
    if (!region_of(event).compare_exchange_strong(none, static_cast<Mark*>(marks))) {
      munmap(marks, region_size / granule);
    }
  }
  mark_of(event)->store(event % granule + 1, std::memory_order_relaxed);
}

void release(std::uint64_t start, std::uint64_t end, const void* caller) {
  for (std::uint64_t at = start - start % granule; at < end; at += granule) {
    Mark* mark = mark_of(at);
    if (!mark) {
      at += region_size - at % region_size - granule;
      continue;
    }
    const std::uint8_t offset = mark->load(std::memory_order_relaxed);
    const std::uint64_t event = at + offset - 1;
    if (offset == 0 || event < start || event >= end) continue;
    mark->store(0, std::memory_order_relaxed);
    if (self.in_engine) {
      note(Note::forget, 0, {.event = event});
    } else {
      take_step(Step::memory_freed, frame_of_call(caller), {.event = event});
    }
  }
}

// Looking libc's free up may itself free something.
constinit thread_local bool finding_free = false;

}  // namespace

void watch_event(std::uint64_t event) {
  watch_if_local(event);
  set_mark(event);
}

void unwatch_event(std::uint64_t event) {
  if (Mark* mark = mark_of(event)) mark->store(0, std::memory_order_relaxed);
}

REPLACES void free(void* block) noexcept {
  if (!block || std::exchange(finding_free, true)) return;
  const auto next_free = NEXT(free);
  finding_free = false;
  if (const std::uint64_t start = number_of(block); channel && mark_of(start)) {
    release(start, start + malloc_usable_size(block), CALLER);
  }
  note_block_freed(block, CALLER);
  next_free(block);
}

REPLACES void* realloc(void* block, std::size_t size) noexcept {
  const std::uint64_t start = number_of(block);
  const std::size_t held = block && channel && mark_of(start) ? malloc_usable_size(block) : 0;
  void* moved = NEXT(realloc)(block, size);
  if (held > 0 && number_of(moved) != start && (moved || size == 0)) {
    release(start, start + held, CALLER);
  }
  return moved;
}

}  // namespace loopscope::probe
