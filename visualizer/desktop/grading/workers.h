#pragma once

#include <functional>
#include <string>

namespace loopscope {

// Does the jobs numbered from 0, as many at once as there are cores. Each has a process of its own,
// so that no run holds another's descriptors. `take` gets each result as it comes, in this process.
// If a job throws, no more are begun, and its message is thrown here as an Error.
void run_jobs(std::size_t count, const std::function<std::string(std::size_t)>& job,
              const std::function<void(std::size_t, const std::string&)>& take);

}  // namespace loopscope
