#include "trace/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

namespace loopscope {
namespace {

// Controls, and the marks that join, part or reorder the letters around them.
bool is_unseen(std::uint32_t letter) {
  return letter < 0x20 || (letter >= 0x7f && letter <= 0xa0) || letter == 0xad ||
         (letter >= 0x2000 && letter <= 0x200f) || (letter >= 0x2028 && letter <= 0x202f) ||
         (letter >= 0x205f && letter <= 0x206f) || letter == 0xfeff;
}

std::uint32_t code_point(std::string_view letter) {
  std::uint32_t code = letter.front() & (letter.size() == 1 ? 0x7f : 0x7f >> letter.size());
  for (const char byte : letter.substr(1)) code = code << 6 | (byte & 0x3f);
  return code;
}

std::string escaped_letter(std::string_view letter) {
  if (const std::size_t named = std::string_view("\n\r\t\"\\").find(letter.front());
      named != std::string_view::npos) {
    return {'\\', "nrt\"\\"[named]};
  }
  const std::uint32_t code = code_point(letter);
  if (!is_unseen(code)) return std::string(letter);
  return code <= 0xff ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
}

}  // namespace

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return true;
  using Json = nlohmann::json;
  const Json json = text;
  return json.dump(-1, ' ', false, Json::error_handler_t::ignore) ==
         json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string escaped_text(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const auto first = static_cast<unsigned char>(bytes.front());
    const std::string_view letter = bytes.substr(0, std::max(std::countl_one(first), 1));
    const bool is_sound = first < 0x80 || is_utf8(letter);
    text += is_sound ? escaped_letter(letter) : fmt::format("\\x{:02x}", first);
    bytes.remove_prefix(is_sound ? letter.size() : 1);
  }
  return text;
}

}  // namespace loopscope
