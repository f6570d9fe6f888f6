// The start and end of the program, and its forks.
#include "probe/attach.h"

#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <utility>

#include "probe/child.h"
#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/output.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/timers.h"
#include "probe/turns.h"

namespace loopscope::probe {
namespace {

// The runner put the probe at the front of these lists. The program's own children must not get it.
void drop_first_of(const char* variable) {
  const char* list = std::getenv(variable);
  if (const char* colon = list ? std::strchr(list, ':') : nullptr) {
    setenv(variable, colon + 1, 1);
  } else {
    unsetenv(variable);
  }
}

// A child is not traced, and its time is real.
void leave_in_child() {
  begin_as_child();
  channel = nullptr;
  settings.live = settings.closed_world = false;
  leave_virtual_time();
  forget_other_threads();
  forget_timers();
}

// The signal has its default action again, and is delivered as soon as this returns.
void note_crash(int signal) {
  note(Note::crashed, frame_of_call(nullptr));
  raise(signal);
}

void watch_for_crashes() {
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    action.sa_handler = note_crash;
    action.sa_flags = static_cast<int>(SA_RESETHAND);
    sigaction(signal, &action, nullptr);
  }
}

[[gnu::constructor]] void on_load() {
  attach();
}

[[gnu::destructor]] void on_exit() {
  if (!channel) return;
  settle_output();
  channel->to_runner.ring();
}

}  // namespace

void attach() {
  static constinit bool tried = false;
  if (std::exchange(tried, true) || !std::getenv(channel_variable)) return;
  const ErrnoKept kept;
  unsetenv(channel_variable);
  drop_first_of("LD_PRELOAD");
  drop_first_of("LD_LIBRARY_PATH");
  void* memory =
      mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE, MAP_SHARED, channel_descriptor, 0);
  syscall(SYS_close, channel_descriptor);
  if (memory == MAP_FAILED) return;

  settings = static_cast<Channel*>(memory)->settings;
  set_clocks_going();
  adopt_main_thread();
  channel = static_cast<Channel*>(memory);
  buffer_output_by_line();
  watch_for_crashes();
  pthread_atfork(nullptr, nullptr, leave_in_child);
  describe_modules();
  pause_and_act();
}

REPLACES pid_t fork() noexcept {
  settle_output();
  const pid_t child = NEXT(fork)();
  if (child > 0) take_step(Step::forked, frame_of_call(CALLER));
  return child;
}

}  // namespace loopscope::probe
