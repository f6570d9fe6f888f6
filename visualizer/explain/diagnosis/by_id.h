// A table by id, which grows as ids appear.
#pragma once

#include <vector>

#include "trace/ids.h"
#include "trace/observation.h"

namespace loopscope {

// A reference lasts until the next look-up that may change the table.
template <typename Entry>
class ById {
 public:
  Entry& operator[](auto id) {
    if (index_of(id) >= entries_.size()) entries_.resize(index_of(id) + 1);
    return entries_[index_of(id)];
  }
  const Entry& operator[](auto id) const {
    static const Entry blank{};
    return index_of(id) < entries_.size() ? entries_[index_of(id)] : blank;
  }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  std::vector<Entry> entries_;
};

// A descriptor's place in such a table. Those that the trace does not describe share the first.
constexpr std::size_t slot_of(std::int64_t descriptor) {
  return descriptor >= 0 && descriptor < descriptor_limit ? index_of(descriptor) + 1 : 0;
}

}  // namespace loopscope
