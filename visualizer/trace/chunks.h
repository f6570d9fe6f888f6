// What the writer and the reader of saved traces share.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string_view>

#include "trace/contents.h"

namespace loopscope::chunks {

static_assert(std::endian::native == std::endian::little);

// The line ending and the high byte give away a copy that was made as text.
inline constexpr std::string_view magic = "\x89loopscope\r\n";

// Four sums, because the processor can work on them side by side.
inline std::uint32_t checksum(std::string_view bytes) {
  const auto mix = [](std::uint64_t sum, std::uint64_t word) {
    return std::rotl((sum ^ word) * 0x9e3779b97f4a7c15, 29);
  };
  constexpr std::size_t block_size = 4 * sizeof(std::uint64_t);
  const std::uint64_t size = bytes.size();
  std::array sums{size, size, size, size};
  const auto take = [&](const char* block) {
    const auto mixed = [&](std::size_t which) {
      std::uint64_t word = 0;
      std::memcpy(&word, block + which * sizeof word, sizeof word);
      return mix(sums[which], word);
    };
    sums = {mixed(0), mixed(1), mixed(2), mixed(3)};
  };
  for (; bytes.size() >= block_size; bytes.remove_prefix(block_size)) take(bytes.data());
  if (!bytes.empty()) {
    std::array<char, block_size> padded{};
    bytes.copy(padded.data(), padded.size());
    take(padded.data());
  }
  const std::uint64_t sum = mix(mix(mix(mix(0, sums[0]), sums[1]), sums[2]), sums[3]);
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
