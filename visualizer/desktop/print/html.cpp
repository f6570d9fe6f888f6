#include "desktop/print/html.h"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>

#include "desktop/print/style_sheet.h"

namespace loopscope {

std::string escaped(std::string_view text) {
  std::string html;
  for (const char letter : text) {
    switch (letter) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      default: html += letter;
    }
  }
  return html;
}

std::string css_colour(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour & 0xff, colour >> 8 & 0xff, colour >> 16 & 0xff);
}

std::string coloured_html(const CodeLine& line) {
  const Theme& theme = theme_for(false);
  std::string html;
  for (const auto& [text, colour] : coloured_parts(line, theme)) {
    html += colour == theme.text ? escaped(text)
                                 : fmt::format(R"(<span style="color:{}">{}</span>)",
                                               css_colour(colour), escaped(text));
  }
  return html;
}

std::string image_html(std::string_view media_type, std::string_view bytes,
                       std::string_view description, std::string_view style) {
  return fmt::format(
      R"(<img alt="{}" style="{}" src="data:{};base64,{}">)", escaped(description), style,
      media_type,
      YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()));
}

std::string html_document(std::string_view title, std::string_view body) {
  return fmt::format(R"(<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     escaped(title), print_style_sheet, body);
}

}  // namespace loopscope
