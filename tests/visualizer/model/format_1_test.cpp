#include "trace/format_1.h"

#include <doctest/doctest.h>

#include <array>

using namespace loopscope;

TEST_CASE("in format 1, the line that is lit is the one that a trace point reports on") {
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
  const auto lit = [&](int line) {
    Trace trace;
    trace.files.push_back({.name = "reactor/classic/example.cpp"});
    for (const std::string_view text : source) (trace.files[1].text += text) += '\n';
    trace.places.push_back({.file = FileId{1}, .line = line});
    migrate_from_format_1(trace);
    return trace.places[1].statement;
  };
  CHECK(lit(2) == LineRange{2, 2});
  CHECK(lit(5) == LineRange{3, 4});
  CHECK(lit(6) == LineRange{3, 4});
  CHECK(lit(7) == LineRange{7, 7});
  CHECK(lit(9) == LineRange{8, 8});
  CHECK(lit(11) == LineRange{11, 11});
  CHECK(lit(12) == LineRange{13, 13});
  CHECK(lit(99) == LineRange{99, 99});
}
