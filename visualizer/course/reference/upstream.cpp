#include "course/reference/upstream.h"

#include <fmt/format.h>

namespace loopscope {
namespace {

struct UpstreamLine {
  Engine engine;
  Definition::Form form;
  const char* name;
  const char* file;
  int line;
};

constexpr UpstreamLine upstream_lines[] = {
#define UPSTREAM(engine, form, name, file, line) \
  {Engine::engine, Definition::Form::form, name, file, line},
#include "course/reference/upstream_lines.def"
#undef UPSTREAM
};

}  // namespace

std::optional<UpstreamPlace> upstream_place(Engine engine, Definition::Form form,
                                            std::string_view name) {
  const UpstreamLine* found = nullptr;
  for (const UpstreamLine& one : upstream_lines) {
    if (one.engine != engine || one.form != form || one.name != name) continue;
    if (found != nullptr) return std::nullopt;
    found = &one;
  }
  if (found == nullptr) return std::nullopt;
  return UpstreamPlace{
      fmt::format("{}:{}", found->file, found->line),
      fmt::format("https://github.com/libevent/libevent/blob/release-{}-stable/{}#L{}",
                  engine == Engine::classic ? "1.4.15" : "2.1.12", found->file, found->line)};
}

}  // namespace loopscope
