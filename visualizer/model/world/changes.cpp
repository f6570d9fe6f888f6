#include "model/world/changes.h"

#include <algorithm>
#include <climits>

#include "trace/step_set.h"

namespace loopscope {
namespace {

constexpr StepSet stopping_steps{Step::wait_begins,   Step::poll_blocks,  Step::sleep_begins,
                                 Step::read_blocks,   Step::write_blocks, Step::accept_blocks,
                                 Step::thread_blocks, Step::thread_ended};
constexpr StepSet waking_steps{
    Step::wait_ended,        Step::wait_timed_out, Step::wait_interrupted, Step::wait_failed,
    Step::poll_resumes,      Step::sleep_ends,     Step::read_resumes,     Step::write_resumes,
    Step::accept_resumes,    Step::thread_resumes, Step::io_connect,       Step::loop_abandoned,
    Step::callback_abandoned};
constexpr StepSet call_steps{Step::io_read,     Step::io_write, Step::io_accept, Step::io_connect,
                             Step::io_shutdown, Step::io_close, Step::io_watch};
constexpr StepSet other_descriptor_steps{
    Step::read_blocks,      Step::read_resumes,       Step::write_blocks,
    Step::write_resumes,    Step::accept_blocks,      Step::accept_resumes,
    Step::descriptor_ready, Step::descriptor_watched, Step::descriptor_unwatched};

Method method_numbered(std::int64_t number) {
  return number > 0 && number <= static_cast<int>(Method::select) ? static_cast<Method>(number)
                                                                  : Method::none;
}

ThreadActivity activity_after(const Record& record, const State& state) {
  const auto blocked = [&](Blocker blocker, std::int64_t descriptor = -1) {
    return ThreadActivity{ThreadPhase::blocked, blocker, Method::none,
                          static_cast<std::int32_t>(descriptor), record.time()};
  };
  const auto asleep = [&](Method method) {
    return ThreadActivity{ThreadPhase::asleep, Blocker::wait, method, -1, record.time()};
  };
  switch (record.kind) {
    case Step::wait_begins: return asleep(state.base(record.base).method);
    case Step::poll_blocks: return asleep(method_numbered(record.index));
    case Step::sleep_begins: return blocked(Blocker::sleep);
    case Step::read_blocks: return blocked(Blocker::read, record.index);
    case Step::write_blocks: return blocked(Blocker::write, record.index);
    case Step::accept_blocks: return blocked(Blocker::accept, record.index);
    case Step::thread_blocks:
      return blocked(
          static_cast<Blocker>(std::clamp(record.index, 0, static_cast<int>(Blocker::semaphore))),
          record.value);
    case Step::thread_ended: return {.phase = ThreadPhase::ended, .since = record.time()};
    default: return {.since = record.time()};
  }
}

std::int32_t measured_count(std::int64_t number) {
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(number, -1, INT_MAX));
}

// These come after the step's own change, since they may be about its own thread.
void detail_activity(const Observation& seen, const Record& record, State& state) {
  const auto is_thread = [&](std::int64_t number) {
    return number >= 0 && number < std::ssize(state.threads);
  };
  if (seen.kind == Observed::blocks_in && seen.bits <= index_of(IoFunction::accept))
    state.threads[index_of(record.thread)].doing.function = static_cast<IoFunction>(seen.bits);
  if (seen.kind != Observed::awaits || !is_thread(seen.first)) return;
  ThreadActivity& doing = state.threads[index_of(seen.first)].doing;
  if (doing.blocker != Blocker::lock && doing.blocker != Blocker::join) return;
  doing.awaited.reset();
  if (is_thread(seen.second)) doing.awaited = static_cast<ThreadId>(seen.second);
}

// A trace is not trusted, so every number that becomes an index is checked.
class WorldChange {
 public:
  WorldChange(const Trace& trace, const Record& record, State& state)
      : trace_(trace),
        record_(record),
        world_(state.world),
        step_(static_cast<std::uint32_t>(state.step())) {}

  void observe(const Observation& seen) {
    if (seen.kind == Observed::unmeasured) world_.unmeasured_step = step_;
    if (seen.kind == Observed::client) meet_client(seen);
    if (seen.kind == Observed::lapsed && seen.descriptor < 0) ++world_.survey;
    if (seen.kind == Observed::closed && seen.descriptor < 0) close_all();
    if (!is_number(seen.descriptor)) return;
    if (seen.kind == Observed::opened) return open(seen);
    if (seen.kind == Observed::call) return note_call(seen.descriptor, seen.first);
    if (world_.descriptor(seen.descriptor).open) update(entry(seen.descriptor), seen);
  }

