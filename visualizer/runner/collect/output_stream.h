#pragma once

#include "probe/channel.h"
#include "runner/system/descriptor.h"

namespace loopscope {

// The program's stdout or stderr. Bytes are kept until a step claims them.
class OutputStream {
 public:
  // `echo` is the descriptor that gets a copy, or -1.
  OutputStream(probe::OutputPipe& shared, int echo);

  // To be closed once the program has it.
  Descriptor& programs_end() { return pipe_.theirs; }

  // Returns whether anything came.
  bool read();
  // The bytes not yet claimed, up to this position in the stream.
  std::string claim(std::uint64_t end);
  // Copies what no step has claimed yet.
  void echo_rest() { echo_until(UINT64_MAX); }
  // From here on bytes are only copied.
  void stop_keeping() { keeping_ = false; }

  [[nodiscard]] std::size_t unclaimed() const {
    return keeping_ ? start_ + bytes_.size() - claimed_ : 0;
  }

 private:
  void echo_until(std::uint64_t end);
  [[nodiscard]] std::string_view between(std::uint64_t from, std::uint64_t to) const;

  probe::OutputPipe& shared_;
  int echo_;
  Pipe pipe_ = pipe_from_child();
  bool keeping_ = true;
  std::string bytes_;
  std::uint64_t start_ = 0;  // the position of `bytes_`
  std::uint64_t claimed_ = 0;
  std::uint64_t echoed_ = 0;
};

}  // namespace loopscope
