// What surrounds the reactor: the program's descriptors, what the kernel holds for them, and the
// clients that loopscope plays. model/world/queries.h answers questions about these.
#pragma once

#include <optional>
#include <vector>

#include "model/state/paged_table.h"
#include "reactor/trace/step.h"
#include "trace/ids.h"
#include "trace/io_call.h"
#include "trace/observation.h"

namespace loopscope {

// From 1, in the order in which they first tried to connect. One name is one client.
enum class ClientId : std::uint32_t { none };

// The kernel's answers. A count of -1 is one that it does not keep for this kind of descriptor.
struct Measurement {
  std::int32_t unread = -1;  // of a datagram socket, only the next datagram
  // Written, and not yet taken by the far end. For a pipe or a Unix socket these are the very bytes
  // that its peer has as `unread`.
  std::int32_t unsent = -1;
  std::int32_t waiting = -1;  // connections in a listener's accept queue
  // A socket's include the kernel's own overhead, so that a buffer is full when it is not
  // `writable`, and not when it holds this much. A listener's is its backlog.
  std::int32_t receive_capacity = -1;
  std::int32_t send_capacity = -1;
  std::int64_t total_received = -1;  // by TCP, however they were then read. Its FIN counts as one
  std::int64_t total_written = -1;   // to TCP, by whatever call
  bool readable = false;             // a read or an accept would not block
  bool writable = false;
  bool hung_up = false;  // the far end will send no more
  bool error = false;
  bool end_of_file = false;  // a read would give 0

  bool operator==(const Measurement&) const = default;
};

struct OpenDescriptor {
  DescriptorKind kind = DescriptorKind::unknown;  // stdin is descriptor 0, of whatever kind
  bool open = false;                              // once closed, the rest stays as it was
  bool of_library = false;                        // the engine opened it
  std::optional<bool> nonblocking;
  std::int32_t peer = -1;  // the other end of a pipe or a connection, while the program has it open
  ClientId client = ClientId::none;
  PlaceId opened_by = PlaceId::none;  // the call, with its stack
  std::uint32_t opened_at = 0;        // the step from which it is known

  // What the program's own epoll, poll or select watches. BaseState::descriptors has the engine's.
  Method watcher = Method::none;
  std::uint16_t watched = 0;   // conditions
  std::uint16_t reported = 0;  // by the wait that ended at the step below
  std::uint32_t reported_at = 0;

  IoCall last_call;  // the program's or the engine's
  std::uint32_t last_call_at = 0;
  std::int64_t bytes_read = 0;  // by the calls that were seen
  std::int64_t bytes_written = 0;

  // It may be old: State::measured gives it only while it is true.
  Measurement latest;
  std::optional<std::uint32_t> measured_at;
  std::uint32_t survey = 0;  // if this is the world's, it has not changed since

  bool operator==(const OpenDescriptor&) const = default;
};

enum class ClientPhase : std::uint8_t {
  refused,       // it could not connect. On loopback, connecting itself takes no time
  queued,        // connected, and waiting to be accepted
  accepted,      //
  hung_up,       // by its own choice
  disconnected,  // it has found that the program closed the connection
};

// The counts are of its latest connection.
struct ClientState {
  std::uint32_t name = 0;  // among the trace's texts
  ClientPhase phase = ClientPhase::refused;
  bool stalled = false;          // it is not reading
  std::int32_t descriptor = -1;  // the program's end, from accept until close
  std::int64_t bytes_sent = 0;
  std::int64_t bytes_received = 0;
  std::optional<Micros> awaiting_since;        // its first send that nothing has come back after
  std::optional<std::uint32_t> last_sent;      // the step
  std::optional<std::uint32_t> last_received;  // the step

  bool operator==(const ClientState&) const = default;
};

enum class ThreadPhase : std::uint8_t { running, asleep, blocked, ended };

// A wait for the lock of a base is in ThreadsState instead.
struct ThreadActivity {
  ThreadPhase phase = ThreadPhase::running;  // `asleep` is for Blocker::wait alone
  Blocker blocker = Blocker::none;
  Method method = Method::none;  // of a wait
  std::int32_t descriptor = -1;  // of a read, write, accept or connect
  Micros since{};
  IoFunction function = IoFunction::none;  // of a read, write or accept, if the trace says
  std::optional<ThreadId> awaited;         // the holder of its lock, or the thread that it joins

  bool operator==(const ThreadActivity&) const = default;
};

struct WorldState {
  PagedTable<OpenDescriptor> descriptors{0};  // by number
  PagedTable<ClientState> clients{1};         // by id
  std::int32_t open_count = 0;
  std::int32_t client_listener = -1;        // the descriptor that clients connect to
  std::vector<ClientId> accept_queue;       // those of its connections that are ours, oldest first
  std::int64_t bytes_typed = 0;             // to stdin, by loopscope
  std::optional<std::uint32_t> last_typed;  // the step

  // What the latest step is about, if anything.
  std::int32_t stepping_descriptor = -1;
  ClientId stepping_client = ClientId::none;

  std::size_t observations = 0;  // that have been applied
  std::uint32_t survey = 1;      // goes up when all measurements lapse
  std::optional<std::uint32_t> unmeasured_step;

  // A number or an id that has not appeared gives a blank entry.
  [[nodiscard]] const OpenDescriptor& descriptor(int number) const;
  [[nodiscard]] const ClientState& client(ClientId id) const;

  bool operator==(const WorldState&) const = default;
};

}  // namespace loopscope
