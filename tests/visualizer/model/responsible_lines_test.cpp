#include "explain/responsible_lines.h"

#include <doctest/doctest.h>

#include <array>

using namespace loopscope;

TEST_CASE("the line that is lit is the one that a trace point reports on") {
  constexpr auto source = std::to_array<std::string_view>({
      "void example() {",                   // 1
      "  trace(Step::first, base);",        // 2
      "  count = one +  // and then;",      // 3
      "          two;",                     // 4
      "  trace(Step::changed, base,",       // 5
      "        count);",                    // 6
      "  trace(Step::also, base);",         // 7
      "  if (count == 0) {",                // 8
      "    trace(Step::taken, base);",      // 9
      "  }",                                // 10
      "  trace(Step::not_taken, base);",    // 11
      "  const TraceCall call(ev, what);",  // 12
      "  ev.ev_callback(what);",            // 13
      "}",
  });
  const auto deed = [&](int line) { return responsible_lines(source, line).deed; };
  CHECK(deed(2) == LineRange{2, 2});
  CHECK(deed(5) == LineRange{3, 4});
  CHECK(deed(6) == LineRange{3, 4});
  CHECK(responsible_lines(source, 5).all == LineRange{3, 6});
  CHECK(deed(7) == LineRange{7, 7});
  CHECK(deed(9) == LineRange{8, 8});
  CHECK(deed(11) == LineRange{11, 11});
  CHECK(deed(12) == LineRange{13, 13});
  CHECK(deed(99) == LineRange{99, 99});
}
