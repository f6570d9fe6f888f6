#include "export/csv.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace loopscope {
namespace {

constexpr std::size_t longest_cell = 4096;

std::string as_utf8(const std::string& bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace));
}

std::string cell_of(const std::string& bytes) {
  std::string text = as_utf8(bytes.substr(0, longest_cell));
  std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
  // The C1 controls, U+0080 to U+009F.
  for (std::size_t at = 0; (at = text.find('\xc2', at)) != std::string::npos; ++at) {
    if (static_cast<unsigned char>(text[at + 1]) < 0xa0) text.replace(at, 2, " ");
  }
  const std::string_view start =
      std::string_view(text).substr(std::min(text.find_first_not_of(' '), text.size()));
  // Spreadsheets for Chinese and Japanese accept the wide signs too.
  const std::array signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  if (std::ranges::any_of(signs, [&](const char* sign) { return start.starts_with(sign); }))
    text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

}  // namespace

std::string csv_row(const std::vector<std::string>& cells) {
  std::vector<std::string> safe(cells.size());
  std::ranges::transform(cells, safe.begin(), cell_of);
  return fmt::format("{}\n", fmt::join(safe, ","));
}

}  // namespace loopscope
