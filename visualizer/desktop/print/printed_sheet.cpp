#include "desktop/print/printed_sheet.h"

#include <fmt/format.h>

#include "course/text/parts.h"
#include "desktop/print/html.h"
#include "desktop/print/prose_html.h"
#include "desktop/print/step_html.h"
#include "ui/panels/slot.h"
#include "ui/screens/practice/problem_pictures.h"

namespace loopscope {
namespace {

// A lesson's Markdown has no indented code, which is how a key gives its commands.
std::string sheet_part_html(Lines lines) {
  const auto [first, commands] =
      cut(lines, [](std::string_view line) { return line.starts_with("    "); });
  std::string html = prose_html(parse_prose(first));
  for (const auto& [command, after] : commands) {
    const Block code{.kind = Block::Kind::code,
                     .spans = {{.text = std::string(trimmed(command.text))}}};
    html += prose_html({code}) + prose_html(parse_prose(after));
  }
  return html;
}

// The first line is the title, and each problem has a heading. `finish` is given a problem's
// index and HTML, and returns what comes below its heading.
std::string sheet_document(
    const std::string& markdown,
    const std::function<std::string(std::size_t, const std::string&)>& finish) {
  const std::vector<Line> lines = split_lines(markdown);
  const auto [front, problems] =
      cut(lines, [](std::string_view line) { return line.starts_with("## "); });
  const std::string title = plain_text(parse_prose(front.first(1)));
  std::string html =
      fmt::format("<h1>{}</h1>\n{}", escaped(title), sheet_part_html(front.subspan(1)));
  for (std::size_t index = 0; index < problems.size(); ++index) {
    html += fmt::format("<section class=\"whole\"><h2>{}</h2>\n{}</section>\n",
                        escaped(problems[index].head.text.substr(3)),
                        finish(index, sheet_part_html(problems[index].body)));
  }
  return html_document(title, html);
}

}  // namespace

std::string printed_sheet(const std::string& markdown) {
  return sheet_document(markdown, [](std::size_t, const std::string& html) {
    return html + R"(<div style="height:10mm"></div>)";
  });
}

std::string printed_key(const std::string& markdown, const std::vector<Problem>& problems,
                        const std::vector<Trace>& traces, const std::vector<Solution>& solutions) {
  Surface surface(PixelSize{640, 360}, false);
  return sheet_document(markdown, [&](std::size_t index, const std::string& html) {
    const Problem& problem = problems.at(index);
    Replay replay(traces[index]);
    replay.seek(solutions[index].deciding_step);
    Page page{.panels = panels_for(problem), .line = static_cast<int>(index)};
    page.focus = page.panels.front();
    if (problem.events.size() == 1) page.select = problem.events.front();
    Figure figure(replay, page, replay.step());
    const std::string image = figure_image_html(surface, figure, replay);
    const std::string ending = "<div class=\"step\">" + sentence_html(replay) + "</div>";
    if (figure.size.x > narrow_picture) return html + "<figure>" + image + "</figure>" + ending;
    return "<figure class=\"beside\">" + image + "</figure>" + html + ending;
  });
}

}  // namespace loopscope
