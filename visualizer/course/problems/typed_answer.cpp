#include "course/problems/typed_answer.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "course/text/lines.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// U+FF01 to U+FF5E are the ASCII letters again, and U+3002 is what a Chinese keyboard's dot types.
std::string in_half_width(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
    const bool is_wide = text.size() > 2 && byte(0) == 0xef && (byte(1) == 0xbc || byte(1) == 0xbd);
    const bool is_dot = text.starts_with("。");
    const bool is_space = text.starts_with("\u3000");
    plain += is_wide    ? static_cast<char>(0x20 + (byte(1) - 0xbc) * 0x40 + (byte(2) & 0x3f))
             : is_dot   ? '.'
             : is_space ? ' '
                        : text[0];
    text.remove_prefix(is_wide || is_dot || is_space ? 3 : 1);
  }
  return plain;
}

// A comma stands only before a group of three digits, since "0,34" could mean either.
bool take_out_commas(std::string& number) {
  for (std::size_t at = 0; (at = number.find(',')) != std::string::npos;) {
    const std::size_t group_end = std::min(number.find_first_of(",.", at + 1), number.size());
    if (at == 0 || number[0] == '0' || number.find('.') < at || group_end != at + 4) return false;
    number.erase(at, 1);
  }
  return true;
}

// Takes the first of the words that the text begins with.
bool take_any(std::string_view& text, std::initializer_list<std::string_view> words) {
  const auto* const found =
      std::ranges::find_if(words, [&](std::string_view word) { return text.starts_with(word); });
  if (found != words.end()) text.remove_prefix(found->size());
  return found != words.end();
}

// "1.5" and "4-1" are not taken, since either could be one number or two.
std::optional<int> take_whole_number(std::string_view& text) {
  const bool is_negative = take_any(text, {"-", "−", "–"});
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || text.starts_with('-')) return std::nullopt;
  text.remove_prefix(end - text.data());
  if (text == ".") text = {};
  if (!take_any(text, {"->"}) && take_any(text, {"-", "−", "–"})) return std::nullopt;
  return is_negative ? -number : number;
}

}  // namespace

std::optional<Micros> time_typed(std::string_view text) {
  const std::string typed = lower_case(trimmed(in_half_width(text)));
  std::string number = typed.substr(0, typed.find_first_not_of("0123456789.,"));
  const std::string_view unit = trimmed(std::string_view(typed).substr(number.size()));
  if (number.empty() || !take_out_commas(number)) return std::nullopt;
  char* end = nullptr;
  const double amount = std::strtod(number.c_str(), &end);
  if (*end != '\0' || amount > INT32_MAX) return std::nullopt;

  constexpr auto units = std::to_array<std::pair<std::string_view, double>>(
      {{"", 1e3}, {"ms", 1e3}, {"毫秒", 1e3}, {"s", 1e6}, {"秒", 1e6}, {"us", 1}});
  for (const auto& [name, micros] : units) {
    if (unit == name) return Micros{std::llround(amount * micros)};
  }
  return std::nullopt;
}

std::optional<std::vector<int>> numbers_typed(std::string_view text) {
  const std::string typed = lower_case(trimmed(in_half_width(text)));
  std::string_view rest = typed;
  std::vector<int> numbers;
  bool may_be_gloss = false;  // as the word in "-1 (EAGAIN)" is
  while (!rest.empty() && rest != ".") {
    if (take_any(rest, {" ", "\t", "(", ")", "[", "]", "bytes", "byte", "字节"})) continue;
    if (take_any(rest, {",", ";", "、", "->", "→", "and", "then"})) {
      may_be_gloss = false;
    } else if (const bool is_end = take_any(rest, {"eof"}); is_end || take_any(rest, {"eagain"})) {
      const int number = is_end ? 0 : -1;
      if (!may_be_gloss || numbers.back() != number) numbers.push_back(number);
      may_be_gloss = false;
    } else if (const std::optional<int> number = take_whole_number(rest)) {
      numbers.push_back(*number);
      may_be_gloss = true;
    } else {
      return std::nullopt;
    }
  }
  if (numbers.empty()) return std::nullopt;
  return numbers;
}

}  // namespace loopscope
