// `loopscope serve`: the whole program, shown in a browser.
#pragma once

#include "desktop/files/arguments.h"

namespace loopscope {

struct ServeArguments {
  std::string host = "127.0.0.1";
  int port = 8517;
  std::string origin;
};

// `program` may also be a lesson, a folder of lessons, a trace or nothing. Returns when loopscope
// is interrupted, and throws Error for bad input.
void serve(const ProgramArguments& program, const ServeArguments& arguments);

}  // namespace loopscope
