// The start and end of the program.
#include "probe/attach.h"

#include <sys/mman.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>
#include <utility>

#include "probe/awaited.h"
#include "probe/clock.h"
#include "probe/frames.h"
#include "probe/output.h"
#include "probe/recorder.h"
#include "probe/sleepers.h"
#include "probe/succession.h"
#include "probe/system.h"
#include "probe/turns.h"

namespace loopscope::probe {
namespace {

// The environment is read and changed in place, since a shell has a getenv and a setenv of its own.
char** find_setting(std::string_view prefix, std::string_view name) {
  const auto is_it = [&](std::string_view setting) {
    if (!setting.starts_with(prefix)) return false;
    setting.remove_prefix(prefix.size());
    return setting.starts_with(name) && setting.size() > name.size() && setting[name.size()] == '=';
  };
  for (char** setting = environ; setting && *setting; ++setting) {
    if (is_it(*setting)) return setting;
  }
  return nullptr;
}

void remove_setting(char** setting) {
  for (; setting && *setting; ++setting) setting[0] = setting[1];
}

// Neither the program nor its children must see what the runner added.
void restore_environment() {
  remove_setting(find_setting("", channel_variable));
  for (const char* name : borrowed_variables) {
    char** const ours = find_setting("", name);
    char** const former = find_setting(former_prefix, name);
    if (ours && former) *ours = *former + std::string_view(former_prefix).size();
    remove_setting(former ? former : ours);
  }
}

std::optional<int> channel_descriptor() {
  char** const setting = find_setting("", channel_variable);
  if (!setting) return std::nullopt;
  const std::string_view text = *setting;
  int number = -1;
  std::from_chars(text.data() + text.find('=') + 1, text.data() + text.size(), number);
  return number;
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
  const std::optional<int> descriptor =
      std::exchange(tried, true) ? std::nullopt : channel_descriptor();
  if (!descriptor) return;
  const ErrnoKept kept;
  restore_environment();
  void* memory = mmap(nullptr, sizeof(Channel), PROT_READ | PROT_WRITE, MAP_SHARED, *descriptor, 0);
  syscall(SYS_close, *descriptor);
  if (memory == MAP_FAILED) return;

  settings = static_cast<Channel*>(memory)->settings;
  set_clocks_going();
  self.id = 0;
  adopt_main_thread();
  note_own_names();
  channel = runners_channel = static_cast<Channel*>(memory);
  channel->family.followed = getpid();
  channel->family.supervisor = getppid();
  publish_clock();
  buffer_output_by_line();
  watch_for_crashes();
  catch_nudges();
  pthread_atfork(before_fork, nullptr, after_fork_in_child);
  describe_modules();
  pause_and_act();
}

}  // namespace loopscope::probe
