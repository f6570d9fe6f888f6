#include "model/state/paged_table.h"

#include <doctest/doctest.h>

#include <random>

namespace loopscope {

TEST_CASE("each copy of a paged table keeps what it held, whatever the others are given") {
  struct Pair {
    PagedTable<int> table{1};
    std::vector<int> plain{0};
  };
  std::vector<Pair> copies(1);
  std::mt19937 dice(1);
  for (int value = 1; value < 5000; ++value) {
    if (value % 100 == 0) copies.push_back(copies[dice() % copies.size()]);
    auto& [table, plain] = copies[dice() % copies.size()];
    const std::size_t index = dice() % value;
    table.to_change(index) = value;
    plain.resize(std::max(plain.size(), index + 1));
    plain[index] = value;
  }
  for (const auto& [table, plain] : copies) {
    std::vector<int> held;
    for (std::size_t index = 0; index < table.size(); ++index) held.push_back(table[index]);
    CHECK(held == plain);
  }
}

}  // namespace loopscope
