// The pieces of a printable page. Each takes plain text and returns HTML.
#pragma once

#include <string>

#include "ui/kit/syntax.h"

namespace loopscope {

// Safe between tags, and in an attribute in double quotes.
std::string escaped(std::string_view text);

std::string css_colour(Colour colour);
std::string coloured_html(const CodeLine& line);

// An <img> that holds the file. `style` is CSS.
std::string image_html(std::string_view media_type, std::string_view bytes,
                       std::string_view description, std::string_view style = {});

// A whole file around `body`, which is HTML. It loads nothing and runs nothing.
std::string html_document(std::string_view title, std::string_view body);

}  // namespace loopscope
