#include "course/text/prose.h"

#include <fmt/format.h>
#include <md4c.h>

#include <algorithm>
#include <map>
#include <utility>

#include "course/text/flow_chart.h"
#include "trace/words.h"

namespace loopscope {
namespace {

std::string_view text_of(const MD_ATTRIBUTE& attribute) {
  return {attribute.text, attribute.size};
}

// Chinese has no spaces between words, so a line that was wrapped must not gain one.
bool ends_in_chinese(std::string_view text) {
  if (text.size() < 3) return false;
  const auto lead = static_cast<unsigned char>(text[text.size() - 3]);
  return lead >= 0xe3 && lead <= 0xef;
}

constexpr std::string_view word_joiner = "\u2060";

// CommonMark does not take ** between punctuation and a letter for emphasis, which is just where
// Chinese has it. An invisible letter on the inner side of each such pair makes it one.
std::string with_bold_freed(std::string text) {
  const auto is_wide = [&](std::size_t at) {
    return at < text.size() && static_cast<unsigned char>(text[at]) >= 0x80;
  };
  for (std::size_t open = 0; (open = text.find("**", open)) != std::string::npos;) {
    const std::size_t close = text.find("**", open + 2);
    if (close == std::string::npos) break;
    const bool same_paragraph = text.find("\n\n", open) > close;
    if (same_paragraph && is_wide(close - 1)) text.insert(close, word_joiner);
    if (same_paragraph && is_wide(open + 2)) text.insert(open + 2, word_joiner);
    open = same_paragraph ? text.find("**", open + 2) + 2 : close;
  }
  return text;
}

// CommonMark allows a space in an image's address only between < and >.
std::string with_image_names_quoted(std::string text) {
  std::size_t counted = 0;
  std::ptrdiff_t backticks = 0;
  for (std::size_t mark = 0; (mark = text.find("![", mark)) != std::string::npos; ++mark) {
    backticks += std::ranges::count(std::string_view(text).substr(counted, mark - counted), '`');
    counted = mark;
    constexpr std::size_t longest = 1024;
    std::string line = lower_case(std::string_view(text).substr(mark, longest));
    line = line.substr(0, line.find('\n'));
    const std::size_t open = line.find("](");
    const std::size_t dot =
        std::min({line.find(".png)", open), line.find(".jpg)", open), line.find(".jpeg)", open)});
    if (backticks % 2 != 0 || dot == std::string::npos) continue;
    const std::string_view name = std::string_view(line).substr(open + 2, dot - open - 2);
    if (name.find(' ') == std::string::npos || name.find_first_of("<\"]") != std::string::npos)
      continue;
    text.insert(mark + line.find(')', dot), ">");
    text.insert(mark + open + 2, "<");
  }
  return text;
}

std::string without_joiners(std::string_view text) {
  std::string plain(text);
  for (std::size_t at = 0; (at = plain.find(word_joiner, at)) != std::string::npos;)
    plain.erase(at, word_joiner.size());
  return plain;
}

// Receives md4c's calls. Those come through C, so a mistake is kept and thrown afterwards.
class Builder {
 public:
  explicit Builder(Lines lines)
      : lines_(lines), source_(with_bold_freed(with_image_names_quoted(joined(lines)))) {}

  Prose build() {
    const MD_PARSER parser{
        .flags = MD_FLAG_NOHTML | MD_FLAG_NOINDENTEDCODEBLOCKS | MD_FLAG_TABLES,
        .enter_block = [](auto type, void* detail,
                          void* self) { return of(self).enter_block(type, detail); },
        .leave_block = [](auto type, void*, void* self) { return of(self).leave_block(type); },
        .enter_span = [](auto type, void* detail,
                         void* self) { return of(self).set_style(type, detail, true); },
        .leave_span = [](auto type, void* detail,
                         void* self) { return of(self).set_style(type, detail, false); },
        .text = [](auto type, const char* text, MD_SIZE size,
                   void* self) { return of(self).add_text(type, {text, size}); },
    };
    md_parse(source_.data(), static_cast<MD_SIZE>(source_.size()), &parser, this);
    if (!mistake_.empty()) throw Mistake(line(), mistake_);
    for (const Block& block : prose_) {
      if (is_flow_chart(block)) flow_boxes(block);
    }
    return std::move(prose_);
  }

