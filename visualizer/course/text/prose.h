// Markdown, parsed into what a view needs to draw it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/text/lines.h"

namespace loopscope {

// Written [text](glossary:TERM), and so on. With nothing after the colon, the text is the target.
struct ProseLink {
  enum class Kind : std::uint8_t { glossary, index, misconception, lesson, web };
  Kind kind = Kind::glossary;
  std::string target;

  bool operator==(const ProseLink&) const = default;
};

// A run of text in one style. A line break is a span of its own, "\n".
struct Span {
  std::string text;
  bool emphasis = false;
  bool strong = false;
  bool code = false;
  std::optional<ProseLink> link;
  int link_line = 0;

  bool operator==(const Span&) const = default;
};

// Written ![description](address).
struct ProseImage {
  std::string address;
  int line = 0;
  std::filesystem::path file;  // empty unless it is in a lesson's folder

  bool operator==(const ProseImage&) const = default;
};

struct Block {
  enum class Kind : std::uint8_t { paragraph, heading, code, table_row };
  Kind kind = Kind::paragraph;
  std::vector<Span> spans;
  int depth = 0;       // how many lists it is inside
  std::string marker;  // "•" or "2.", on the first block of an item
  bool aside = false;  // inside a block quote

  // Of a code block: its opening line is ```LANGUAGE FILE, or ```LANGUAGE sketch.
  std::string language;
  std::string file;
  int line = 0;

  // Of a table's row: where in `spans` each cell begins. The first row is the heading.
  std::vector<std::size_t> cells;
  bool begins_table = false;

  // An image is a paragraph of its own, whose text is its description.
  std::optional<ProseImage> image;

  [[nodiscard]] std::string text() const;
  bool operator==(const Block&) const = default;
};

using Prose = std::vector<Block>;

Prose parse_prose(Lines lines);
std::string plain_text(const Prose& prose);

}  // namespace loopscope
