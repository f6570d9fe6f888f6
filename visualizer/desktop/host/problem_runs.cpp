#include "desktop/host/problem_runs.h"

#include "runner/run.h"
#include "runner/system/scratch_folder.h"

namespace loopscope {
namespace {

// The user's choice of back end would change the step numbers, and the answers about EV_ET.
constexpr const char* default_back_end = R"(#include <stdlib.h>
__attribute__((constructor)) static void use_default_back_end(void) {
  unsetenv("EVENT_NOEPOLL");
  unsetenv("EVENT_NOPOLL");
  unsetenv("EVENT_NOSELECT");
  unsetenv("EVENT_SHOW_METHOD");
  unsetenv("EVENT_PRECISE_TIMER");
  unsetenv("EVENT_EPOLL_USE_CHANGELIST");
  unsetenv("EVENT_USE_REINSERT_TIMEOUT");
}
)";

}  // namespace

Trace record_problem(const Problem& problem) {
  const ScratchFolder folder;
  return record_run({.program = {folder.write("problem.c", problem.program)},
                     .compiler_flags = {"-include", folder.write("names.h", naming_header(problem)),
                                        "-include", folder.write("back_end.h", default_back_end)},
                     .engine = problem.style.engine,
                     .clock = Clock::virtual_time},
                    Streams::captured);
}

}  // namespace loopscope
