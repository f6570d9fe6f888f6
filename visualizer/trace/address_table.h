// A map from the program's addresses to small values, in one array. With many events, the nodes of
// an unordered_map cost several cache misses a step.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace loopscope {

// In the program's memory. It only tells things apart, and is never followed.
using Address = std::uint64_t;

// An address that is not in it has the default value, and 0 never is.
template <typename Value>
class AddressTable {
 public:
  [[nodiscard]] const Value& at(Address address) const {
    return entries_[position_of(address)].value;
  }

  void prefetch(Address address) const {
    const Entry* const entry = &entries_[home_of(address)];
    __builtin_prefetch(entry);
    __builtin_prefetch(entry + 1);
  }

  // The reference is good until another address is added.
  Value& to_change(Address address) {
    Entry& entry = entries_[position_of(address)];
    if (entry.address == 0) [[unlikely]]
      return add(address);
    return entry.value;
  }

 private:
  struct Entry {
    Address address = 0;
    Value value{};
  };

  [[nodiscard]] std::size_t home_of(Address address) const {
    return static_cast<std::size_t>(address * 0x9e3779b97f4a7c15 >> (64 - bits_));
  }

  [[nodiscard]] std::size_t position_of(Address address) const {
    const std::size_t last = (std::size_t{1} << bits_) - 1;
    std::size_t position = home_of(address);
    while (entries_[position].address != address && entries_[position].address != 0)
      position = (position + 1) & last;
    return position;
  }

  Value& add(Address address) {
    if (address == 0) return unkept_ = {};
    if (++count_ > entries_.size() / 2) {
      for (const Entry& entry :
           std::exchange(entries_, std::vector<Entry>(std::size_t{1} << ++bits_))) {
        if (entry.address != 0) entries_[position_of(entry.address)] = entry;
      }
    }
    Entry& entry = entries_[position_of(address)];
    entry.address = address;
    return entry.value;
  }

  int bits_ = 6;
  std::vector<Entry> entries_ = std::vector<Entry>(std::size_t{1} << bits_);
  std::size_t count_ = 0;
  Value unkept_{};
};

}  // namespace loopscope
