#include "runner/collect/observations.h"

namespace loopscope {
namespace {

// A program that opens and closes descriptors without a step must not fill the memory.
constexpr std::size_t most_waiting = 1 << 20;

bool is_of_one_moment(const Observation& seen) {
  return (seen.kind > Observed::client && seen.kind != Observed::raised) ||
         seen.kind == Observed::call || seen.kind == Observed::reported ||
         (seen.kind == Observed::levels && (seen.bits & kernel_bit::lasting) == 0);
}

}  // namespace

void Observations::take(const probe::Message& message, PlaceId place, Clients& clients) {
  Observation seen{static_cast<Observed>(message.base >> 32), message.index,
                   static_cast<std::uint16_t>(message.base), message.value,
                   static_cast<std::int64_t>(message.event)};
  if (seen.kind == Observed::client || seen.kind > Observed::raised || seen.descriptor < -1 ||
      seen.descriptor >= descriptor_limit)
    return;
  if (waiting_.size() >= most_waiting) waiting_ = {{{.kind = Observed::closed}}};
  if (holds_place(seen.kind)) seen.first = static_cast<std::int64_t>(place);
  if (seen.kind == Observed::accepted) {
    const auto accepted = clients.take_accepted(static_cast<std::uint16_t>(seen.first),
                                                static_cast<std::uint16_t>(seen.second));
    const auto known = accepted ? clients_.find(accepted->client) : clients_.end();
    if (!accepted || known == clients_.end()) return;
    seen = {Observed::accepted, seen.descriptor, accepted->is_latest, known->second.number};
  }
  has_measured_ |= seen.kind < Observed::client;
  waiting_.push_back({seen});
  if (is_of_one_moment(seen)) waiting_.back().thread = static_cast<ThreadId>(message.thread);
}

// A client is known from its first try to connect.
void Observations::note_client(const Happening& happening) {
  const Action* action = happening.action ? &happening.action->action : nullptr;
  if (action && !action->is_by_client()) return;
  const std::string& name = action ? action->client : happening.news.client;
  if (action && action->kind == Action::Kind::client_connect && !clients_.contains(name)) {
    clients_.emplace(name, KnownClient{std::ssize(clients_) + 1, std::ssize(trace_.texts)});
    trace_.texts.push_back(name);
  }
  if (const auto known = clients_.find(name); known != clients_.end()) {
    waiting_.push_back(
        {{.kind = Observed::client, .first = known->second.number, .second = known->second.name}});
  }
}

void Observations::note_call(int descriptor, IoCall call) {
  if (descriptor >= 0 && descriptor < descriptor_limit)
    waiting_.push_back({{Observed::call, descriptor, 0, call.packed()}});
}

void Observations::note_unmeasured() {
  if (has_measured_) waiting_.push_back({{.kind = Observed::unmeasured}});
}

void Observations::stop_measuring() {
  std::erase_if(waiting_, [](const Waiting& entry) { return entry.thread.has_value(); });
  if (has_measured_) waiting_.push_back({{.kind = Observed::lapsed}});
}

void Observations::attach_waiting(StepIndex step, ThreadId thread) {
  std::size_t kept = 0;
  for (Waiting& entry : waiting_) {
    if (entry.thread.value_or(thread) != thread) {
      waiting_[kept++] = entry;
      continue;
    }
    entry.observation.step = static_cast<std::uint32_t>(step);
    trace_.observations.push_back(entry.observation);
  }
  waiting_.resize(kept);
}

}  // namespace loopscope
