#include "model/program_words.h"

#include <fmt/format.h>

#include "model/words.h"

namespace loopscope {
namespace {

// As timeout(1) gives for a command that it ends.
constexpr int ended_by_loopscope = 124;

std::string_view cause_of(int signal) {
  switch (signal) {
    case 4: return "it ran an illegal instruction";
    case 6: return "it aborted, as a failed assertion does";
    case 7:
    case 11: return "it touched memory that is not its own";
    case 8: return "its arithmetic failed, as a division by zero does";
    default: return {};
  }
}

std::string signal_ending_text(int signal) {
  if (const std::string_view cause = cause_of(signal); !cause.empty()) {
    return fmt::format("The program crashes with {}: {}.", signal_text(signal), cause);
  }
  const std::string_view why = signal == 9 ? "no handler can catch" : "it has no handler for";
  return fmt::format("The program is killed by {}, which {}.", signal_text(signal), why);
}

}  // namespace

std::string quoted_text(std::string_view bytes, std::size_t most) {
  if (bytes.size() <= most) return fmt::format("{:?}", bytes);
  std::size_t cut = most;
  const auto continues_letter = [](char byte) { return (byte & 0xc0) == 0x80; };
  while (cut > 0 && cut + 3 > most && continues_letter(bytes[cut])) --cut;
  return fmt::format("{:?}…", bytes.substr(0, cut));
}

std::string ending_text(const Ending& ending) {
  switch (ending.kind) {
    case Ending::Kind::exited: return fmt::format("The program exits with status {}.", ending.code);
    case Ending::Kind::signalled: return signal_ending_text(ending.code);
    case Ending::Kind::step_limit:
      return fmt::format("loopscope ends the program at its limit of {}; --max-steps sets another.",
                         count_text(ending.code, "step"));
    case Ending::Kind::stopped:
      return fmt::format("loopscope ends the program{}{}.", ending.detail.empty() ? "" : ": ",
                         ending.detail);
    case Ending::Kind::not_built: return "The program does not compile.";
    case Ending::Kind::cut_short: return "The trace is cut short: it ends before the run did.";
  }
  return {};
}

int exit_status(const Ending& ending) {
  switch (ending.kind) {
    case Ending::Kind::exited: return ending.code;
    case Ending::Kind::signalled: return 128 + ending.code % 128;
    case Ending::Kind::step_limit:
    case Ending::Kind::stopped: return ended_by_loopscope;
    default: return 1;
  }
}

}  // namespace loopscope
