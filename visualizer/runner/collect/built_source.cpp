#include "runner/collect/built_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/utf8.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

std::string_view line_of_text(std::string_view text, int number) {
  for (; number > 1; --number) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) return {};
    text.remove_prefix(end + 1);
  }
  return text.substr(0, text.find('\n'));
}

// GCC stores no checksum of a source, and copying a file changes its date. But a line that is added
// or removed moves the last function. One that a macro names is not in the text, and tells nothing.
bool agrees_with_debug_information(std::string_view text, const fs::path& path,
                                   const Origin& origin) {
  for (auto function = origin.functions.rbegin(); function != origin.functions.rend(); ++function) {
    const auto& [line, name] = *function;
    if (text.find(name) != std::string_view::npos)
      return line_of_text(text, line).find(name) != std::string_view::npos;
  }
  return origin.functions.empty() && canonical_path(origin.unit) == path;
}

SourceFile withheld(const std::string& name, std::string_view reason) {
  return {name, "", true, fmt::format("{} is not shown: {}.", name, reason)};
}

SourceFile shown(const std::string& name, std::string text) {
  std::string notice;
  if (!is_utf8(text))
    notice = name + " is not UTF-8, so some of its characters cannot be shown. Save it as UTF-8.";
  return {name, std::move(text), true, std::move(notice)};
}

}  // namespace

SourceFile built_source(const std::string& name, const fs::path& path, const Origin& origin,
                        const SourceTexts& compiled) {
  if (const auto read = compiled.find(path); read != compiled.end()) {
    return read->second.empty() ? withheld(name, "it is too large, or was saved during the build")
                                : shown(name, read->second);
  }
  if (compiled.contains(canonical_path(origin.unit)))
    return withheld(name, "a #line names it, and the compiler did not read it");

  std::string text = source_text(path);
  if (text.empty()) return withheld(name, "it cannot be read where it was built");
  std::error_code error;
  if (last_write_time(path, error) > last_write_time(origin.module, error))
    return withheld(name, "it was saved after the program was built. Build it again");
  if (!agrees_with_debug_information(text, path, origin))
    return withheld(name, "it is not the text that the program was built from");
  return shown(name, std::move(text));
}

}  // namespace loopscope
