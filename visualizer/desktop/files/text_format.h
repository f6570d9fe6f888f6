// How a text file is stored, so that it can be written back the same way.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace loopscope {

// Those in which the bytes are text that is written back unchanged, the likeliest first.
std::vector<std::string> possible_encodings(std::string_view bytes);

class TextFormat {
 public:
  TextFormat() = default;
  // `encoding` must be a possible one.
  TextFormat(std::string_view bytes, std::string encoding);

  // UTF-8, with no byte order mark, and lines that end in '\n'.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& encoding() const { return encoding_; }

  // A line that is still there keeps its own end, and a new one gets the commonest. Throws Error if
  // the encoding lacks a character.
  [[nodiscard]] std::string bytes_of(std::string_view edited, const std::string& encoding) const;

 private:
  std::string encoding_ = "UTF-8";
  bool has_mark_ = false;
  std::string text_;
  std::vector<std::string_view> line_ends_;
};

}  // namespace loopscope
