// All of an engine's memory comes from here. Running out is an
// ordinary result that the caller must handle: the callers are C
// programs, which no exception may reach.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace loopscope {

// Replacements for the C library's allocator. Null means its own.
struct MemoryFunctions {
  void* (*malloc_fn)(std::size_t size) = nullptr;
  void* (*realloc_fn)(void* block, std::size_t size) = nullptr;
  void (*free_fn)(void* block) = nullptr;
};
extern MemoryFunctions memory_functions;

// As malloc, realloc and free (2.1's mm-internal.h).
[[nodiscard]] void* mm_malloc(std::size_t size);
[[nodiscard]] void* mm_realloc(void* block, std::size_t size);
void mm_free(void* block);

// Makes one object, zeroed unless it says otherwise, or gives null.
template <typename Object, typename... Arguments>
[[nodiscard]] Object* mm_new(Arguments&&... arguments) {
  void* block = mm_malloc(sizeof(Object));
  if (!block) return nullptr;
  return new (block) Object{std::forward<Arguments>(arguments)...};
}

// Undoes mm_new. Null is harmless.
template <typename Object>
void mm_delete(Object* object) {
  if (!object) return;
  object->~Object();
  mm_free(object);
}

struct MmDelete {
  void operator()(auto* object) const { mm_delete(object); }
};

// An object that is released with its owner, on every path.
template <typename Object>
using Owned = std::unique_ptr<Object, MmDelete>;

// As mm_new, with an owner. Empty when memory has run out.
template <typename Object, typename... Arguments>
[[nodiscard]] Owned<Object> make_owned(Arguments&&... arguments) {
  return Owned<Object>(
      mm_new<Object>(std::forward<Arguments>(arguments)...));
}

}  // namespace loopscope
