// All of an engine's memory comes from here. Running out of memory
// is an ordinary result that the caller must handle. It cannot be
// an exception, because the programs that call the library are in
// C.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace loopscope {

// Replacements for malloc, realloc and free. Null means none.
struct MemoryFunctions {
  void* (*malloc_fn)(std::size_t size) = nullptr;
  void* (*realloc_fn)(void* block, std::size_t size) = nullptr;
  void (*free_fn)(void* block) = nullptr;
};
extern MemoryFunctions memory_functions;

// Like malloc, realloc and free. In libevent 2.1: mm-internal.h.
[[nodiscard]] void* mm_malloc(std::size_t size);
[[nodiscard]] void* mm_realloc(void* block, std::size_t size);
void mm_free(void* block);

// Returns a new object, or null. Members with no initialiser are 0.
template <typename Object, typename... Arguments>
[[nodiscard]] Object* mm_new(Arguments&&... arguments) {
  void* block = mm_malloc(sizeof(Object));
  if (!block) return nullptr;
  return new (block) Object{std::forward<Arguments>(arguments)...};
}

// Destroys and frees an object from mm_new. It ignores null.
template <typename Object>
void mm_delete(Object* object) {
  if (!object) return;
  object->~Object();
  mm_free(object);
}

struct MmDelete {
  void operator()(auto* object) const { mm_delete(object); }
};

// A pointer that frees its object when it goes out of scope.
template <typename Object>
using Owned = std::unique_ptr<Object, MmDelete>;

// Like mm_new, but returns an Owned, which is empty on failure.
template <typename Object, typename... Arguments>
[[nodiscard]] Owned<Object> make_owned(Arguments&&... arguments) {
  return Owned<Object>(
      mm_new<Object>(std::forward<Arguments>(arguments)...));
}

}  // namespace loopscope
