#include "model/world/queries.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/io_words.h"

namespace loopscope {
namespace {

// A pipe takes this much at once. Of more, some may still be on its way.
constexpr std::int64_t surely_in_pipe = 32 * 1024;

// The unread bytes are the last to have arrived. `newer` more were sent, and have not.
std::vector<SentBytes> last_bytes_sent(const Trace& trace, StepIndex last, std::int64_t newer,
                                       std::int64_t unread) {
  const auto action_at = [&](StepIndex step) -> const Action& {
    return trace.actions[static_cast<std::size_t>(trace.records[step].value)].action;
  };
  std::vector<SentBytes> pieces;
  const auto take = [&](StepIndex step, std::string_view text) {
    const std::int64_t skipped = std::min<std::int64_t>(newer, std::ssize(text));
    const std::int64_t size = std::min<std::int64_t>(unread, std::ssize(text) - skipped);
    newer -= skipped;
    unread -= size;
    text.remove_suffix(static_cast<std::size_t>(skipped));
    if (size > 0)
      pieces.push_back({step, text.substr(text.size() - static_cast<std::size_t>(size))});
  };
  const Action& latest = action_at(last);
  for (StepIndex step = last + 1; step-- > 0 && unread > 0;) {
    const Record& record = trace.records[step];
    if (record.kind != Step::outside_action ||
        static_cast<Outcome>(record.index) > Outcome::unrepeatable) {
      continue;
    }
    const Action& action = action_at(step);
    if (action.kind != latest.kind || action.client != latest.client) continue;
    if (action.kind == Action::Kind::input_line) take(step, "\n");
    take(step, action.text);
  }
  std::reverse(pieces.begin(), pieces.end());
  return pieces;
}

}  // namespace

std::vector<int> open_descriptors(const State& state, std::size_t limit) {
  std::vector<int> numbers;
  const auto& known = state.world.descriptors;
  for (std::size_t number = 0; number < known.size() && numbers.size() < limit; ++number) {
    if (known[number].open) numbers.push_back(static_cast<int>(number));
  }
  return numbers;
}

int watched_conditions(const State& state, int descriptor) {
  int conditions = state.world.descriptor(descriptor).watched;
  const auto number = static_cast<std::size_t>(descriptor);
  for (const BaseState& base : state.bases) {
    if (base.life == Life::alive && number < base.descriptors.size())
      conditions |= base.descriptors[number].watched;
  }
  return conditions;
}

const std::string& client_name(const Trace& trace, const State& state, ClientId client) {
  static const std::string nobody;
  const bool is_known = client != ClientId::none && index_of(client) < state.world.clients.size();
  return is_known ? trace.texts[state.world.client(client).name] : nobody;
}

ClientId client_named(const Trace& trace, const State& state, std::string_view name) {
  for (std::size_t id = 1; id < state.world.clients.size(); ++id) {
    if (trace.texts[state.world.clients[id].name] == name) return static_cast<ClientId>(id);
  }
  return ClientId::none;
}

std::vector<SentBytes> unread_pieces(const Trace& trace, const State& state, int descriptor) {
  const Measurement* now = state.measured(descriptor);
  if (!now || now->unread <= 0) return {};
  const WorldState& world = state.world;
  const OpenDescriptor& known = world.descriptor(descriptor);
  if (const ClientState& client = world.client(known.client);
      client.descriptor == descriptor && client.last_sent && now->total_received >= 0) {
    const std::int64_t on_its_way =
        std::max<std::int64_t>(client.bytes_sent - now->total_received, 0);
    return last_bytes_sent(trace, *client.last_sent, on_its_way, now->unread);
  }
  const bool is_ours = descriptor == 0 && known.kind == DescriptorKind::pipe_reader &&
                       known.opened_by == PlaceId::none;
  if (!is_ours || !world.last_typed || world.bytes_typed > surely_in_pipe) return {};
  return last_bytes_sent(trace, *world.last_typed, 0, now->unread);
}

std::string unread_text(const Trace& trace, const State& state, int descriptor, std::size_t most) {
  std::string text;
  for (const SentBytes& piece : unread_pieces(trace, state, descriptor))
    text += piece.text.substr(0, most - text.size());
  return text;
}

std::optional<std::int64_t> call_result(const Record& record) {
  if (record.kind >= Step::io_read && record.kind <= Step::io_watch)
    return IoCall::unpacked(record.value).result;
  switch (record.kind) {
    case Step::read_resumes:
    case Step::write_resumes:
    case Step::accept_resumes:
    case Step::poll_resumes:
    case Step::poll_returned: return record.value;
    default: return std::nullopt;
  }
}

std::span<const Observation> observations_of(const Trace& trace, StepIndex step) {
  const auto found = std::ranges::equal_range(
      trace.observations, step, {}, [](const Observation& seen) { return StepIndex{seen.step}; });
  return {found.begin(), found.end()};
}

std::string_view blocking_call_text(const Trace& trace, StepIndex step) {
  const Step kind = trace.records[step].kind;
  ThreadActivity doing{.blocker = kind == Step::read_blocks    ? Blocker::read
                                  : kind == Step::write_blocks ? Blocker::write
                                                               : Blocker::accept};
  for (const Observation& seen : observations_of(trace, step)) {
    if (seen.kind == Observed::blocks_in && seen.bits <= index_of(IoFunction::accept))
      doing.function = static_cast<IoFunction>(seen.bits);
  }
  return blocking_call_text(doing);
}

std::string_view blocking_call_text(const ThreadActivity& doing) {
  if (doing.function != IoFunction::none) return function_text(doing.function);
  if (doing.blocker == Blocker::read) return "a read";
  return doing.blocker == Blocker::write ? "a write" : blocker_text(doing.blocker);
}

std::string descriptor_text(const Trace& trace, const State& state, int descriptor) {
  const OpenDescriptor& known = state.world.descriptor(descriptor);
  const bool is_present = known.open || known.last_call_at == state.step();
  const std::string& client = client_name(trace, state, known.client);
  if (is_present && !client.empty()) return fmt::format("fd {} ({})", descriptor, client);
  return descriptor == 0 && known.opened_by == PlaceId::none ? "stdin"
                                                             : fmt::format("fd {}", descriptor);
}

}  // namespace loopscope
