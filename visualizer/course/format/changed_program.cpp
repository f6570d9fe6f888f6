#include "course/format/changed_program.h"

#include <fmt/format.h>

namespace loopscope {

void read_change(Page& page, const Lesson& lesson) {
  page.change = source_change_in(page.prose);
  if (!page.change) return;
  if (page.kind != Page::Kind::change)
    throw Mistake(page.change->line, "a change belongs on a page with \"kind: change\".");
  changed_file(lesson, *page.change);
  if (page.prediction && page.prediction->kind != Prediction::Kind::pick &&
      page.prediction->kind != Prediction::Kind::order) {
    throw Mistake(page.prediction->line,
                  R"(the changed program is not on show yet, so use "kind: pick" or "order".)");
  }
}

std::size_t changed_file(const Lesson& lesson, const SourceChange& change) {
  const std::vector<std::filesystem::path>& files = lesson.run.program;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (files[file].lexically_normal() == (lesson.folder / change.file).lexically_normal())
      return file;
  }
  throw Mistake(change.line,
                fmt::format("\"{}\" is not a file of this lesson's program.", change.file));
}

std::string changed_text(const Lesson& lesson, std::size_t file, std::size_t pages) {
  std::string text = read_text(lesson.run.program[file]);
  for (const Page& page : std::span(lesson.pages).first(pages)) {
    if (page.change && changed_file(lesson, *page.change) == file)
      text = page.change->applied_to(text).text;
  }
  return text;
}

}  // namespace loopscope
