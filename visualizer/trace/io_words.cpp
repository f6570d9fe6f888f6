#include "trace/io_words.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "trace/ids.h"

namespace loopscope {

std::string_view descriptor_kind_text(DescriptorKind kind) {
  static constexpr auto texts = std::to_array<std::string_view>(
      {"descriptor", "listening socket", "TCP socket", "UDP socket", "Unix socket", "socket",
       "pipe's read end", "pipe's write end", "terminal", "file", "device", "eventfd", "timerfd",
       "signalfd", "epoll instance"});
  static_assert(texts.size() == index_of(DescriptorKind::epoll) + 1);
  return texts[index_of(kind)];
}

std::string_view function_text(IoFunction function) {
  static constexpr auto texts = std::to_array<std::string_view>(
      {"a call",   "read",   "readv",  "recv",    "recvfrom", "recvmsg", "recv",
       "stdio",    "write",  "writev", "send",    "sendto",   "sendmsg", "sendmmsg",
       "sendfile", "splice", "accept", "connect", "shutdown", "close",   "epoll_ctl"});
  static_assert(texts.size() == index_of(IoFunction::epoll_ctl) + 1);
  return texts[index_of(function)];
}

std::string_view blocker_text(Blocker blocker) {
  static constexpr auto texts =
      std::to_array<std::string_view>({"nothing", "a wait", "sleep", "read", "write", "accept",
                                       "connect", "a lock", "join", "a condition", "a semaphore"});
  static_assert(texts.size() == index_of(Blocker::semaphore) + 1);
  return texts[index_of(blocker)];
}

// Linux's numbers, of the errors that these calls give.
std::string error_name(std::int64_t number) {
  static constexpr auto names = std::to_array<std::pair<int, std::string_view>>(
      {{1, "EPERM"},          {2, "ENOENT"},         {4, "EINTR"},         {5, "EIO"},
       {9, "EBADF"},          {11, "EAGAIN"},        {12, "ENOMEM"},       {13, "EACCES"},
       {14, "EFAULT"},        {17, "EEXIST"},        {21, "EISDIR"},       {22, "EINVAL"},
       {23, "ENFILE"},        {24, "EMFILE"},        {27, "EFBIG"},        {28, "ENOSPC"},
       {29, "ESPIPE"},        {32, "EPIPE"},         {35, "EDEADLK"},      {40, "ELOOP"},
       {88, "ENOTSOCK"},      {89, "EDESTADDRREQ"},  {90, "EMSGSIZE"},     {91, "EPROTOTYPE"},
       {95, "EOPNOTSUPP"},    {97, "EAFNOSUPPORT"},  {98, "EADDRINUSE"},   {99, "EADDRNOTAVAIL"},
       {101, "ENETUNREACH"},  {103, "ECONNABORTED"}, {104, "ECONNRESET"},  {105, "ENOBUFS"},
       {106, "EISCONN"},      {107, "ENOTCONN"},     {110, "ETIMEDOUT"},   {111, "ECONNREFUSED"},
       {113, "EHOSTUNREACH"}, {114, "EALREADY"},     {115, "EINPROGRESS"}, {122, "EDQUOT"},
       {130, "EOWNERDEAD"}});
  for (const auto& [known, name] : names) {
    if (known == number) return std::string(name);
  }
  return fmt::format("errno {}", number);
}

std::string io_call_text(const IoCall& call, int descriptor) {
  const bool has_size = call.function < IoFunction::accept && call.asked >= 0;
  return fmt::format(
      "{}({}{}) = {}", function_text(call.function), descriptor,
      has_size ? fmt::format(", …, {}", call.asked) : "",
      call.result < 0 ? error_name(-std::int64_t{call.result}) : std::to_string(call.result));
}

}  // namespace loopscope
