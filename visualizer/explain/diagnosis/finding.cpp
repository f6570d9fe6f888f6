#include "explain/diagnosis/finding.h"

#include <fmt/format.h>

#include <array>

namespace loopscope {
namespace {

struct Names {
  std::string_view kind;
  Reach reach;
  std::string_view title;
};

constexpr auto pitfall_names = std::to_array<Names>({
#define PITFALL(name, kind, reach, title) {kind, Reach::reach, title},
#include "explain/diagnosis/pitfalls.def"
#undef PITFALL
});

}  // namespace

Reach reach_of(Pitfall pitfall) {
  return pitfall_names[index_of(pitfall)].reach;
}

std::string_view kind_text(Pitfall pitfall) {
  return pitfall_names[index_of(pitfall)].kind;
}

std::string_view title_text(Pitfall pitfall) {
  return pitfall_names[index_of(pitfall)].title;
}

std::string line_text(const Trace& trace, const std::optional<SourceLine>& line) {
  return line ? fmt::format("{}:{}", trace.file(line->file).name, line->line) : "";
}

}  // namespace loopscope
