// The library's messages go to stderr, or to a function that the
// program supplies. Formats are those of printf. A function whose
// name does not end in x appends the text for errno.
// In libevent: log.c.
#pragma once

namespace loopscope {

// The numbers are those of the public _EVENT_LOG_ constants.
enum class Severity { debug, msg, warn, err };

// If not null, it is called with each message instead of printing.
extern void (*log_fn)(int severity, const char* message);

// If not null, it is called before a fatal error ends the process.
extern void (*fatal_fn)(int status);

// Pass this as the exit status to end the process with abort().
inline constexpr int abort_status = static_cast<int>(0xdeaddead);

// Log information that is not an error.
[[gnu::format(printf, 1, 2)]]
void event_debugx(const char* format, ...);
[[gnu::format(printf, 1, 2)]]
void event_msgx(const char* format, ...);

// Log a failure that the caller also reports in its result.
[[gnu::cold, gnu::format(printf, 1, 2)]]
void event_warn(const char* format, ...);
[[gnu::cold, gnu::format(printf, 1, 2)]]
void event_warnx(const char* format, ...);

// Log a fatal error, and end the process.
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]]
void event_err(int status, const char* format, ...);
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]]
void event_errx(int status, const char* format, ...);

}  // namespace loopscope
