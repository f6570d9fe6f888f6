// A set of descriptors for select: one bit for each number. The C
// library's fd_set has only 1024 bits, but the kernel accepts any
// length, so this one grows. In libevent: select.c.
#pragma once

#include <sys/select.h>

#include <climits>

#include "support/array.h"

namespace loopscope {

class DescriptorSet {
 public:
  // Makes room for this descriptor. Returns false without memory.
  [[nodiscard]] bool grow_to_hold(int fd) {
    return words_.grow_to_hold(fd / word_bits);
  }

  // Call grow_to_hold before any of these three.
  void insert(int fd) { words_[fd / word_bits] |= bit(fd); }
  void erase(int fd) { words_[fd / word_bits] &= ~bit(fd); }
  [[nodiscard]] bool contains(int fd) const {
    return (words_[fd / word_bits] & bit(fd)) != 0;
  }

  // Copies another set. Returns false without memory. select needs
  // a copy, because it overwrites its input with the result.
  [[nodiscard]] bool copy_from(const DescriptorSet& other) {
    if (!words_.grow_to(other.words_.size())) return false;
    std::ranges::copy(other.words_, words_.begin());
    return true;
  }

  // Returns the set as the type that select takes.
  fd_set* bits() {
    return reinterpret_cast<fd_set*>(words_.data());
  }

 private:
  using Word = unsigned long;
  static constexpr int word_bits = sizeof(Word) * CHAR_BIT;
  static Word bit(int fd) { return Word{1} << (fd % word_bits); }

  Array<Word> words_;  // descriptor 0 is bit 0 of word 0
};

}  // namespace loopscope
