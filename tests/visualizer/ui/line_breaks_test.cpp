#include "ui/kit/line_breaks.h"

#include <doctest/doctest.h>

#include <string>

#include "ui/kit/imgui_versions.h"

namespace loopscope {
namespace {

// As if all letters were equally wide. Each line ends in a bar.
std::string broken(std::string_view text, int letters) {
  const auto fitting = [letters](std::string_view line) {
    std::string_view rest = line;
    for (int count = 0; count < letters && !rest.empty(); ++count) take_letter(rest);
    return line.substr(0, line.size() - rest.size());
  };
  std::string all;
  for (const std::string_view line : break_into_lines(text, fitting)) (all += line) += '|';
  return all;
}

TEST_CASE("English breaks at spaces, and keeps its own line ends and indentation") {
  CHECK(broken("one two three", 7) == "one two|three|");
  CHECK(broken("one   two", 4) == "one|two|");
  CHECK(broken("a\n\n  b\n", 9) == "a||  b|");
  CHECK(broken("wait 5 ms.", 7) == "wait|5 ms.|");
  CHECK(broken("", 5) == "");
}

TEST_CASE("a word that is longer than a line is cut") {
  CHECK(broken("a event_base", 4) == "a|even|t_ba|se|");
  CHECK(broken("  event", 4) == "  ev|ent|");
  CHECK(broken("avoid(config, 1)", 9) == "avoid(|config,|1)|");
  CHECK(broken("。。", 1) == "。|。|");
}

TEST_CASE("Chinese breaks between letters, but never before closing or after opening punctuation") {
  CHECK(broken("事件循环开始", 4) == "事件循环|开始|");
  CHECK(broken("事件循环。开始，结束", 4) == "事件循|环。开|始，结束|");
  CHECK(broken("小根堆（堆顶）", 4) == "小根堆|（堆顶）|");
  CHECK(broken("调用event_add。", 9) == "调用|event_ad|d。|");
}

}  // namespace
}  // namespace loopscope
