#include "desktop/files/text_format.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <utility>

#include "trace/error.h"
#include "trace/utf8.h"

namespace loopscope {
namespace {

constexpr std::string_view utf8_mark = "\xef\xbb\xbf";

struct Converted {
  std::string bytes;
  std::size_t unread = 0;  // from the first character that has no exact counterpart
};

Converted converted(std::string_view input, const std::string& from, const std::string& to) {
  iconv_t converter = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return {{}, input.size()};
  Converted result{std::string(input.size() * 4, '\0'), input.size()};
  char* source = const_cast<char*>(input.data());
  char* target = result.bytes.data();
  std::size_t room = result.bytes.size();
  if (!input.empty()) iconv(converter, &source, &result.unread, &target, &room);
  iconv_close(converter);
  result.bytes.resize(result.bytes.size() - room);
  return result;
}

bool survives(std::string_view bytes, const std::string& encoding) {
  const std::string text = converted(bytes, encoding, "UTF-8").bytes;
  return text.find('\0') == std::string::npos && converted(text, "UTF-8", encoding).bytes == bytes;
}

// There is one more than there are line ends.
std::vector<std::string_view> lines_between_ends(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

}  // namespace

std::vector<std::string> possible_encodings(std::string_view bytes) {
  std::vector<std::string> names{"GBK", "Big5", "GB18030", "Windows-1252", "Latin1"};
  if (bytes.starts_with("\xff\xfe")) {
    names = {"UTF-16LE"};
  } else if (bytes.starts_with("\xfe\xff")) {
    names = {"UTF-16BE"};
  } else if (is_utf8(bytes)) {
    names = {"UTF-8"};
  } else if (!survives(bytes, "GB2312")) {
    std::swap(names[0], names[1]);  // most text in GBK keeps to that part of it
  }
  std::erase_if(names, [&](const std::string& name) { return !survives(bytes, name); });
  return names;
}

TextFormat::TextFormat(std::string_view bytes, std::string encoding)
    : encoding_(std::move(encoding)) {
  const std::string whole = converted(bytes, encoding_, "UTF-8").bytes;
  has_mark_ = whole.starts_with(utf8_mark);
  std::string_view rest = std::string_view(whole).substr(has_mark_ ? utf8_mark.size() : 0);
  for (std::size_t end = 0; (end = rest.find_first_of("\r\n")) != std::string_view::npos;) {
    line_ends_.emplace_back(rest[end] == '\n'               ? "\n"
                            : rest.substr(end, 2) == "\r\n" ? "\r\n"
                                                            : "\r");
    text_.append(rest.substr(0, end)) += '\n';
    rest.remove_prefix(end + line_ends_.back().size());
  }
  text_ += rest;
}

std::string TextFormat::bytes_of(std::string_view edited, const std::string& encoding) const {
  std::string_view usual = "\n";
  for (const std::string_view end : {"\r\n", "\r"}) {
    if (std::ranges::count(line_ends_, end) > std::ranges::count(line_ends_, usual)) usual = end;
  }
  const std::vector<std::string_view> old = lines_between_ends(text_);
  const std::vector<std::string_view> lines = lines_between_ends(edited);
  const std::size_t fewer = std::min(old.size(), lines.size());
  std::size_t head = 0;
  while (head + 1 < fewer && old[head] == lines[head]) ++head;
  std::size_t tail = 1;
  while (head + tail < fewer && old[old.size() - 1 - tail] == lines[lines.size() - 1 - tail])
    ++tail;
  std::map<std::string_view, std::string_view> between;
  for (std::size_t line = head; line < old.size() - tail; ++line)
    between.try_emplace(old[line], line_ends_[line]);

  std::string text(has_mark_ && encoding == encoding_ ? utf8_mark : "");
  for (std::size_t line = 0; line + 1 < lines.size(); ++line) {
    const std::string_view end = line < head ? line_ends_[line]
                                 : line >= lines.size() - tail
                                     ? line_ends_[line + old.size() - lines.size()]
                                     : between.try_emplace(lines[line], usual).first->second;
    // After a lone '\r', the '\n' of an empty line would be read as part of the same end.
    const bool would_join = lines[line].empty() && text.ends_with('\r') && end == "\n";
    text.append(lines[line]).append(would_join ? "\r" : end);
  }
  text += lines.back();

  Converted result = converted(text, "UTF-8", encoding);
  if (result.unread == 0) return std::move(result.bytes);
  const std::string_view rest = std::string_view(text).substr(text.size() - result.unread);
  const std::string_view letter =
      rest.substr(0, std::max(std::countl_one(static_cast<unsigned char>(rest[0])), 1));
  const std::string_view before = edited.substr(0, edited.find(letter));
  throw Error(
      fmt::format("{} has no \"{}\", which is on line {}. Remove it, or choose \"Save it as "
                  "UTF-8\" under More.",
                  encoding, escaped_text(letter), std::ranges::count(before, '\n') + 1));
}

}  // namespace loopscope
