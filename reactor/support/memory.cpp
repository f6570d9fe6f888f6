#include "support/memory.h"

#include <cerrno>
#include <cstdlib>

#include "common/allocation_hook.h"
#include "trace/trace.h"

namespace loopscope {

MemoryFunctions memory_functions;

namespace {

// Returns true if this allocation has been told to fail.
bool refused() {
  return mm_should_fail && mm_should_fail();
}

// Sets errno and returns null, whichever allocator failed.
void* out_of_memory(std::size_t size) {
  errno = ENOMEM;
  trace(Step::allocation_failed, {}, size);
  return nullptr;
}

}  // namespace

void* mm_malloc(std::size_t size) {
  if (refused()) return out_of_memory(size);
  const auto custom = memory_functions.malloc_fn;
  void* block = custom ? custom(size) : std::malloc(size);
  return block ? block : out_of_memory(size);
}

void* mm_realloc(void* block, std::size_t size) {
  if (refused()) return out_of_memory(size);
  const auto custom = memory_functions.realloc_fn;
  void* moved =
      custom ? custom(block, size) : std::realloc(block, size);
  return moved ? moved : out_of_memory(size);
}

void mm_free(void* block) {
  if (!block) return;
  const auto custom = memory_functions.free_fn;
  custom ? custom(block) : std::free(block);
}

}  // namespace loopscope
