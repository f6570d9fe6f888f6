#include "trace/address_table.h"

#include <doctest/doctest.h>

#include <map>
#include <random>

namespace loopscope {

TEST_CASE("an address table keeps every value as it grows, and none for address 0") {
  AddressTable<int> table;
  std::map<Address, int> plain;
  std::mt19937 dice(1);
  for (int value = 1; value < 5000; ++value) {
    const Address address = 128 * (1 + dice() % 3000);
    REQUIRE(table.to_change(address) == plain[address]);
    table.to_change(address) = plain[address] = value;
    table.to_change(0) = value;
  }
  for (Address address = 0; address < Address{128} * 3100; address += 64)
    REQUIRE(table.at(address) == plain[address]);
}

}  // namespace loopscope
