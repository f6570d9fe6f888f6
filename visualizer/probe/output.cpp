#include "probe/output.h"

#include <stdio_ext.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <cstdarg>
#include <cstdio>
#include <utility>

#include "probe/frames.h"
#include "probe/recorder.h"
#include "probe/system.h"
#include "probe/traffic.h"

// What a fortified program calls.
extern "C" int __vfprintf_chk(FILE* stream, int flag, const char* format, va_list arguments);
extern "C" int __vdprintf_chk(int descriptor, int flag, const char* format, va_list arguments);

// libc's list of open streams.
extern "C" {
extern FILE* _IO_list_all;
void _IO_list_lock();
void _IO_list_unlock();
}

namespace loopscope::probe {
namespace {

constinit std::atomic<bool> past_limit{false};

constinit thread_local bool printing = false;
constinit thread_local FrameId unflushed_frame = 0;

// Which of the two pipes a descriptor is, or -1. The program may have redirected it.
int pipe_behind(int descriptor) {
  struct stat status{};
  if (!channel || descriptor < STDOUT_FILENO || descriptor > STDERR_FILENO) return -1;
  if (fstat(descriptor, &status) != 0 || !S_ISFIFO(status.st_mode)) return -1;
  for (const int pipe : {0, 1}) {
    if (channel->output[pipe].inode == status.st_ino) return pipe;
  }
  return -1;
}

// Those that the runner has read, and those still in the pipe.
std::uint64_t bytes_written(int descriptor, const OutputPipe& pipe) {
  for (;; syscall(SYS_sched_yield)) {
    const std::uint32_t reads = pipe.reads;
    int unread = 0;
    syscall(SYS_ioctl, descriptor, FIONREAD, &unread);
    const std::uint64_t total = pipe.bytes_read + static_cast<std::uint64_t>(unread);
    if (reads % 2 == 0 && reads == pipe.reads) return total;
  }
}

void claim_output(int descriptor, auto find_frame) {
  if (past_limit) return;
  const int pipe = pipe_behind(descriptor);
  if (pipe < 0) return;
  const std::uint64_t end = bytes_written(descriptor, channel->output[pipe]);
  std::uint64_t claimed = channel->output[pipe].bytes_claimed;
  do {
    if (claimed >= end) return;
  } while (!channel->output[pipe].bytes_claimed.compare_exchange_weak(claimed, end));

  const bool was_printing = std::exchange(printing, true);
  const bool too_much =
      channel->output[0].bytes_claimed + channel->output[1].bytes_claimed > output_limit;
  take_step(Step::output, find_frame(),
            {.value = static_cast<std::int64_t>(end), .index = STDOUT_FILENO + pipe});
  if (too_much && !past_limit.exchange(true)) {
    take_step(Step::output_limit, find_frame(), {.value = output_limit});
  }
  printing = was_printing;
}

// Runs one of stdio's functions. Part of a line waits for the rest, or for the next step.
auto print(FILE* stream, const void* caller, auto call) {
  note_written(stream->_fileno);
  if (!channel || (stream != stdout && stream != stderr)) return call();
  if (stream != stdout && self.unflushed) settle_output();
  if (!self.unflushed) before_write(stream->_fileno);
  const auto result = [&] {
    const OnLeaving leaving([was = std::exchange(printing, true)] { printing = was; });
    return call();
  }();

  const ErrnoKept kept;
  if (stream == stdout && __fpending(stream) > 0) {
    if (!self.unflushed) unflushed_frame = frame_of_call(caller);
    self.unflushed = true;
    // A program that chose full buffering still has its lines shown as it prints them.
    if (stream->_mode < 0 && stream->_IO_write_ptr[-1] == '\n' && pipe_behind(stream->_fileno) >= 0)
      settle_output();
    return result;
  }
  if (stream == stdout) self.unflushed = false;
  claim_output(fileno(stream), [caller] { return frame_of_call(caller); });
  return result;
}

// A null stream stands for all of them.
int flush(FILE* stream, const void* caller, auto call) {
  if (stream) return print(stream, caller, call);
  _IO_list_lock();
  for (FILE* each = _IO_list_all; each; each = each->_chain) {
    if (__fpending(each) > 0) note_written(each->_fileno);
  }
  _IO_list_unlock();
  return print(stdout, caller, call);
}

int print_formatted(FILE* stream, const char* format, va_list arguments, const void* caller) {
  return print(stream, caller, [&] { return NEXT(vfprintf)(stream, format, arguments); });
}

int print_checked(FILE* stream, int flag, const char* format, va_list arguments,
                  const void* caller) {
  return print(stream, caller,
               [&] { return NEXT(__vfprintf_chk)(stream, flag, format, arguments); });
}

int printed_to(int descriptor, int result, const void* caller) {
  if (result > 0) note_written(descriptor);
  after_write(descriptor, caller);
  return result;
}

}  // namespace

void buffer_output_by_line() {
  static constinit std::array<char, BUFSIZ> buffer{};
  setvbuf(stdout, buffer.data(), _IOLBF, buffer.size());
}

void before_write(int descriptor) {
  if (printing) return;
  const ErrnoKept kept;
  claim_output(descriptor, [] { return FrameId{0}; });
}

void after_write(int descriptor, const void* caller) {
  const ErrnoKept kept;
  claim_output(descriptor, [caller] { return frame_of_call(caller); });
}

// A signal handler may get here while its thread is inside stdio, and must then leave it alone.
void settle_output() {
  if (!channel || printing || self.publishing) return;
  const ErrnoKept kept;
  channel->output_arrived = false;
  const FrameId frame = self.unflushed ? unflushed_frame : 0;
  // Once stdout leads elsewhere, only the program decides when it is flushed.
  if (std::exchange(self.unflushed, false) && pipe_behind(stdout->_fileno) >= 0 &&
      ftrylockfile(stdout) == 0) {
    const CancellationPutOff put_off;
    NEXT(fflush_unlocked)(stdout);
    funlockfile(stdout);
  }
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    claim_output(descriptor, [frame] { return frame; });
  }
}

