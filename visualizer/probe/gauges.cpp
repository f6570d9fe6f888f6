#include "probe/gauges.h"

#include <fcntl.h>
#include <linux/sock_diag.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

#include "probe/descriptors.h"

namespace loopscope::probe {
namespace {

// The kernel's tcp_info, of which libc declares only the start.
struct TcpInfo {
  std::uint8_t state;
  std::array<char, 23> options;
  std::uint32_t waiting;  // of a listener
  std::uint32_t backlog;
  std::array<char, 96> rates;
  std::uint64_t received;
  std::array<char, 8> segments;
  std::uint32_t not_sent;
  std::array<char, 52> timings;
  std::uint64_t sent;
  std::uint64_t sent_again;
};
static_assert(sizeof(TcpInfo) == 216);

std::optional<TcpInfo> tcp_info_of(int socket) {
  TcpInfo info{};
  socklen_t size = sizeof info;
  if (getsockopt(socket, IPPROTO_TCP, TCP_INFO, &info, &size) != 0 || size != sizeof info)
    return std::nullopt;
  return info;
}

int unsent_bytes(int socket) {
  int count = 0;
  return syscall(SYS_ioctl, socket, SIOCOUTQ, &count) == 0 ? count : -1;
}

// SIOCOUTQ counts the SYN of a connection that was never made as a byte.
int unsent_tcp_bytes(int socket) {
  const int count = unsent_bytes(socket);
  const auto info = count == 1 ? tcp_info_of(socket) : std::nullopt;
  return info && info->state == TCP_CLOSE && info->sent == 0 && info->received == 0 ? 0 : count;
}

DescriptorKind kind_of_socket(int socket) {
  if (socket_option(socket, SO_ACCEPTCONN) == 1) return DescriptorKind::listener;
  const int domain = socket_option(socket, SO_DOMAIN);
  if (domain == AF_UNIX) return DescriptorKind::unix_socket;
  const int protocol =
      domain == AF_INET || domain == AF_INET6 ? socket_option(socket, SO_PROTOCOL) : -1;
  if (protocol == IPPROTO_TCP) return DescriptorKind::tcp;
  return protocol == IPPROTO_UDP ? DescriptorKind::udp : DescriptorKind::other_socket;
}

// Only its link in /proc tells one of these from another.
std::optional<DescriptorKind> kind_without_inode(int descriptor) {
  std::array<char, 32> path{};
  std::array<char, 32> target{};
  std::to_chars(std::ranges::copy(std::string_view("/proc/self/fd/"), path.data()).out,
                &path.back(), descriptor);
  syscall(SYS_readlinkat, AT_FDCWD, path.data(), target.data(), target.size() - 1);
  const std::string_view name = target.data();
  if (name == "anon_inode:[eventfd]") return DescriptorKind::eventfd;
  if (name == "anon_inode:[timerfd]") return DescriptorKind::timerfd;
  if (name == "anon_inode:[signalfd]") return DescriptorKind::signalfd;
  if (name == "anon_inode:[eventpoll]") return DescriptorKind::epoll;
  return name.starts_with("anon_inode:") ? std::optional(DescriptorKind::unknown) : std::nullopt;
}

union InternetAddress {
  sockaddr any;
  sockaddr_in v4;
  sockaddr_in6 v6;
};

std::uint16_t loopback_port(const InternetAddress& address) {
  if (address.any.sa_family == AF_INET) {
    const bool is_loopback =
        ntohl(address.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return is_loopback ? ntohs(address.v4.sin_port) : 0;
  }
  const in6_addr* host = &address.v6.sin6_addr;
  const bool is_loopback = address.any.sa_family == AF_INET6 &&
                           (IN6_IS_ADDR_LOOPBACK(host) ||
                            (IN6_IS_ADDR_V4MAPPED(host) && host->s6_addr[12] == IN_LOOPBACKNET));
  return is_loopback ? ntohs(address.v6.sin6_port) : 0;
}

bool is_pipe_end(DescriptorKind kind) {
  return kind == DescriptorKind::pipe_reader || kind == DescriptorKind::pipe_writer;
}

bool is_any_socket(DescriptorKind kind) {
  return kind >= DescriptorKind::listener && kind <= DescriptorKind::other_socket;
}

}  // namespace

std::optional<std::uint64_t> inode_of(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 ? std::optional<std::uint64_t>(status.st_ino)
                                         : std::nullopt;
}

std::optional<Description> describe(int descriptor) {
  using enum DescriptorKind;
  struct stat status{};
  if (fstat(descriptor, &status) != 0) return std::nullopt;
  Description what{.inode = status.st_ino};
  if (S_ISSOCK(status.st_mode)) {
    what.kind = kind_of_socket(descriptor);
    what.is_stream = what.kind == tcp || socket_option(descriptor, SO_TYPE) == SOCK_STREAM;
  } else if (S_ISFIFO(status.st_mode)) {
    const bool writes = (syscall(SYS_fcntl, descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY;
    what.kind = writes ? pipe_writer : pipe_reader;
    what.is_stream = true;
  } else if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) {
    what.kind = isatty(descriptor) == 1 ? terminal : device;
  } else {
    what.kind = kind_without_inode(descriptor).value_or(S_ISREG(status.st_mode) ? file : unknown);
  }
  return what;
}

std::uint16_t local_port(int socket) {
  InternetAddress address{};
  socklen_t size = sizeof address;
  return getsockname(socket, &address.any, &size) == 0 ? loopback_port(address) : 0;
}

// Unlike getpeername, this still answers once the far end has reset the connection.
std::uint16_t far_port(int socket) {
  InternetAddress address{};
  socklen_t size =
      socket_option(socket, SO_DOMAIN) == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6);
  return getsockopt(socket, SOL_SOCKET, SO_PEERNAME, &address, &size) == 0 ? loopback_port(address)
                                                                           : 0;
}

Counts queued_bytes(int descriptor, const Description& what, int peer) {
  switch (what.kind) {
    case DescriptorKind::listener: {
      const auto info = tcp_info_of(descriptor);
      return {info ? std::int64_t{info->waiting} : -1, 0};
    }
    case DescriptorKind::tcp: return {unread_bytes(descriptor), unsent_tcp_bytes(descriptor)};
    // For these SIOCOUTQ counts the kernel's memory, which is more than the bytes.
    case DescriptorKind::udp:
    case DescriptorKind::unix_socket: {
      const int unread = unread_bytes(descriptor);
      if (unsent_bytes(descriptor) == 0) return {unread, 0};
      return {unread, what.is_stream && peer >= 0 ? unread_bytes(peer) : -1};
    }
    case DescriptorKind::pipe_writer: return {0, unread_bytes(descriptor)};
    case DescriptorKind::pipe_reader:
    case DescriptorKind::file: return {unread_bytes(descriptor), 0};
    case DescriptorKind::terminal: return {unread_bytes(descriptor), -1};
    default: return {};
  }
}

Counts capacities_of(int descriptor, const Description& what) {
  if (what.kind == DescriptorKind::listener) {
    const auto info = tcp_info_of(descriptor);
    return {info ? std::int64_t{info->backlog} : -1, -1};
  }
  if (is_any_socket(what.kind))
    return {socket_option(descriptor, SO_RCVBUF), socket_option(descriptor, SO_SNDBUF)};
  if (!is_pipe_end(what.kind)) return {};
  const long size = syscall(SYS_fcntl, descriptor, F_GETPIPE_SZ);
  return what.kind == DescriptorKind::pipe_reader ? Counts{size, -1} : Counts{-1, size};
}

Counts totals_of(int descriptor, const Description& what) {
  const auto info = what.kind == DescriptorKind::tcp ? tcp_info_of(descriptor) : std::nullopt;
  if (!info) return {};
  return {static_cast<std::int64_t>(info->received),
          static_cast<std::int64_t>(info->sent - info->sent_again + info->not_sent)};
}

bool is_nonblocking(int descriptor) {
  const long flags = syscall(SYS_fcntl, descriptor, F_GETFL);
  return flags >= 0 && (flags & O_NONBLOCK) != 0;
}

// A socket has room while what is free of its buffer is at least half of what is queued.
std::optional<short> conditions_if_full(int descriptor, const Description& what, Counts queued) {
  if (what.kind != DescriptorKind::tcp || queued.second <= 0) return std::nullopt;
  std::array<std::int32_t, SK_MEMINFO_VARS> memory{};
  socklen_t size = sizeof memory;
  if (getsockopt(descriptor, SOL_SOCKET, SO_MEMINFO, memory.data(), &size) != 0)
    return std::nullopt;
  const std::int32_t used = memory[SK_MEMINFO_WMEM_QUEUED];
  if (memory[SK_MEMINFO_SNDBUF] - used >= used / 2) return std::nullopt;
  const auto info = tcp_info_of(descriptor);
  if (info && info->state == TCP_CLOSE_WAIT) return POLLIN | POLLRDHUP;
  if (!info || info->state != TCP_ESTABLISHED) return std::nullopt;
  const bool has_enough =
      queued.first > 0 && queued.first >= socket_option(descriptor, SO_RCVLOWAT);
  return has_enough ? POLLIN : 0;
}

std::uint32_t kernel_bits(short conditions, const Description& what, Counts queued) {
  const auto has = [conditions](int wanted) { return (conditions & wanted) != 0; };
  // A socket that was never connected has POLLHUP too.
  const bool hung_up = has(is_any_socket(what.kind) ? POLLRDHUP : POLLHUP);
  const bool ends =
      what.kind == DescriptorKind::file || (what.is_stream && hung_up && !has(POLLERR));
  const auto bit_if = [](bool is_so, std::uint32_t bit) { return is_so ? bit : 0; };
  return bit_if(has(POLLIN) || hung_up, kernel_bit::readable) |
         bit_if(has(POLLOUT), kernel_bit::writable) | bit_if(hung_up, kernel_bit::hung_up) |
         bit_if(has(POLLERR), kernel_bit::error) |
         bit_if(ends && queued.first == 0, kernel_bit::end_of_file);
}

}  // namespace loopscope::probe
