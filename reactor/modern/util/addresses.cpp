// Network addresses as text, and back (evutil.c).
#include <arpa/inet.h>
#include <event2/util.h>
#include <net/if.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string_view>

namespace {

// Room for any address with its interface, and a closing zero.
using AddressText = std::array<char, 128>;

// The C library wants a zero at the end. Text that is too long to
// be an address becomes empty, which is no address either.
AddressText terminated(std::string_view text) {
  AddressText copy{};
  if (text.size() < copy.size())
    text.copy(copy.data(), text.size());
  return copy;
}

// libevent is less strict than the C library: a number may have
// spaces or zeros in front, as in 127.000.000.001.
int read_ipv4(const char* text, void* address) {
  std::array<std::uint8_t, 4> bytes{};
  for (std::uint8_t& byte : bytes) {
    char* end = nullptr;
    const auto number = std::strtoul(text, &end, 10);
    const char follows = &byte == &bytes.back() ? '\0' : '.';
    if (end == text || *end != follows || number > 255) return 0;
    byte = static_cast<std::uint8_t>(number);
    text = end + 1;
  }
  std::memcpy(address, bytes.data(), bytes.size());
  return 1;
}

// Here it overlooks one colon after the last group of digits.
int read_ipv6(std::string_view text, void* address) {
  if (text.ends_with(':') && !text.ends_with("::") &&
      text.find('.') == std::string_view::npos) {
    text.remove_suffix(1);
  }
  return inet_pton(AF_INET6, terminated(text).data(), address);
}

// An interface is given by its name or by its number.
std::optional<unsigned> interface_number(const char* text) {
  if (const unsigned named = if_nametoindex(text)) return named;
  char* end = nullptr;
  const auto number = std::strtoul(text, &end, 10);
  if (*end != '\0') return std::nullopt;
  return static_cast<unsigned>(number);
}

struct HostAndPort {
  std::string_view host;
  const char* port = nullptr;  // null if there is none
  int family = AF_INET;
};

// An IPv6 address has colons of its own, so it needs brackets if a
// port is to follow. One colon alone comes before an IPv4 port.
HostAndPort split_off_port(std::string_view text) {
  if (text.starts_with('[')) {
    const std::size_t close = text.find(']');
    if (close == std::string_view::npos) return {};
    const bool has_port = text.substr(close).starts_with("]:");
    return {text.substr(1, close - 1),
            has_port ? text.data() + close + 2 : nullptr, AF_INET6};
  }
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return {text};
  if (colon != text.rfind(':')) return {text, nullptr, AF_INET6};
  return {text.substr(0, colon), text.data() + colon + 1};
}

// Gives the caller an address, if it has left enough room.
int hand_over_address(const auto& found, sockaddr* address,
                      int& size) {
  constexpr int needed = sizeof found;
  if (size < needed) return -1;
  std::memset(address, 0, static_cast<std::size_t>(size));
  std::memcpy(address, &found, needed);
  size = needed;
  return 0;
}

// Orders two fields by their bytes, which the network keeps with
// the most significant first.
int compare_fields(const auto& a, const auto& b) {
  return std::memcmp(&a, &b, sizeof a);
}

}  // namespace

const char* evutil_inet_ntop(int family, const void* address,
                             char* text, size_t room) {
  return inet_ntop(family, address, text, room);
}

int evutil_inet_pton(int family, const char* text, void* address) {
  if (family == AF_INET) return read_ipv4(text, address);
  if (family == AF_INET6) return read_ipv6(text, address);
  return -1;
}

// Every interface has the same link-local IPv6 addresses, so such
// an address says after a % which interface it means.
int evutil_inet_pton_scope(int family, const char* text,
                           void* address, unsigned* scope) {
  *scope = 0;
  const char* mark = std::strchr(text, '%');
  if (family != AF_INET6 || !mark) {
    return evutil_inet_pton(family, text, address);
  }
  const std::optional<unsigned> number = interface_number(mark + 1);
  if (!number) return 0;
  *scope = *number;
  return read_ipv6({text, mark}, address);
}

// As in libevent, whatever follows the port's digits is ignored.
int evutil_parse_sockaddr_port(const char* text, sockaddr* address,
                               int* size) {
  const HostAndPort parts = split_off_port(text);
  in_port_t port = 0;
  if (parts.port) {
    const long number = std::strtol(parts.port, nullptr, 10);
    if (number < 1 || number > UINT16_MAX) return -1;
    port = htons(static_cast<in_port_t>(number));
  }
  const AddressText host = terminated(parts.host);
  if (parts.family == AF_INET) {
    sockaddr_in v4{.sin_family = AF_INET, .sin_port = port};
    const int read =
        evutil_inet_pton(AF_INET, host.data(), &v4.sin_addr);
    return read == 1 ? hand_over_address(v4, address, *size) : -1;
  }
  sockaddr_in6 v6{.sin6_family = AF_INET6, .sin6_port = port};
  const int read = evutil_inet_pton_scope(
      AF_INET6, host.data(), &v6.sin6_addr, &v6.sin6_scope_id);
  return read == 1 ? hand_over_address(v6, address, *size) : -1;
}

// The family decides first, then the address, then the port.
int evutil_sockaddr_cmp(const sockaddr* a, const sockaddr* b,
                        int include_port) {
  if (a->sa_family != b->sa_family) {
    return a->sa_family - b->sa_family;
  }
  int hosts = 1;  // other families never count as the same
  int ports = 0;
  if (a->sa_family == AF_INET) {
    const auto* left = reinterpret_cast<const sockaddr_in*>(a);
    const auto* right = reinterpret_cast<const sockaddr_in*>(b);
    hosts = compare_fields(left->sin_addr, right->sin_addr);
    ports = compare_fields(left->sin_port, right->sin_port);
  } else if (a->sa_family == AF_INET6) {
    const auto* left = reinterpret_cast<const sockaddr_in6*>(a);
    const auto* right = reinterpret_cast<const sockaddr_in6*>(b);
    hosts = compare_fields(left->sin6_addr, right->sin6_addr);
    ports = compare_fields(left->sin6_port, right->sin6_port);
  }
  return hosts == 0 && include_port ? ports : hosts;
}
