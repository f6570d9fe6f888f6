// Numbers and bits as a person would say them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reactor/trace/step.h"
#include "trace/ids.h"

namespace loopscope {

std::string time_text(Micros time);                 // "250 µs", "300 ms", "1.5 s"
std::string conditions_text(int conditions);        // "EV_READ|EV_PERSIST", or "nothing"
std::string short_conditions_text(int conditions);  // "READ|PERSIST", or ""
std::string flags_text(int flags);                  // "INIT|TIMEOUT"
std::string hex_text(int bits);                     // "0x81"
std::string signal_text(int number);                // "SIGINT", or "signal 40"
std::string number_text(std::int64_t number);       // "9,985"
std::string thread_text(ThreadId thread);           // "the main thread", "thread 1"
std::string count_text(std::int64_t count, std::string_view noun);  // "1 byte", "2 bytes"

// Reads "SIGINT", "int" or "2".
std::optional<int> signal_named(std::string_view name);
std::optional<int> flag_named(std::string_view name);       // "EVLIST_ACTIVE" or "active"
std::optional<int> condition_named(std::string_view name);  // "EV_READ" or "read"

std::string_view method_text(Method method);     // "epoll"
std::string_view wait_call_text(Method method);  // "epoll_wait"
std::string_view engine_text(Engine engine);     // "classic"
std::string_view engine_title(Engine engine);    // "classic 1.4"
std::string_view clock_text(Clock clock);        // "virtual"

std::string lower_case(std::string_view text);  // of ASCII letters

}  // namespace loopscope
