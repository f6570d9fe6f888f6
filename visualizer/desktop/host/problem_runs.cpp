#include "desktop/host/problem_runs.h"

#include "runner/run.h"
#include "runner/system/scratch_folder.h"

namespace loopscope {

Trace record_problem(const Problem& problem) {
  const ScratchFolder folder;
  return record_run(
      {.program = {folder.write("problem.c", problem.program)},
       .compiler_flags = {"-include", folder.write("names.h", naming_header(problem))},
       .engine = problem.style.engine,
       .clock = Clock::virtual_time},
      Streams::captured);
}

}  // namespace loopscope
