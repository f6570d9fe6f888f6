#include "desktop/print/prose_html.h"

#include <fmt/format.h>

#include "course/text/flow_chart.h"
#include "course/text/image_file.h"
#include "desktop/print/html.h"

namespace loopscope {
namespace {

std::string span_html(const Span& span, const EventColours& colours) {
  if (span.text == "\n") return "<br>";
  std::string html = escaped(span.text);
  if (span.code && !span.link && colours.contains(span.text)) {
    html = fmt::format(R"(<code class="event" style="background:{}">{}</code>)",
                       css_colour(colours.at(span.text)), html);
  } else if (span.code) {
    html = "<code>" + html + "</code>";
  }
  if (span.emphasis) html = "<em>" + html + "</em>";
  if (span.strong) html = "<strong>" + html + "</strong>";
  // The other kinds lead somewhere only in the window.
  if (!span.link || span.link->kind != ProseLink::Kind::web) return html;
  return fmt::format(R"(<a href="{}">{}</a>)", escaped(span.link->target), html);
}

std::string spans_html(std::span<const Span> spans, const EventColours& colours) {
  std::string html;
  for (const Span& span : spans) html += span_html(span, colours);
  return html;
}

std::string row_html(const Block& row, const EventColours& colours) {
  std::string html = "<tr>";
  for (std::size_t cell = 0; cell < row.cells.size(); ++cell) {
    const std::size_t end = cell + 1 < row.cells.size() ? row.cells[cell + 1] : row.spans.size();
    const auto spans = std::span(row.spans).subspan(row.cells[cell], end - row.cells[cell]);
    html +=
        fmt::format("<{0}>{1}</{0}>", row.begins_table ? "th" : "td", spans_html(spans, colours));
  }
  return html + "</tr>\n";
}

// `blocks` begin with the table's heading.
std::string table_html(std::span<const Block> blocks, const EventColours& colours) {
  std::string html = "<table><thead>" + row_html(blocks.front(), colours) + "</thead>";
  for (const Block& row : blocks.subspan(1)) {
    if (row.kind != Block::Kind::table_row || row.begins_table) break;
    html += row_html(row, colours);
  }
  return html + "</table>";
}

std::string code_html(const Block& block) {
  std::string html = R"(<div class="code">)";
  if (!block.file.empty() && !same_ignoring_case(block.file, "sketch"))
    html += fmt::format(R"(<div class="file">{}</div>)", escaped(block.file));
  html += "<pre>";
  const bool is_diff = block.language == "diff";
  for (const CodeLine& line : code_lines(block.text())) {
    const char* const mark = is_diff && line.text.starts_with('+')   ? R"( class="added")"
                             : is_diff && line.text.starts_with('-') ? R"( class="removed")"
                                                                     : "";
    const bool is_c = is_diff || block.language.starts_with('c');
    html += fmt::format("<div{}>{}</div>", mark, is_c ? coloured_html(line) : escaped(line.text));
  }
  return html + "</pre></div>";
}

std::string flow_html(const Block& block) {
  std::string html;
  for (const FlowBox& box : flow_boxes(block)) {
    html += fmt::format("{}<div><strong>{}</strong> {}</div>", html.empty() ? "" : "<p>↓</p>",
                        escaped(box.heading), escaped(box.note));
  }
  return R"(<div class="flow">)" + html + "</div>";
}

std::string lesson_image_html(const Block& block) {
  try {
    const ImageFile image = read_image(block.image->file);
    return fmt::format(R"(<figure class="image">{}</figure>)",
                       image_html(image.media_type, image.bytes, block.text()));
  } catch (const Error&) {
    return fmt::format(R"(<div class="box note"><p>Image: {}</p></div>)", escaped(block.text()));
  }
}

std::string block_html(std::span<const Block> blocks, const EventColours& colours) {
  const Block& block = blocks.front();
  if (block.image) return lesson_image_html(block);
  if (is_flow_chart(block)) return flow_html(block);
  if (block.kind == Block::Kind::code) return code_html(block);
  if (block.begins_table) return table_html(blocks, colours);
  return fmt::format("<{0}>{1}</{0}>", block.kind == Block::Kind::heading ? "h3" : "p",
                     spans_html(block.spans, colours));
}

}  // namespace

std::string prose_html(const Prose& prose, const EventColours& colours) {
  std::string whole;
  for (std::size_t index = 0; index < prose.size(); ++index) {
    const Block& block = prose[index];
    if (block.kind == Block::Kind::table_row && !block.begins_table) continue;
    std::string html = block_html(std::span(prose).subspan(index), colours);
    if (block.depth > 0) {
      html = fmt::format(
          R"(<div class="item" style="margin-left:{}mm"><span class="marker">{}</span>{}</div>)",
          6 * block.depth, escaped(block.marker), html);
    }
    whole += block.aside ? fmt::format("<div class=\"aside\">{}</div>\n", html) : html + '\n';
  }
  return whole;
}

}  // namespace loopscope
