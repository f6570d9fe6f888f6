#include "support/log.h"

#include <array>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "trace/trace.h"

namespace loopscope {

void (*log_fn)(int, const char*) = nullptr;
void (*fatal_fn)(int) = nullptr;

namespace {

// Passes a formatted message to log_fn, or prints it.
void event_log(Severity severity, const char* message) {
  constexpr std::array names{"debug", "msg", "warn", "err"};
  const int level = static_cast<int>(severity);
  if (log_fn) {
    log_fn(level, message);
  } else {
    std::fprintf(stderr, "[%s] %s\n", names[level], message);
  }
}

// Formats and logs a message, and preserves errno. The buffer is on
// the stack, since the message may be that memory has run out.
void event_logv(Severity severity, bool with_errno,
                const char* format, va_list arguments) {
  const int error = errno;
  char text[1024];
  std::vsnprintf(text, sizeof text, format, arguments);
  if (with_errno) {
    const std::size_t used = std::strlen(text);
    std::snprintf(text + used, sizeof text - used, ": %s",
                  std::strerror(error));
  }
  event_log(severity, text);
  errno = error;
}

// Ends the process after a fatal error.
[[noreturn]] void event_exit(int status) {
  trace(Step::fatal_error, {}, status);
  if (fatal_fn) {
    fatal_fn(status);
  } else if (status == abort_status) {
    std::abort();
  }
  std::exit(status);
}

}  // namespace

// Logs the "..." arguments. It is a macro, because va_start works
// only in the function that has them.
#define LOG_ARGUMENTS(severity, with_errno)            \
  va_list arguments;                                   \
  va_start(arguments, format);                         \
  event_logv(severity, with_errno, format, arguments); \
  va_end(arguments)

void event_debugx(const char* format, ...) {
  LOG_ARGUMENTS(Severity::debug, false);
}

void event_msgx(const char* format, ...) {
  LOG_ARGUMENTS(Severity::msg, false);
}

void event_warn(const char* format, ...) {
  trace<1>(Step::warning_logged, {}, errno);
  LOG_ARGUMENTS(Severity::warn, true);
}

void event_warnx(const char* format, ...) {
  trace<1>(Step::warning_logged, {});
  LOG_ARGUMENTS(Severity::warn, false);
}

void event_err(int status, const char* format, ...) {
  LOG_ARGUMENTS(Severity::err, true);
  event_exit(status);
}

void event_errx(int status, const char* format, ...) {
  LOG_ARGUMENTS(Severity::err, false);
  event_exit(status);
}

}  // namespace loopscope
