// A library has no screen of its own, so its complaints go to
// stderr, or to a function that the program supplies (log.c).
// Formats are printf's. A name without a final x adds errno's text.
#pragma once

namespace loopscope {

// The numbers are those of the public _EVENT_LOG_ constants.
enum class Severity { debug, msg, warn, err };

// Receives each message in place of stderr, unless null.
extern void (*log_fn)(int severity, const char* message);

// Hears of a fatal error before the process ends, unless null.
extern void (*fatal_fn)(int status);

// In place of an exit status: end the process by abort().
inline constexpr int abort_status = static_cast<int>(0xdeaddead);

// Something the program may like to know.
[[gnu::format(printf, 1, 2)]]
void event_debugx(const char* format, ...);
[[gnu::format(printf, 1, 2)]]
void event_msgx(const char* format, ...);

// Something failed, and the caller will be told.
[[gnu::cold, gnu::format(printf, 1, 2)]]
void event_warn(const char* format, ...);
[[gnu::cold, gnu::format(printf, 1, 2)]]
void event_warnx(const char* format, ...);

// The reactor cannot go on: log, and end the process.
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]]
void event_err(int status, const char* format, ...);
[[noreturn, gnu::cold, gnu::format(printf, 2, 3)]]
void event_errx(int status, const char* format, ...);

}  // namespace loopscope
