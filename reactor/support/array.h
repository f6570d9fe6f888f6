// An array that can grow, and returns false when memory runs out.
// std::vector would throw an exception. libevent calls realloc.
#pragma once

#include <algorithm>
#include <type_traits>

#include "support/memory.h"

namespace loopscope {

// New entries are zeroed. A failure leaves the array as it was.
template <typename Entry>
class Array {
 public:
  Array() = default;
  Array(const Array&) = delete;
  Array& operator=(const Array&) = delete;
  ~Array() { clear(); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Entry* data() const { return entries_; }
  [[nodiscard]] Entry* begin() const { return entries_; }
  [[nodiscard]] Entry* end() const { return entries_ + size_; }
  Entry& operator[](std::size_t index) const {
    return entries_[index];
  }

  // Returns true if the index is valid. A negative one never is.
  [[nodiscard]] bool holds(int index) const {
    return static_cast<std::size_t>(index) < size_;
  }

  // Makes the array at least this long. Entries may move.
  [[nodiscard]] bool grow_to(std::size_t size) {
    if (size <= size_) return true;
    Entry* moved = move_to_block_of(size);
    if (!moved) return false;
    std::uninitialized_value_construct(moved + size_, moved + size);
    entries_ = moved;
    size_ = size;
    return true;
  }

  // Doubles the length, starting from 32, until the index is valid.
  // Doubling keeps the average cost of growth constant.
  [[nodiscard]] bool grow_to_hold(std::size_t index) {
    if (index < size_) return true;
    std::size_t size = std::max<std::size_t>(size_, 32);
    while (size <= index) size *= 2;
    return grow_to(size);
  }

  // Replaces all entries with `size` new ones (at least one). Use
  // it for entries that cannot move, such as lists.
  [[nodiscard]] bool replace(std::size_t size) {
    Entry* fresh = allocate(size);
    if (!fresh) return false;
    std::uninitialized_value_construct_n(fresh, size);
    clear();
    entries_ = fresh;
    size_ = size;
    return true;
  }

  // Destroys all entries and frees their memory.
  void clear() {
    std::destroy_n(entries_, std::exchange(size_, 0));
    mm_free(static_cast<void*>(std::exchange(entries_, nullptr)));
  }

 private:
  static Entry* allocate(std::size_t size) {
    return static_cast<Entry*>(mm_malloc(size * sizeof(Entry)));
  }

  // Returns a new block that holds the entries, or null. realloc
  // copies bytes, so it suits only trivially copyable entries.
  Entry* move_to_block_of(std::size_t size) {
    if constexpr (std::is_trivially_copyable_v<Entry>) {
      return static_cast<Entry*>(mm_realloc(
          static_cast<void*>(entries_), size * sizeof(Entry)));
    } else {
      Entry* moved = allocate(size);
      if (!moved) return nullptr;
      std::uninitialized_move_n(entries_, size_, moved);
      std::destroy_n(entries_, size_);
      mm_free(entries_);
      return moved;
    }
  }

  Entry* entries_ = nullptr;  // null while there are none
  std::size_t size_ = 0;      // how many there are
};

}  // namespace loopscope
