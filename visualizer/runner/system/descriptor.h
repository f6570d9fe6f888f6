#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace loopscope {

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  // Takes the result of a call that makes one. Throws Error if that failed.
  Descriptor(int number, std::string_view purpose);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  void close();
  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  // For one that does not block. Appends what is there, up to `most` bytes, and closes it at the
  // end of the stream.
  void read_into(std::string& bytes, std::size_t most = 1 << 20);
  // For one that does not block. Removes from `bytes` what it takes, or all if nobody is reading.
  void write_from(std::string& bytes) const;

 private:
  int number_ = -1;
};

// loopscope's end does not block.
struct Pipe {
  Descriptor ours;
  Descriptor theirs;
};
Pipe pipe_from_child();
Pipe pipe_to_child();

// As write, except that a missing reader gives EPIPE and no signal.
long write_quietly(int descriptor, std::string_view bytes);

// Throws Error with errno's text.
[[noreturn]] void fail_to(std::string_view deed);

}  // namespace loopscope
