#include "trace/words.h"

#include <fmt/format.h>

#include <array>
#include <span>

#include "trace/bits.h"

namespace loopscope {
namespace {

struct NamedBit {
  int bit;
  std::string_view name;
};

constexpr auto condition_names = std::to_array<NamedBit>({
    {condition::timeout, "TIMEOUT"},
    {condition::read, "READ"},
    {condition::write, "WRITE"},
    {condition::signal, "SIGNAL"},
    {condition::persist, "PERSIST"},
    {condition::edge, "ET"},
    {condition::finalize, "FINALIZE"},
    {condition::closed, "CLOSED"},
});

constexpr auto flag_names = std::to_array<NamedBit>({
    {flag::init, "INIT"},
    {flag::internal, "INTERNAL"},
    {flag::inserted, "INSERTED"},
    {flag::timeout, "TIMEOUT"},
    {flag::active, "ACTIVE"},
    {flag::active_later, "ACTIVE_LATER"},
    {flag::finalizing, "FINALIZING"},
});

// Linux's numbers, whatever system the trace is opened on.
constexpr auto signal_names = std::to_array<std::string_view>(
    {"",     "HUP",  "INT",  "QUIT", "ILL",    "TRAP",   "ABRT",  "BUS",  "FPE",  "KILL", "USR1",
     "SEGV", "USR2", "PIPE", "ALRM", "TERM",   "STKFLT", "CHLD",  "CONT", "STOP", "TSTP", "TTIN",
     "TTOU", "URG",  "XCPU", "XFSZ", "VTALRM", "PROF",   "WINCH", "IO",   "PWR",  "SYS"});

std::string bits_text(int bits, std::span<const NamedBit> names, std::string_view prefix) {
  std::string text;
  for (const auto& [bit, name] : names) {
    if ((bits & bit) != 0) text += fmt::format("{}{}{}", text.empty() ? "" : "|", prefix, name);
  }
  return text;
}

std::optional<int> bit_named(std::string_view written, std::span<const NamedBit> names,
                             const std::string& prefix) {
  const std::string wanted = lower_case(written);
  for (const auto& [bit, name] : names) {
    if (wanted == lower_case(name) || wanted == prefix + lower_case(name)) return bit;
  }
  return std::nullopt;
}

// With up to three decimals, and no trailing zeros.
std::string thousandths_text(std::int64_t thousandths, std::string_view unit) {
  std::string number = fmt::format("{:.3f}", static_cast<double>(thousandths) / 1000);
  number.erase(number.find_last_not_of('0') + 1);
  if (number.back() == '.') number.pop_back();
  return fmt::format("{} {}", number, unit);
}

}  // namespace

std::string time_text(Micros time) {
  const std::int64_t us = time.count();
  if (us != 0 && us > -1000 && us < 1000) return fmt::format("{} µs", us);
  if (us > -1'000'000 && us < 1'000'000) return thousandths_text(us, "ms");
  return thousandths_text(us / 1000, "s");
}

std::string conditions_text(int conditions) {
  const std::string text = bits_text(conditions, condition_names, "EV_");
  return text.empty() ? "nothing" : text;
}

std::string short_conditions_text(int conditions) {
  return bits_text(conditions, condition_names, "");
}

std::string flags_text(int flags) {
  const std::string text = bits_text(flags, flag_names, "");
  return text.empty() ? "none" : text;
}

std::string hex_text(int bits) {
  return fmt::format("0x{:02x}", static_cast<unsigned>(bits));
}

std::string signal_text(int number) {
  if (number < 1 || number >= std::ssize(signal_names)) return fmt::format("signal {}", number);
  return fmt::format("SIG{}", signal_names[static_cast<std::size_t>(number)]);
}

std::string number_text(std::int64_t number) {
  if (number < 0) return std::to_string(number);
  return fmt::format("{}", fmt::group_digits(static_cast<std::uint64_t>(number)));
}

std::string thread_text(ThreadId thread) {
  return thread == ThreadId::first ? "the main thread" : fmt::format("thread {}", index_of(thread));
}

std::string count_text(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", number_text(count), noun, count == 1 ? "" : "s");
}

std::optional<int> signal_named(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (int number = 1; number < signal_count; ++number) {
    const std::string full = lower_case(signal_text(number));
    if (wanted == full || "sig" + wanted == full || wanted == std::to_string(number)) return number;
  }
  return std::nullopt;
}

std::optional<int> flag_named(std::string_view name) {
  return bit_named(name, flag_names, "evlist_");
}

std::optional<int> condition_named(std::string_view name) {
  return bit_named(name, condition_names, "ev_");
}

std::string_view method_text(Method method) {
  switch (method) {
    case Method::epoll: return "epoll";
    case Method::poll: return "poll";
    case Method::select: return "select";
    default: return "the back end";
  }
}

std::string_view wait_call_text(Method method) {
  if (method == Method::poll || method == Method::select) return method_text(method);
  return "epoll_wait";
}

std::string_view engine_text(Engine engine) {
  return engine == Engine::classic ? "classic" : "modern";
}

std::string_view engine_title(Engine engine) {
  return engine == Engine::classic ? "classic 1.4" : "modern 2.1";
}

std::string_view clock_text(Clock clock) {
  return clock == Clock::real ? "real" : "virtual";
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace loopscope
