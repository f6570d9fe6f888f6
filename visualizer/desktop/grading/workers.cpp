#include "desktop/grading/workers.h"

#include <fmt/format.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <map>

#include "runner/system/descriptor.h"
#include "runner/system/process.h"
#include "runner/system/scratch_folder.h"
#include "trace/error.h"

namespace loopscope {
namespace {

struct Worker {
  std::size_t job = 0;
  Descriptor result;
};

std::size_t usable_cores() {
  cpu_set_t cores{};
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

[[noreturn]] void work(const Worker& worker, const std::function<std::string(std::size_t)>& job) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::string text;
  int status = 0;
  try {
    text = job(worker.job);
  } catch (const std::exception& error) {
    text = error.what();
    status = 1;
  }
  _exit(write(worker.result.get(), text.data(), text.size()) == std::ssize(text) ? status : 2);
}

std::string result_of(const Worker& worker) {
  std::string text(lseek(worker.result.get(), 0, SEEK_END), '\0');
  if (pread(worker.result.get(), text.data(), text.size(), 0) != std::ssize(text))
    fail_to("read a result");
  return text;
}

}  // namespace

void run_jobs(std::size_t count, const std::function<std::string(std::size_t)>& job,
              const std::function<void(std::size_t, const std::string&)>& take) {
  if (count == 0) return;
  // A supervisor removes the jobs' temporary files, however they end.
  const std::filesystem::path folder = make_temporary_folder();
  const Process keeper({.words = {"/bin/true"}, .folder_to_remove = folder});
  std::signal(SIGCHLD, SIG_DFL);
  std::map<pid_t, Worker> working;
  std::optional<std::string> failure;
  for (std::size_t next = 0; !working.empty() || (next < count && !failure);) {
    if (next < count && !failure && working.size() < usable_cores()) {
      Worker worker{next++, Descriptor(memfd_create("result", MFD_CLOEXEC), "make shared memory")};
      std::fflush(stdout);
      const pid_t child = fork();
      if (child < 0) fail_to("start a process");
      if (child == 0) {
        setenv("TMPDIR", folder.c_str(), 1);
        work(worker, job);
      }
      working[child] = std::move(worker);
      continue;
    }
    int status = 0;
    const auto done = working.extract(wait(&status));
    if (!done || failure) continue;
    const std::string text = result_of(done.mapped());
    if (status == 0) {
      take(done.mapped().job, text);
    } else {
      failure = text.empty() ? "one of loopscope's own processes was killed" : text;
    }
  }
  if (failure) throw Error(*failure);
}

}  // namespace loopscope
