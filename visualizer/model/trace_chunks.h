// What the writer and the reader of saved traces share.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "model/trace.h"

namespace loopscope::chunks {

static_assert(std::endian::native == std::endian::little);

// The line ending and the high byte give away a copy that was made as text.
inline constexpr std::string_view magic = "\x89loopscope\r\n";

inline std::uint32_t checksum(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  const auto mix = [&](std::size_t size) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), size);
    bytes.remove_prefix(size);
    sum = std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29);
  };
  while (bytes.size() >= sizeof sum) mix(sizeof sum);
  if (!bytes.empty()) mix(bytes.size());
  return static_cast<std::uint32_t>(sum ^ sum >> 32);
}

template <typename Plain>
std::string_view bytes_of(const Plain* first, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(first), count * sizeof(Plain)};
}

struct Header {
  std::array<char, 4> tag;  // a reader may skip one that starts with a lower-case letter
  std::uint32_t size;
  std::uint32_t payload_sum;
  std::uint32_t own_sum;

  [[nodiscard]] std::string_view name() const { return {tag.data(), tag.size()}; }
  [[nodiscard]] std::uint32_t expected_sum() const {
    return checksum(bytes_of(this).substr(0, sizeof(Header) - sizeof own_sum));
  }
};

}  // namespace loopscope::chunks
