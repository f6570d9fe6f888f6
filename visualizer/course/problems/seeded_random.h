// Random choices that are the same for the same seed everywhere. The standard library's
// distributions and shuffle differ between compilers.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace loopscope {

// Never roll twice in one expression: compilers evaluate arguments in different orders. Only a
// list in braces has a fixed order.
class SeededRandom {
 public:
  explicit SeededRandom(std::uint64_t seed) : state_(seed) {}

  // SplitMix64.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  // Both ends included.
  int between(int low, int high) {
    return low + static_cast<int>(next() % static_cast<std::uint64_t>(high - low + 1));
  }

  bool heads() { return between(0, 1) == 1; }

  template <typename Item>
  Item one_of(const std::vector<Item>& items) {
    return items[between(0, static_cast<int>(items.size()) - 1)];
  }

  template <typename Item>
  std::vector<Item> shuffled(std::vector<Item> items) {
    for (int last = static_cast<int>(items.size()) - 1; last > 0; --last) {
      std::swap(items[last], items[between(0, last)]);
    }
    return items;
  }

 private:
  std::uint64_t state_;
};

}  // namespace loopscope
