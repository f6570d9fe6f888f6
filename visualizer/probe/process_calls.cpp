// fork, kill and the exec family. The program that an exec starts runs without the probe.
#include <alloca.h>

#include <csignal>
#include <cstdarg>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/succession.h"
#include "probe/survey.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

int replace_program(auto call) {
  if (!is_followed()) return call();
  runners_channel->family.replaced = true;
  const int failure = call();
  runners_channel->family.replaced = false;
  return failure;
}

// Gives `call` the arguments up to their null pointer, as an array. `rest` is left just after that.
int with_array(const char* first, va_list& rest, auto call) {
  va_list counted;
  va_copy(counted, rest);
  std::size_t count = 1;
  for (const char* word = first; word; word = va_arg(counted, const char*)) ++count;
  va_end(counted);
  auto** words = static_cast<char**>(alloca(count * sizeof(char*)));
  words[0] = const_cast<char*>(first);
  for (std::size_t i = 1; i < count; ++i) words[i] = va_arg(rest, char*);
  return replace_program([&] { return call(words); });
}

// A user stops a program with these. Only the sender tells that from a program that kills itself.
void note_raised(int signal, const void* caller) {
  const bool is_stop = signal == SIGHUP || signal == SIGINT || signal == SIGQUIT ||
                       signal == SIGKILL || signal == SIGTERM;
  if (!is_stop || !channel || !is_in_executable(number_of(caller)) || !is_followed()) return;
  const ErrnoKept kept;
  observe(Observed::raised, -1, static_cast<std::uint32_t>(signal), {0, 0}, frame_of_call(caller));
}

}  // namespace

REPLACES int raise(int signal) noexcept {
  note_raised(signal, CALLER);
  return NEXT(raise)(signal);
}

REPLACES int kill(pid_t process, int signal) noexcept {
  if (process == 0 || process == getpid()) note_raised(signal, CALLER);
  return NEXT(kill)(process, signal);
}

REPLACES pid_t fork() noexcept {
  const pid_t child = NEXT(fork)();
  if (child > 0) take_step(Step::forked, frame_of_call(CALLER));
  return child;
}

REPLACES int execve(const char* path, char* const* words, char* const* variables) noexcept {
  return replace_program([&] { return NEXT(execve)(path, words, variables); });
}

REPLACES int execv(const char* path, char* const* words) noexcept {
  return replace_program([&] { return NEXT(execv)(path, words); });
}

REPLACES int execvp(const char* name, char* const* words) noexcept {
  return replace_program([&] { return NEXT(execvp)(name, words); });
}

REPLACES int execvpe(const char* name, char* const* words, char* const* variables) noexcept {
  return replace_program([&] { return NEXT(execvpe)(name, words, variables); });
}

REPLACES int fexecve(int file, char* const* words, char* const* variables) noexcept {
  return replace_program([&] { return NEXT(fexecve)(file, words, variables); });
}

REPLACES int execveat(int folder, const char* path, char* const* words, char* const* variables,
                      int flags) noexcept {
  return replace_program([&] { return NEXT(execveat)(folder, path, words, variables, flags); });
}

REPLACES int execl(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int failure =
      with_array(first, rest, [&](char** words) { return NEXT(execv)(path, words); });
  va_end(rest);
  return failure;
}

REPLACES int execlp(const char* name, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int failure =
      with_array(first, rest, [&](char** words) { return NEXT(execvp)(name, words); });
  va_end(rest);
  return failure;
}

REPLACES int execle(const char* path, const char* first, ...) noexcept {
  va_list rest;
  va_start(rest, first);
  const int failure = with_array(
      first, rest, [&](char** words) { return NEXT(execve)(path, words, va_arg(rest, char**)); });
  va_end(rest);
  return failure;
}

}  // namespace loopscope::probe
