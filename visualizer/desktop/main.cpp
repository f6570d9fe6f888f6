#include <csignal>
#include <cstdio>
#include <exception>

#include "desktop/command_line.h"
#include "desktop/terminal.h"

int main(int count, char** words) {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file over its size limit is a failed write
  try {
    loopscope::escape_printed_controls();
    const int status = loopscope::run_command_line(count, words);
    if (std::fflush(stdout) == 0) return status;
    std::perror("loopscope: cannot write the result");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "loopscope: %s\n", error.what());
  }
  return 1;
}
