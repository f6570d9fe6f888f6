// A file descriptor that is closed with its owner, so that no
// early return can leak it.
#pragma once

#include <unistd.h>

#include <utility>

namespace loopscope {

class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ != -1; }

  // Closes the present descriptor, and owns this one instead.
  void reset(int fd = -1) {
    const int old = std::exchange(fd_, fd);
    if (old != -1) close(old);
  }

 private:
  int fd_ = -1;  // -1 when there is none
};

}  // namespace loopscope
