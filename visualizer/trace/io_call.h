// One of the program's calls on a descriptor: what it asked for, and what came back.
#pragma once

#include <cstdint>

namespace loopscope {

// Saved traces hold these numbers, and there is room for 32.
enum class IoFunction : std::uint8_t {
  none,
  read,
  readv,
  recv,
  recvfrom,
  recvmsg,
  peek,        // any of those three, with MSG_PEEK
  stdio_read,  // fgets and its kin. The result is what stdio handed over, and it may have read more
  write,
  writev,
  send,
  sendto,
  sendmsg,
  sendmmsg,  // the result counts messages
  sendfile,
  splice,  // also tee and vmsplice
  accept,
  connect,
  shutdown,  // `asked` is SHUT_RD, SHUT_WR or SHUT_RDWR
  close,
  epoll_ctl,  // `asked` is the conditions to watch from now on
};

constexpr bool takes_bytes(IoFunction function) {
  return function >= IoFunction::read && function <= IoFunction::recvmsg;
}
constexpr bool gives_bytes(IoFunction function) {
  return function >= IoFunction::write && function <= IoFunction::splice &&
         function != IoFunction::sendmmsg;
}

struct IoCall {
  IoFunction function = IoFunction::none;
  std::int32_t asked = -1;  // bytes, or -1 if that is not known
  std::int32_t result = 0;  // bytes, a descriptor or 0. A failure is minus errno

  // From the lowest bit: 32 of the result, 27 of `asked` plus one, and 5 of the function.
  [[nodiscard]] constexpr std::int64_t packed() const {
    const std::uint64_t size = asked >= 0 && asked < most_asked ? asked + 1 : 0;
    return static_cast<std::int64_t>(static_cast<std::uint32_t>(result) | size << 32 |
                                     static_cast<std::uint64_t>(function) << 59);
  }
  static constexpr IoCall unpacked(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    const auto function = static_cast<IoFunction>(bits >> 59);
    return {function <= IoFunction::epoll_ctl ? function : IoFunction::none,
            static_cast<std::int32_t>(bits >> 32 & most_asked) - 1,
            static_cast<std::int32_t>(bits)};
  }
  bool operator==(const IoCall&) const = default;

  static constexpr std::int32_t most_asked = (1 << 27) - 1;
};

// What a thread is blocked in. Saved traces hold these numbers.
enum class Blocker : std::uint8_t {
  none,
  wait,  // epoll_wait, poll or select: the engine's, or the program's own
  sleep,
  read,
  write,
  accept,
  connect,
  lock,
  join,
  condition,
  semaphore,
};

// Linux's numbers, whatever system a trace is opened on.
namespace io_error {
inline constexpr int interrupted = 4;
inline constexpr int bad_descriptor = 9;
inline constexpr int again = 11;
inline constexpr int invalid = 22;
inline constexpr int system_out_of_files = 23;
inline constexpr int out_of_files = 24;
inline constexpr int broken_pipe = 32;
inline constexpr int reset = 104;
inline constexpr int timed_out = 110;
inline constexpr int in_progress = 115;
}  // namespace io_error

}  // namespace loopscope
