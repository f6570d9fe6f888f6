#include "trace/program_words.h"

#include <fmt/format.h>

#include "trace/utf8.h"
#include "trace/words.h"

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
  if (bytes.size() <= most) return fmt::format("\"{}\"", escaped_text(bytes));
  std::size_t cut = most;
  const auto continues_letter = [](char byte) { return (byte & 0xc0) == 0x80; };
  while (cut > 0 && cut + 3 > most && continues_letter(bytes[cut])) --cut;
  return fmt::format("\"{}\"…", escaped_text(bytes.substr(0, cut)));
}

std::string ending_text(const Ending& ending) {
  switch (ending.kind) {
    case Ending::Kind::exited: return fmt::format("The program exits with status {}.", ending.code);
    case Ending::Kind::signalled: return signal_ending_text(ending.code);
    case Ending::Kind::step_limit:
      return fmt::format("loopscope ends the program at its limit of {}; --max-steps sets another.",
                         count_text(ending.code, "step"));
    case Ending::Kind::stopped:
      return fmt::format("loopscope ends the program: {}.", reason_text(ending));
    case Ending::Kind::ran_on:
      return fmt::format(
          "loopscope stops recording at its limit of {}, and the program runs on; --max-steps sets "
          "another.",
          count_text(ending.code, "step"));
    case Ending::Kind::not_built: return "The program does not compile.";
    case Ending::Kind::cut_short: return "The trace is cut short: it ends before the run did.";
  }
  return {};
}

std::string reason_text(const Ending& ending) {
  using enum Ending::Reason;
  const Micros limit = std::chrono::milliseconds(ending.code);
  switch (ending.reason) {
    case none: break;
    case stuck: return "it waits for something that can never happen";
    case time_limit: return "it is still running after " + time_text(limit);
    case outlived_interrupts: return "it goes on after repeated interrupts";
    case outlived_sigterm: return "it goes on after SIGTERM";
    case channel_overwritten: return "it has written over the memory that its steps go through";
    case wrong_engine:
      return "its engine is from another release of loopscope, so it must be linked again";
    case saved_while_running: return "saved while it ran";
    case interrupted: return "interrupted";
    case slow_compiler: return "error: the compiler was still running after " + time_text(limit);
  }
  return ending.detail.empty() ? "the reason is not known" : ending.detail;
}

std::string_view gap_text(Gap gap) {
  switch (gap) {
    case Gap::childs_loop: return "A child process ran a loop that was not recorded.";
    case Gap::childs_program:
      return "A child process ran a program that uses libevent, and its loop was not recorded. "
             "Give that program to loopscope itself.";
    case Gap::after_exec:
      return "The process became another program with exec, and any loop that it or a child ran "
             "after that was not recorded.";
    case Gap::no_engine:
      return "The program itself never called libevent. If a child process ran a loop, that was "
             "not recorded.";
    case Gap::children_ended: return "loopscope ended children that the program had left running.";
  }
  return {};
}

std::vector<std::string> missed_parts(const Trace& trace) {
  std::vector<std::string> sentences;
  if (!trace.ending) {
    sentences.emplace_back("The program is still running.");
  } else if (trace.ending->kind != Ending::Kind::exited) {
    sentences.push_back(ending_text(*trace.ending));
  }
  for (const Gap gap : trace.gaps) sentences.emplace_back(gap_text(gap));
  return sentences;
}

int exit_status(const Ending& ending) {
  if (ending.parents_status != 0) return ending.parents_status;
  switch (ending.kind) {
    case Ending::Kind::exited: return ending.code;
    case Ending::Kind::signalled: return 128 + ending.code % 128;
    case Ending::Kind::step_limit:
    case Ending::Kind::ran_on:
    case Ending::Kind::stopped: return ended_by_loopscope;
    default: return 1;
  }
}

std::string outside_text(const Trace& trace, const Record& record) {
  const auto text_at = [&](std::int64_t index) -> const std::string& {
    return trace.texts[static_cast<std::size_t>(index)];
  };
  if (record.kind == Step::client_received)
    return fmt::format("{} receives {}", text_at(record.index), quoted_text(text_at(record.value)));
  if (record.kind == Step::client_saw_close) return text_at(record.index) + " is disconnected";
  if (record.kind != Step::outside_action) return "no more output is kept";

  const Action& action = trace.actions[static_cast<std::size_t>(record.value)].action;
  const std::string_view failed =
      static_cast<Outcome>(record.index) > Outcome::unrepeatable ? ", in vain" : "";
  const auto client = [&](std::string_view deed) {
    return fmt::format("{} {}{}", action.client, deed, failed);
  };
  switch (action.kind) {
    case Action::Kind::signal: return signal_text(static_cast<int>(action.number)) + " arrives";
    case Action::Kind::input_line:
      return fmt::format("{} is typed{}", quoted_text(action.text), failed);
    case Action::Kind::close_input: return "stdin is closed";
    case Action::Kind::client_connect: return client("connects");
    case Action::Kind::client_send: return client("sends " + quoted_text(action.text));
    case Action::Kind::client_stall: return client("stops reading");
    case Action::Kind::client_resume: return client("reads again");
    case Action::Kind::client_hang_up: return client("hangs up");
    case Action::Kind::client_end_stream: return client("stops sending");
    case Action::Kind::wall_clock_step: return "the wall clock is set";
  }
  return {};
}

}  // namespace loopscope