  void note_call(int number, std::int64_t packed) {
    const IoCall call = IoCall::unpacked(packed);
    const OpenDescriptor& known = world_.descriptor(number);
    world_.stepping_descriptor = number;
    // Another thread may have opened the number again before a close takes its step.
    const bool closes = call.function == IoFunction::close;
    if (!is_number(number) || known.open == closes || (closes && call.result < 0)) return;
    OpenDescriptor& descriptor = entry(number);
    descriptor.last_call = call;
    descriptor.last_call_at = step_;
    if (takes_bytes(call.function)) descriptor.bytes_read += std::max(call.result, 0);
    if (gives_bytes(call.function)) descriptor.bytes_written += std::max(call.result, 0);
  }

  void note_action() {
    const Action& action = trace_.actions[static_cast<std::size_t>(record_.value)].action;
    if (static_cast<Outcome>(record_.index) > Outcome::unrepeatable) return;
    if (action.kind == Action::Kind::input_line) {
      world_.bytes_typed += std::ssize(action.text) + 1;
      world_.last_typed = step_;
    }
    if (action.kind == Action::Kind::input_line || action.kind == Action::Kind::close_input)
      world_.stepping_descriptor = 0;
    if (world_.stepping_client != ClientId::none) act_as_client(action);
  }

  void note_news() {
    if (world_.stepping_client == ClientId::none) return;
    ClientState& client = stepping_client();
    client.awaiting_since.reset();
    if (record_.kind == Step::client_saw_close) {
      client.phase = ClientPhase::disconnected;
      return;
    }
    client.bytes_received += std::ssize(trace_.texts[static_cast<std::size_t>(record_.value)]);
    client.last_received = step_;
  }

 private:
  static bool is_number(std::int64_t number) { return number >= 0 && number < descriptor_limit; }

  OpenDescriptor& entry(int number) {
    return world_.descriptors.to_change(static_cast<std::size_t>(number));
  }
  ClientState& stepping_client() {
    return world_.clients.to_change(index_of(world_.stepping_client));
  }

  void open(const Observation& seen) {
    close(seen.descriptor);
    ++world_.open_count;
    const bool is_known = seen.bits <= index_of(DescriptorKind::epoll);
    entry(seen.descriptor) = {.kind = static_cast<DescriptorKind>(is_known ? seen.bits : 0),
                              .open = true,
                              .of_library = seen.second != 0,
                              .opened_by = static_cast<PlaceId>(seen.first),
                              .opened_at = step_};
  }

  void close(int number) {
    const OpenDescriptor gone = world_.descriptor(number);
    if (!gone.open) return;
    --world_.open_count;
    entry(number).open = false;
    entry(number).watched = 0;
    if (world_.descriptor(gone.peer).peer == number) entry(gone.peer).peer = -1;
    if (world_.client(gone.client).descriptor == number)
      world_.clients.to_change(index_of(gone.client)).descriptor = -1;
    if (world_.client_listener != number) return;
    world_.client_listener = -1;
    world_.accept_queue.clear();
  }

  void close_all() {
    for (int number = 0; world_.open_count > 0; ++number) close(number);
  }

  void update(OpenDescriptor& descriptor, const Observation& seen) {
    switch (seen.kind) {
      case Observed::listens:
        descriptor.kind = DescriptorKind::listener;
        if (seen.bits != 0) world_.client_listener = seen.descriptor;
        return;
      case Observed::paired:
        if (!is_number(seen.first) || !world_.descriptor(static_cast<int>(seen.first)).open) return;
        descriptor.peer = static_cast<int>(seen.first);
        entry(descriptor.peer).peer = seen.descriptor;
        return;
      case Observed::accepted: return accept(descriptor, seen);
      case Observed::closed: return close(seen.descriptor);
      case Observed::levels: return measure(descriptor, seen);
      case Observed::capacities:
        descriptor.latest.receive_capacity = measured_count(seen.first);
        descriptor.latest.send_capacity = measured_count(seen.second);
        return;
      case Observed::totals:
        descriptor.latest.total_received = seen.first;
        descriptor.latest.total_written = seen.second;
        return;
      case Observed::lapsed: descriptor.survey = 0; return;
      case Observed::watched:
        descriptor.watched = static_cast<std::uint16_t>(seen.bits);
        descriptor.watcher = method_numbered(seen.first);
        return;
      case Observed::reported:
        descriptor.reported = static_cast<std::uint16_t>(seen.bits);
        descriptor.reported_at = step_;
        return;
      default: return;
    }
  }