 private:
  static Builder& of(void* self) { return *static_cast<Builder*>(self); }

  // The line of the latest text.
  [[nodiscard]] int line() const { return lines_[line_index_].number; }

  void note_position(const char* text) {
    const char* const counted = source_.data() + counted_;
    if (std::less()(text, counted) || !std::less()(text, source_.data() + source_.size())) return;
    line_index_ += static_cast<std::size_t>(std::count(counted, text, '\n'));
    counted_ = static_cast<std::size_t>(text - source_.data());
  }

  Block& open(Block::Kind kind) {
    open_ = true;
    return prose_.emplace_back(Block{.kind = kind,
                                     .depth = static_cast<int>(numbers_.size()),
                                     .marker = std::exchange(marker_, {}),
                                     .aside = asides_ > 0});
  }

  void open_code(const MD_BLOCK_CODE_DETAIL& detail) {
    note_position(detail.info.text);
    Block& block = open(Block::Kind::code);
    block.language = lower_case(text_of(detail.lang));
    block.file = trimmed(text_of(detail.info).substr(block.language.size()));
    block.line = line();
  }

  int enter_block(MD_BLOCKTYPE type, const void* detail) {
    open_ = false;
    switch (type) {
      case MD_BLOCK_QUOTE: ++asides_; break;
      case MD_BLOCK_UL: numbers_.emplace_back(); break;
      case MD_BLOCK_OL:
        numbers_.emplace_back(static_cast<const MD_BLOCK_OL_DETAIL*>(detail)->start);
        break;
      case MD_BLOCK_LI:
        marker_ = numbers_.back() ? fmt::format("{}.", (*numbers_.back())++) : "•";
        break;
      case MD_BLOCK_TABLE: in_table_ = true; break;
      case MD_BLOCK_THEAD: in_heading_ = true; break;
      case MD_BLOCK_TBODY: in_heading_ = false; break;
      case MD_BLOCK_TR: open(Block::Kind::table_row).begins_table = in_heading_; break;
      case MD_BLOCK_TH:
      case MD_BLOCK_TD:
        open_ = true;
        prose_.back().cells.push_back(prose_.back().spans.size());
        break;
      case MD_BLOCK_H: open(Block::Kind::heading); break;
      case MD_BLOCK_CODE: open_code(*static_cast<const MD_BLOCK_CODE_DETAIL*>(detail)); break;
      default: break;
    }
    return 0;
  }

  int leave_block(MD_BLOCKTYPE type) {
    open_ = false;
    if (type == MD_BLOCK_TABLE) {
      in_table_ = false;
      place_images();
    }
    if (type == MD_BLOCK_QUOTE) --asides_;
    if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) numbers_.pop_back();
    return 0;
  }

  int begin_link(std::string_view address) {
    using enum ProseLink::Kind;
    static const std::map<std::string, ProseLink::Kind> kinds = {
        {"glossary", glossary}, {"index", index}, {"misconception", misconception},
        {"lesson", lesson},     {"http", web},    {"https", web}};
    const std::size_t colon = address.find(':');
    const auto kind = kinds.find(lower_case(address.substr(0, colon)));
    if (colon == std::string_view::npos || kind == kinds.end()) {
      mistake_ = fmt::format(
          "the link to \"{}\" must begin with glossary:, index:, misconception:, lesson: or https:",
          address);
      return 1;
    }
    style_.link = {kind->second, std::string(address.substr(kind->second == web ? 0 : colon + 1))};
    return 0;
  }

  void end_link() {
    if (open_ && style_.link->target.empty()) {
      std::string text;
      for (const Span& span : prose_.back().spans)
        text += span.link == style_.link ? span.text : "";
      for (Span& span : prose_.back().spans) {
        if (span.link == style_.link) span.link->target = text;
      }
    }
    style_.link.reset();
  }

