#pragma once

namespace loopscope {

// From now on, a control character that is printed to `stdout` or `stderr` is spelt out, as in
// \u001b, so that no name or text can give a terminal orders. Tabs and newlines pass. JSON keeps
// its meaning. A recorded program's own output goes straight to the descriptors, and is not
// touched.
void escape_printed_controls();

}  // namespace loopscope
