// What the world outside does to the program, and what its clients see.
#include <fmt/format.h>

#include "model/meanings/program/program.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

const Action& action_of(const Trace& trace, const Record& record) {
  return trace.actions[static_cast<std::size_t>(record.value)].action;
}

const std::string& text_at(const Moment& m, std::int64_t index) {
  return m.trace.texts[static_cast<std::size_t>(index)];
}

std::string client_text(const std::string& name) {
  if (name.starts_with("client ")) return "C" + name.substr(1);
  return name.empty() ? "The client" : "Client " + name;
}

std::string deed_text(const Action& action) {
  const std::string client = client_text(action.client);
  switch (action.kind) {
    case Action::Kind::signal:
      return fmt::format("{} arrives from outside.", signal_text(static_cast<int>(action.number)));
    case Action::Kind::input_line:
      return fmt::format("The line {} is typed, which makes stdin readable.",
                         quoted_text(action.text));
    case Action::Kind::close_input:
      return "stdin is closed. It counts as readable from now on, and gives 0 bytes once it is "
             "empty.";
    case Action::Kind::client_connect:
      return client + " connects, which makes the listening socket readable.";
    case Action::Kind::client_send:
      return fmt::format("{} sends {}.", client, quoted_text(action.text));
    case Action::Kind::client_stall:
      return client + " stops reading, so what is sent to it piles up in the kernel's buffers.";
    case Action::Kind::client_resume: return client + " reads again.";
    case Action::Kind::client_hang_up:
      return client +
             " hangs up. Its socket counts as readable, and gives 0 bytes once it is empty.";
    case Action::Kind::client_end_stream:
      return client +
             " stops sending, but can still read. After its last byte, its socket gives 0 bytes.";
    case Action::Kind::wall_clock_step:
      return fmt::format("The wall clock is set {} by {}. The monotonic clock takes no notice.",
                         action.number < 0 ? "back" : "forward",
                         time_text(Micros{std::abs(std::max(action.number, -INT64_MAX))}));
  }
  return {};
}

std::string say_action(const Moment& m) {
  const Action& action = action_of(m.trace, m.record);
  const std::string client = client_text(action.client);
  switch (static_cast<Outcome>(m.record.index)) {
    case Outcome::unrepeatable:
      return deed_text(action) +
             " The program is busy or blocked out of loopscope's sight, so this moment may not "
             "repeat.";
    case Outcome::input_is_closed: return "Nothing reaches the program: its stdin is closed.";
    case Outcome::nobody_listens:
      return client + " cannot connect: the program is not listening on a loopback port.";
    case Outcome::not_connected: return client + " is not connected, so nothing happens.";
    case Outcome::already_connected: return client + " is connected already, so nothing happens.";
    case Outcome::stream_is_ended: return client + " has stopped sending, so nothing happens.";
    case Outcome::queue_is_full:
      return client + " cannot connect: the accept queue is full, so the kernel does not answer.";
    default: return deed_text(action);
  }
}

void apply_action(const Change& c) {
  if (action_of(c.trace, c.record).kind == Action::Kind::close_input) c.state.input_closed = true;
}

std::string say_received(const Moment& m) {
  const std::string& text = text_at(m, m.record.value);
  return fmt::format("{} receives {}: {}.", client_text(text_at(m, m.record.index)),
                     count_text(std::ssize(text), "byte"), quoted_text(text, 48));
}

constexpr auto outside_table = std::to_array<Meaning>({
    {Step::outside_action, Topic::output, Detail::key, apply_action, say_action},
    {Step::client_received, Topic::output, Detail::key, nullptr, say_received},
    {Step::client_saw_close, Topic::output, Detail::key, nullptr,
     [](const Moment& m) {
       return client_text(text_at(m, m.record.index)) +
              " finds that the program has closed the connection.";
     }},
});

}  // namespace

MeaningTable outside_meanings() {
  return outside_table;
}

}  // namespace loopscope
