#pragma once

#include <string>
#include <vector>

namespace loopscope {

// How every table of `grade` begins. Without the byte order mark, Excel does not take it for UTF-8.
inline constexpr std::string_view grades_header =
    "\ufefffile,result,checks_met,checks,step,expected,found,trace";

// One line of CSV, whose cells are valid UTF-8 and which no spreadsheet takes for formulas.
std::string csv_row(const std::vector<std::string>& cells);

}  // namespace loopscope