  void begin_image(const MD_ATTRIBUTE& source) {
    if (image_depth_++ > 0) return;
    // An address that is defined elsewhere would move the position past the text in between.
    const std::size_t mark = source_.find("![", counted_);
    if (mark != std::string::npos) note_position(source_.data() + mark + 1);
    images_.push_back({.spans = {{}}, .image = {{std::string(text_of(source)), line()}}});
  }

  void end_image() {
    if (--image_depth_ > 0) return;
    std::string& description = images_.back().spans.front().text;
    if (description.empty()) description = images_.back().image->address;
    if (in_table_) {
      add_text(MD_TEXT_NORMAL, description);
    } else {
      place_images();
    }
  }

  // Those of a table come after it.
  void place_images() {
    for (Block& image : std::exchange(images_, {})) {
      Block& block = open(Block::Kind::paragraph);
      block.spans = std::move(image.spans);
      block.image = std::move(image.image);
      open_ = false;
    }
  }

  int set_style(MD_SPANTYPE type, const void* detail, bool on) {
    if (type == MD_SPAN_EM) style_.emphasis = on;
    if (type == MD_SPAN_STRONG) style_.strong = on;
    if (type == MD_SPAN_CODE) style_.code = on;
    if (type == MD_SPAN_IMG && on) begin_image(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src);
    if (type == MD_SPAN_IMG && !on) end_image();
    if (type != MD_SPAN_A) return 0;
    if (on) return begin_link(text_of(static_cast<const MD_SPAN_A_DETAIL*>(detail)->href));
    if (style_.link) end_link();
    return 0;
  }

  int add_text(MD_TEXTTYPE type, std::string_view text) {
    note_position(std::to_address(text.begin()));
    if (image_depth_ > 0) {
      images_.back().spans.front().text += type == MD_TEXT_SOFTBR ? " " : without_joiners(text);
      return 0;
    }
    if (!open_ && !prose_.empty() && prose_.back().image) {
      text.remove_prefix(std::min(text.find_first_not_of(" \n"), text.size()));
      if (text.empty()) return 0;
    }
    std::vector<Span>& spans = (open_ ? prose_.back() : open(Block::Kind::paragraph)).spans;
    if (type == MD_TEXT_SOFTBR) {
      if (spans.empty() || ends_in_chinese(spans.back().text)) return 0;
      text = " ";
    }
    style_.text = spans.empty() ? "" : spans.back().text;
    style_.link_line = spans.empty() ? 0 : spans.back().link_line;
    const std::vector<std::size_t>& cells = prose_.back().cells;
    const bool begins_cell = !cells.empty() && cells.back() == spans.size();
    if (spans.empty() || begins_cell || spans.back() != style_ || type == MD_TEXT_BR ||
        style_.text == "\n") {
      style_.text.clear();
      style_.link_line = style_.link ? line() : 0;
      spans.push_back(style_);
    }
    spans.back().text += without_joiners(text);
    if (spans.back().text.empty()) spans.pop_back();
    return 0;
  }

  Lines lines_;
  std::string source_;
  std::size_t counted_ = 0;
  std::size_t line_index_ = 0;
  Prose prose_;
  bool open_ = false;
  bool in_heading_ = false;  // of a table
  bool in_table_ = false;
  int image_depth_ = 0;        // a description may itself hold an image
  std::vector<Block> images_;  // that have no place yet
  Span style_;
  std::vector<std::optional<unsigned>> numbers_;  // for each open list, its next item's
  std::string marker_;
  int asides_ = 0;
  std::string mistake_;
};

}  // namespace

std::string Block::text() const {
  std::string whole;
  for (const Span& span : spans) whole += span.text;
  return whole;
}

Prose parse_prose(Lines lines) {
  return lines.empty() ? Prose() : Builder(lines).build();
}

std::string plain_text(const Prose& prose) {
  std::string whole;
  for (const Block& block : prose) whole += (whole.empty() ? "" : "\n") + block.text();
  return whole;
}

}  // namespace loopscope
