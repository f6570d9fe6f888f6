#include "probe/watching.h"

#include <sys/auxv.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

struct HeldBlock {
  std::atomic<const void*> address{nullptr};
  std::int64_t size = 0;
  std::int32_t number = 0;
};

// A block for which there is no room goes unreported.
constinit std::array<HeldBlock, 4096> held_blocks{};
constinit std::atomic<std::size_t> held_blocks_used{0};
constinit std::atomic<std::int32_t> blocks_allocated{0};

void* note_block_allocated(void* block, std::size_t size, const void* caller) {
  for (std::size_t slot = 0; block && slot < held_blocks.size(); ++slot) {
    HeldBlock& held = held_blocks[slot];
    if (const void* none = nullptr; !held.address.compare_exchange_strong(none, block)) continue;
    if (slot >= held_blocks_used) ++held_blocks_used;
    held.size = static_cast<std::int64_t>(size);
    held.number = ++blocks_allocated;
    take_step(Step::block_allocated, frame_of_call(caller), {held.size, held.number});
    break;
  }
  return block;
}

HeldBlock* held_block_at(const void* block) {
  for (HeldBlock& held : std::span(held_blocks).first(held_blocks_used)) {
    if (block && held.address == block) return &held;
  }
  return nullptr;
}

void release_block(HeldBlock& held, const void* caller) {
  const Facts facts{held.size, held.number};
  held.address = nullptr;
  take_step(Step::block_freed, frame_of_call(caller), facts);
}

// The probe has no C++ library, and the program may have its own operator.
void* allocate_by_operator(const char* symbol, std::size_t size, const void* caller) {
  const auto allocate = reinterpret_cast<void* (*)(std::size_t)>(dlsym(RTLD_DEFAULT, symbol));
  return note_block_allocated(allocate ? allocate(size) : std::malloc(size), size, caller);
}

}  // namespace

void note_block_freed(const void* block, const void* caller) {
  if (held_blocks_used.load(relaxed) == 0) return;
  if (HeldBlock* held = held_block_at(block)) release_block(*held, caller);
}

REPLACES void __cyg_profile_func_enter(void* function, void* /*call*/) {
  const auto distance = static_cast<std::int64_t>(number_of(function) - getauxval(AT_ENTRY));
  if (distance != 0 && std::ranges::count(settings.watched_functions, distance) > 0)
    take_step(Step::function_entered, frame_of_call(CALLER));
}

REPLACES void* __wrap_malloc(std::size_t size) {
  return note_block_allocated(std::malloc(size), size, CALLER);
}

REPLACES void* __wrap_calloc(std::size_t count, std::size_t size) {
  return note_block_allocated(std::calloc(count, size), count * size, CALLER);
}

REPLACES void* __wrap_realloc(void* block, std::size_t size) {
  HeldBlock* const held = held_block_at(block);
  void* const moved = std::realloc(block, size);
  if (held && (moved || size == 0)) release_block(*held, CALLER);
  return note_block_allocated(moved, size, CALLER);
}

REPLACES void* __wrap_strdup(const char* text) {
  return note_block_allocated(strdup(text), std::strlen(text) + 1, CALLER);
}

REPLACES void* __wrap__Znwm(std::size_t size) {
  return allocate_by_operator("_Znwm", size, CALLER);
}

REPLACES void* __wrap__Znam(std::size_t size) {
  return allocate_by_operator("_Znam", size, CALLER);
}

}  // namespace loopscope::probe