bool is_output_pipe(std::uint64_t inode) {
  return channel && (inode == channel->output[0].inode || inode == channel->output[1].inode);
}

#define WITH_ARGUMENTS(call)   \
  va_list arguments;           \
  va_start(arguments, format); \
  const int result = call;     \
  va_end(arguments);           \
  return result

REPLACES int printf(const char* format, ...) {
  WITH_ARGUMENTS(print_formatted(stdout, format, arguments, CALLER));
}

REPLACES int fprintf(FILE* stream, const char* format, ...) {
  WITH_ARGUMENTS(print_formatted(stream, format, arguments, CALLER));
}

REPLACES int __printf_chk(int flag, const char* format, ...) {
  WITH_ARGUMENTS(print_checked(stdout, flag, format, arguments, CALLER));
}

REPLACES int __fprintf_chk(FILE* stream, int flag, const char* format, ...) {
  WITH_ARGUMENTS(print_checked(stream, flag, format, arguments, CALLER));
}

REPLACES int dprintf(int descriptor, const char* format, ...) {
  WITH_ARGUMENTS(printed_to(descriptor, NEXT(vdprintf)(descriptor, format, arguments), CALLER));
}

REPLACES int __dprintf_chk(int descriptor, int flag, const char* format, ...) {
  WITH_ARGUMENTS(
      printed_to(descriptor, NEXT(__vdprintf_chk)(descriptor, flag, format, arguments), CALLER));
}

REPLACES int vdprintf(int descriptor, const char* format, va_list arguments) {
  return printed_to(descriptor, NEXT(vdprintf)(descriptor, format, arguments), CALLER);
}

REPLACES int __vdprintf_chk(int descriptor, int flag, const char* format, va_list arguments) {
  return printed_to(descriptor, NEXT(__vdprintf_chk)(descriptor, flag, format, arguments), CALLER);
}

REPLACES int vprintf(const char* format, va_list arguments) {
  return print_formatted(stdout, format, arguments, CALLER);
}

REPLACES int vfprintf(FILE* stream, const char* format, va_list arguments) {
  return print_formatted(stream, format, arguments, CALLER);
}

REPLACES int __vfprintf_chk(FILE* stream, int flag, const char* format, va_list arguments) {
  return print_checked(stream, flag, format, arguments, CALLER);
}

REPLACES int puts(const char* text) {
  return print(stdout, CALLER, [&] { return NEXT(puts)(text); });
}

REPLACES int fputs(const char* text, FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(fputs)(text, stream); });
}

REPLACES int putchar(int letter) {
  return print(stdout, CALLER, [&] { return NEXT(putchar)(letter); });
}

REPLACES int putc(int letter, FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(putc)(letter, stream); });
}

REPLACES int fputc(int letter, FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(fputc)(letter, stream); });
}

REPLACES std::size_t fwrite(const void* data, std::size_t size, std::size_t count, FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(fwrite)(data, size, count, stream); });
}

REPLACES int __vprintf_chk(int flag, const char* format, va_list arguments) {
  return print_checked(stdout, flag, format, arguments, CALLER);
}

REPLACES int fputs_unlocked(const char* text, FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(fputs_unlocked)(text, stream); });
}

REPLACES int putchar_unlocked(int letter) {
  return print(stdout, CALLER, [&] { return NEXT(putchar_unlocked)(letter); });
}

REPLACES int putc_unlocked(int letter, FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(putc_unlocked)(letter, stream); });
}

REPLACES int fputc_unlocked(int letter, FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(fputc_unlocked)(letter, stream); });
}

// What an optimised putc_unlocked calls, when the buffer is full or goes by lines.
REPLACES int __overflow(FILE* stream, int letter) {
  return print(stream, CALLER, [&] { return NEXT(__overflow)(stream, letter); });
}

REPLACES std::size_t fwrite_unlocked(const void* data, std::size_t size, std::size_t count,
                                     FILE* stream) {
  return print(stream, CALLER, [&] { return NEXT(fwrite_unlocked)(data, size, count, stream); });
}

REPLACES int fflush_unlocked(FILE* stream) {
  return flush(stream, CALLER, [&] { return NEXT(fflush_unlocked)(stream); });
}

REPLACES int fflush(FILE* stream) {
  return flush(stream, CALLER, [&] { return NEXT(fflush)(stream); });
}

REPLACES void perror(const char* text) {
  print(stderr, CALLER, [&] {
    NEXT(perror)(text);
    return 0;
  });
}

}  // namespace loopscope::probe
