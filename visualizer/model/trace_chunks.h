// What the writer and the reader of saved traces share.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <string_view>

#include "model/trace.h"

namespace loopscope::chunks {

static_assert(std::endian::native == std::endian::little);

// The line ending and the high byte give away a copy that was made as text.
inline constexpr std::string_view magic = "\x89loopscope\r\n";

// Four sums, because the processor can work on them side by side.
inline std::uint32_t checksum(std::string_view bytes) {
  const auto mix = [](std::uint64_t sum, std::uint64_t word) {
    return std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29);
  };
  using Block = std::array<std::uint64_t, 4>;
  const std::uint64_t size = bytes.size();
  Block sums{size, size, size, size};
  const auto take = [&](std::size_t count) {
    Block words{};
    std::memcpy(words.data(), bytes.data(), count);
    bytes.remove_prefix(count);
    sums = {mix(sums[0], words[0]), mix(sums[1], words[1]), mix(sums[2], words[2]),
            mix(sums[3], words[3])};
  };
  while (bytes.size() >= sizeof(Block)) take(sizeof(Block));
  if (!bytes.empty()) take(bytes.size());
  const std::uint64_t sum = std::accumulate(sums.begin(), sums.end(), std::uint64_t{0}, mix);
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
