#include "explain/why/traffic.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/world/queries.h"
#include "trace/bits.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

constexpr std::size_t most_senders = 3;
constexpr std::size_t longest_quote = 32;

void insert_link(std::vector<Reason>& chain, Reason link) {
  const auto later = std::ranges::find_if(
      chain, [&](const Reason& other) { return !other.step || other.step > link.step; });
  chain.insert(later, std::move(link));
}

std::optional<StepIndex> last_action(const Trace& trace, const State& state, Action::Kind kind,
                                     std::string_view client) {
  for (StepIndex step = state.steps; step-- > 0;) {
    const Record& record = trace.records[step];
    if (record.kind != Step::outside_action ||
        static_cast<Outcome>(record.index) > Outcome::unrepeatable) {
      continue;
    }
    const Action& action = trace.actions[static_cast<std::size_t>(record.value)].action;
    if (action.kind == kind && action.client == client) return step;
  }
  return std::nullopt;
}

void add_connect_links(std::vector<Reason>& chain, const Trace& trace, const State& state) {
  const std::vector<ClientId>& queue = state.world.accept_queue;
  for (const ClientId id : std::span(queue).first(std::min(queue.size(), most_senders))) {
    const std::string& name = client_name(trace, state, id);
    if (const auto step = last_action(trace, state, Action::Kind::client_connect, name))
      insert_link(chain, {"Connected", name + " connected, and joined the accept queue.", step});
  }
}

void add_sent_links(std::vector<Reason>& chain, const Trace& trace, const State& state, int fd) {
  std::vector<SentBytes> pieces = unread_pieces(trace, state, fd);
  // A typed line and its newline are two pieces.
  const auto repeats = std::ranges::unique(pieces, {}, &SentBytes::step);
  pieces.erase(repeats.begin(), repeats.end());
  pieces.resize(std::min(pieces.size(), most_senders));
  for (const SentBytes& piece : pieces) {
    const Record& record = trace.records[piece.step];
    const Action& action = trace.actions[static_cast<std::size_t>(record.value)].action;
    const std::string text = quoted_text(action.text, longest_quote);
    const std::string when = time_text(record.time());
    insert_link(chain, {"Sent",
                        action.kind == Action::Kind::input_line
                            ? fmt::format("The line {} was typed at {}.", text, when)
                            : fmt::format("{} sent {} at {}.", action.client, text, when),
                        piece.step});
  }
}

void add_written_link(std::vector<Reason>& chain, const Trace& trace, const State& state, int fd) {
  const OpenDescriptor& known = state.world.descriptor(fd);
  const int source = known.kind == DescriptorKind::eventfd ? fd : known.peer;
  const OpenDescriptor& writer = state.world.descriptor(source);
  if (!gives_bytes(writer.last_call.function) || writer.last_call.result <= 0) return;
  const Record& record = trace.records[writer.last_call_at];
  const bool is_programs = record.kind == Step::io_write || record.kind == Step::write_resumes;
  insert_link(chain,
              {"Written",
               fmt::format("The {} wrote {} to fd {}{}.", is_programs ? "program" : "library",
                           count_text(writer.last_call.result, "byte"), source,
                           source == fd ? "" : fmt::format(", the other end of fd {}", fd)),
               writer.last_call_at, is_programs ? program_line(trace, record) : std::nullopt});
}

void add_hang_up_link(std::vector<Reason>& chain, const Trace& trace, const State& state, int fd) {
  const ClientId id = state.world.descriptor(fd).client;
  const bool is_client = id != ClientId::none;
  if (is_client ? state.world.client(id).descriptor != fd : fd != 0) return;
  const std::string& name = client_name(trace, state, id);
  const auto kind = is_client ? Action::Kind::client_hang_up : Action::Kind::close_input;
  if (const auto step = last_action(trace, state, kind, name))
    insert_link(chain, {"Hung up", is_client ? name + " hung up." : "stdin was closed.", step});
}

std::string unread_bytes_text(const Trace& trace, const State& state, int fd, int unread) {
  const std::string text = unread_text(trace, state, fd, 2 * longest_quote);
  return count_text(unread, "byte") + (text.empty() ? "" : ", " + quoted_text(text, longest_quote));
}

}  // namespace

void add_sender_links(std::vector<Reason>& chain, const Trace& trace, const State& state, int fd) {
  const Measurement* kernel = state.measured(fd);
  if (!kernel || !kernel->readable) return;
  if (fd == state.world.client_listener) return add_connect_links(chain, trace, state);
  add_sent_links(chain, trace, state, fd);
  if (kernel->unread != 0) add_written_link(chain, trace, state, fd);
  if (kernel->hung_up) add_hang_up_link(chain, trace, state, fd);
}

std::string holdings_text(const Trace& trace, const State& state, int fd, int conditions) {
  const Measurement* kernel = state.measured(fd);
  if (!kernel) return "";
  if (kernel->error) return " The kernel has an error for it.";
  if ((conditions & condition::read) != 0) {
    if (kernel->waiting >= 0)
      return fmt::format(" Its accept queue holds {}.", count_text(kernel->waiting, "connection"));
    if (kernel->end_of_file) return " It is at end of file.";
    if (kernel->unread == 0) return " It holds nothing to read.";
    if (kernel->unread > 0)
      return fmt::format(" Unread: {}.", unread_bytes_text(trace, state, fd, kernel->unread));
  }
  if ((conditions & condition::write) == 0) return "";
  return kernel->writable ? " It has room for more." : " It has no room for more.";
}

void add_unread_link(std::vector<Reason>& chain, const Trace& trace, const State& state, int fd,
                     StepIndex call) {
  const Measurement* kernel = state.measured(fd);
  if (!kernel || state.world.descriptor(fd).opened_at > call) return;
  if (kernel->unread > 0) {
    chain.push_back({"Unread",
                     fmt::format("{} still holds {}.", descriptor_text(trace, state, fd),
                                 unread_bytes_text(trace, state, fd, kernel->unread)),
                     state.step()});
  } else if (kernel->waiting > 0) {
    chain.push_back(
        {"Unread",
         fmt::format("The accept queue still holds {}.", count_text(kernel->waiting, "connection")),
         state.step()});
  }
}

}  // namespace loopscope
