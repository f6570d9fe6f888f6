#include "course/check/quotes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace loopscope {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> text_named(const std::string& name, const std::vector<fs::path>& folders,
                                      const Trace& trace) {
  for (const fs::path& folder : folders) {
    if (fs::is_regular_file(folder / name)) return read_text(folder / name);
  }
  const auto file = std::ranges::find(trace.files, name, &SourceFile::name);
  return file == trace.files.end() ? std::nullopt : std::optional(file->text);
}

std::vector<Line> bare_lines(std::string_view text) {
  std::vector<Line> lines = split_lines(text);
  for (Line& line : lines) line.text = trimmed(line.text);
  std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
  return lines;
}

// The first line of the quote that cannot be made to fit the source.
std::optional<Line> first_misfit(Lines quote, Lines source) {
  for (std::size_t begin = 0, length = 1; begin + length <= quote.size();) {
    const Line& last = quote[begin + length - 1];
    const bool gap = last.text == "..." || last.text == "…";
    const auto fit = std::ranges::search(source, quote.subspan(begin, length - (gap ? 1 : 0)), {},
                                         &Line::text, &Line::text);
    if (gap) {
      source = {fit.end(), source.end()};
      begin += std::exchange(length, 1);
    } else if (fit.empty()) {
      return last;
    } else {
      ++length;
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Mistake> misquote(const Block& block, const std::vector<fs::path>& folders,
                                const Trace& trace) {
  if (block.kind != Block::Kind::code || same_ignoring_case(block.file, "sketch")) return {};
  if (block.file.empty()) {
    if (block.language != "c" && block.language != "cpp" && block.language != "c++") return {};
    return Mistake(
        block.line,
        "name the file that this code is from, as in ```c program.c, or write ```c sketch.");
  }
  const std::optional<std::string> source = text_named(block.file, folders, trace);
  if (!source) {
    return Mistake(block.line,
                   fmt::format("there is no file \"{}\". Name one in the lesson's folder, "
                               "or one such as reactor/classic/loop.cpp.",
                               block.file));
  }
  const std::string quote = block.text();
  const std::optional<Line> misfit = first_misfit(bare_lines(quote), bare_lines(*source));
  if (!misfit) return {};
  return Mistake(block.line + misfit->number,
                 fmt::format("{} does not have \"{}\" here. Copy the code again, and mark what you "
                             "leave out with a line of ...",
                             block.file, misfit->text));
}

}  // namespace loopscope
