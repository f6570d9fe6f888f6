// A set of descriptors as select wants it: one bit for each number.
// The C library's fd_set stops at 1024, but the kernel takes any
// length, so this one grows (select.c).
#pragma once

#include <sys/select.h>

#include <climits>

#include "support/array.h"

namespace loopscope {

class DescriptorSet {
 public:
  // Makes room for this descriptor. False without memory.
  [[nodiscard]] bool grow_to_hold(int fd) {
    return words_.grow_to_hold(fd / word_bits);
  }

  // These three need room to have been made.
  void insert(int fd) { words_[fd / word_bits] |= bit(fd); }
  void erase(int fd) { words_[fd / word_bits] &= ~bit(fd); }
  [[nodiscard]] bool contains(int fd) const {
    return (words_[fd / word_bits] & bit(fd)) != 0;
  }

  // select overwrites its question with the answer, so it is given
  // a copy. False without memory.
  [[nodiscard]] bool copy_from(const DescriptorSet& other) {
    if (!words_.grow_to(other.words_.size())) return false;
    std::ranges::copy(other.words_, words_.begin());
    return true;
  }

  // The set as the system call takes it.
  fd_set* bits() {
    return reinterpret_cast<fd_set*>(words_.data());
  }

 private:
  using Word = unsigned long;
  static constexpr int word_bits = sizeof(Word) * CHAR_BIT;
  static Word bit(int fd) { return Word{1} << (fd % word_bits); }

  Array<Word> words_;  // descriptor 0 is the first one's lowest bit
};

}  // namespace loopscope
