// Owns a file descriptor and closes it in the destructor, so that
// an early return cannot leak it.
#pragma once

#include <fcntl.h>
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

  // Closes the current descriptor, and takes ownership of `fd`.
  void reset(int fd = -1) {
    const int old = std::exchange(fd_, fd);
    if (old != -1) close(old);
  }

 private:
  int fd_ = -1;  // -1 when there is none
};

// Returns true for a very large descriptor that is not open, such
// as an uninitialised variable. A table for it could need
// gigabytes.
inline bool is_garbage(int fd) {
  return fd >= (1 << 20) && fcntl(fd, F_GETFD) == -1;
}

}  // namespace loopscope