  void measure(OpenDescriptor& descriptor, const Observation& seen) const {
    const auto has = [&](std::uint32_t bit) { return (seen.bits & bit) != 0; };
    const bool listens = descriptor.kind == DescriptorKind::listener;
    Measurement& now = descriptor.latest;
    if (!has(kernel_bit::lasting)) now = {};
    now.unread = listens ? 0 : measured_count(seen.first);
    now.waiting = listens ? measured_count(seen.first) : -1;
    now.unsent = measured_count(seen.second);
    now.readable = has(kernel_bit::readable);
    now.writable = has(kernel_bit::writable);
    now.hung_up = has(kernel_bit::hung_up);
    now.error = has(kernel_bit::error);
    now.end_of_file = has(kernel_bit::end_of_file);
    descriptor.nonblocking = has(kernel_bit::nonblocking);
    descriptor.measured_at = step_;
    descriptor.survey = has(kernel_bit::lasting) ? world_.survey : 0;
  }

  void accept(OpenDescriptor& descriptor, const Observation& seen) {
    if (seen.first <= 0 || seen.first >= static_cast<std::int64_t>(world_.clients.size())) return;
    descriptor.client = world_.stepping_client = static_cast<ClientId>(seen.first);
    std::vector<ClientId>& queue = world_.accept_queue;
    if (const auto first = std::find(queue.begin(), queue.end(), descriptor.client);
        first != queue.end()) {
      queue.erase(first);
    }
    if (seen.bits == 0) return;
    ClientState& client = stepping_client();
    client.descriptor = seen.descriptor;
    if (client.phase == ClientPhase::queued) client.phase = ClientPhase::accepted;
  }

  void meet_client(const Observation& seen) {
    if (seen.first <= 0 || seen.first > static_cast<std::int64_t>(world_.clients.size())) return;
    world_.stepping_client = static_cast<ClientId>(seen.first);
    stepping_client().name = static_cast<std::uint32_t>(seen.second);
    world_.stepping_descriptor = stepping_client().descriptor;
  }

  void act_as_client(const Action& action) {
    ClientState& client = stepping_client();
    switch (action.kind) {
      case Action::Kind::client_connect:
        client = {.name = client.name, .phase = ClientPhase::queued};
        world_.accept_queue.push_back(world_.stepping_client);
        world_.stepping_descriptor = world_.client_listener;
        return;
      case Action::Kind::client_send:
        client.bytes_sent += std::ssize(action.text);
        client.last_sent = step_;
        if (!client.awaiting_since) client.awaiting_since = record_.time();
        return;
      case Action::Kind::client_stall: client.stalled = true; return;
      case Action::Kind::client_resume: client.stalled = false; return;
      case Action::Kind::client_hang_up:
        client.phase = ClientPhase::hung_up;
        client.stalled = false;
        client.awaiting_since.reset();
        return;
      default: return;
    }
  }

  const Trace& trace_;
  const Record& record_;
  WorldState& world_;
  std::uint32_t step_;
};

}  // namespace

bool changes_activity(Step kind) {
  return stopping_steps.contains(kind) || waking_steps.contains(kind);
}

void change_world(const Trace& trace, const Record& record, State& state) {
  WorldState& world = state.world;
  world.stepping_descriptor = other_descriptor_steps.contains(record.kind) ? record.index : -1;
  world.stepping_client = ClientId::none;
  WorldChange change(trace, record, state);
  const std::size_t first_seen = world.observations;
  for (; world.observations < trace.observations.size() &&
         trace.observations[world.observations].step < state.steps;
       ++world.observations) {
    change.observe(trace.observations[world.observations]);
  }

  if (changes_activity(record.kind))
    state.threads[index_of(record.thread)].doing = activity_after(record, state);
  for (std::size_t at = first_seen; at < world.observations; ++at)
    detail_activity(trace.observations[at], record, state);
  if (call_steps.contains(record.kind)) change.note_call(record.index, record.value);
  if (record.kind == Step::outside_action) change.note_action();
  if (record.kind == Step::client_received || record.kind == Step::client_saw_close)
    change.note_news();
}

}  // namespace loopscope
