// A table whose copies share each page that neither has changed. A long run leaves many events
// behind that never change again, and a copy of the state need not pay for those.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace loopscope {

template <typename Entry>
class PagedTable {
 public:
  explicit PagedTable(std::size_t size) { grow_to(size); }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Entry& operator[](std::size_t index) const {
    return (*pages_[index / page_size])[index % page_size];
  }

  // It will be wanted soon. In a large table, reaching an entry is mostly a wait for memory.
  void expect(std::size_t index) const {
    if (index < size_) __builtin_prefetch(&(*this)[index]);
  }

  // The table grows to hold it. The reference is good until the table is copied.
  Entry& to_change(std::size_t index) {
    if (index >= size_) grow_to(index + 1);
    std::shared_ptr<Page>& page = pages_[index / page_size];
    if (page.use_count() > 1) page = std::make_shared<Page>(*page);
    return (*page)[index % page_size];
  }

  // The bytes that one more copy would keep alive. Sharing a page takes time, so it counts a
  // little.
  [[nodiscard]] std::size_t cost_of_copy() const {
    std::size_t bytes = 0;
    for (const auto& page : pages_) bytes += sizeof(Page) / (page.use_count() > 1 ? 16 : 1);
    return bytes;
  }

  bool operator==(const PagedTable& other) const {
    return size_ == other.size_ &&
           std::ranges::equal(pages_, other.pages_, [](const auto& ours, const auto& theirs) {
             return *ours == *theirs;
           });
  }

 private:
  static constexpr std::size_t page_size = 128;
  using Page = std::array<Entry, page_size>;

  void grow_to(std::size_t size) {
    size_ = size;
    while (pages_.size() * page_size < size) pages_.push_back(std::make_shared<Page>());
  }

  std::vector<std::shared_ptr<Page>> pages_;
  std::size_t size_ = 0;
};

}  // namespace loopscope
