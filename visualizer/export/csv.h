#pragma once

#include <string>
#include <vector>

namespace loopscope {

// Without this at its start, Excel does not take a file for UTF-8.
inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// One line of CSV, whose cells are valid UTF-8 and which no spreadsheet takes for formulas.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace loopscope
