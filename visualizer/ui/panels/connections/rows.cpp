#include "ui/panels/connections/rows.h"

#include <algorithm>

#include "model/buffers/queries.h"
#include "model/world/queries.h"
#include "trace/bits.h"
#include "ui/panels/descriptors.h"

namespace loopscope {
namespace {

// Whether the program does more with one end of a pair than write to it.
bool is_attended(const Scene& scene, int fd) {
  const OpenDescriptor& known = scene.state().world.descriptor(fd);
  return known.bytes_read > 0 || bufferevent_on(scene.state(), fd) != ObjectId::none ||
         (known.latest.unread > 0 && known.kind != DescriptorKind::pipe_writer) ||
         watched_conditions(scene.state(), fd) != 0 ||
         thread_blocked_on(scene, fd, condition::read) ||
         thread_blocked_on(scene, fd, condition::write);
}

std::optional<ConnectionRow> row_of_descriptor(const Scene& scene, int fd) {
  const OpenDescriptor& known = scene.state().world.descriptor(fd);
  const int watched = watched_conditions(scene.state(), fd);
  const bool just_closed =
      known.last_call.function == IoFunction::close && known.last_call_at == scene.replay.step();
  if (!known.open && !just_closed) {
    // The trace is too old to describe it, or it was closed under its event.
    if (watched == 0) return std::nullopt;
    return ConnectionRow{.fd = fd,
                         .inward = (watched & ~condition::write) != 0,
                         .outward = (watched & condition::write) != 0};
  }
  if (is_shown_by_peer(scene, fd)) return std::nullopt;

  ConnectionRow row{.fd = fd, .client = known.client, .inward = true};
  switch (known.kind) {
    case DescriptorKind::listener: return row;
    case DescriptorKind::tcp:
    case DescriptorKind::udp: row.outward = true; return row;
    case DescriptorKind::unix_socket:
    case DescriptorKind::other_socket: row.outward = !known.of_library || known.peer < 0; break;
    case DescriptorKind::pipe_writer: std::swap(row.inward, row.outward); break;
    case DescriptorKind::epoll:
    case DescriptorKind::file:
    case DescriptorKind::device:
      if (watched == 0 && fd != 0) return std::nullopt;
      break;
    default: row.outward = (watched & condition::write) != 0;
  }
  if (known.of_library && !is_attended(scene, fd)) return std::nullopt;
  return row;
}

// Only one end of a pipe leaves a half of its bufferevent with nothing to do.
ConnectionRow with_bufferevent(const Scene& scene, ConnectionRow row, ObjectId id) {
  const BufferLayerState& layer = scene.state().buffers;
  const BuffereventState& whole = layer.bufferevent(id);
  const DescriptorKind kind = scene.state().world.descriptor(row.fd).kind;
  row.bufferevent = id;
  row.inward = kind != DescriptorKind::pipe_writer || whole.read.enabled;
  row.outward =
      kind != DescriptorKind::pipe_reader || layer.buffer(whole.write.buffer).total_len > 0;
  return row;
}

Waiter::Standing standing_of(const Scene& scene, EventId id) {
  for (const ThreadState& thread : scene.state().threads) {
    if (!scene.state().ended &&
        std::ranges::count(thread.callbacks, id, &RunningCallback::event) > 0)
      return Waiter::Standing::running;
  }
  const int flags = scene.event(id).ev_flags;
  if ((flags & (flag::active | flag::active_later)) != 0) return Waiter::Standing::queued;
  return (flags & flag::inserted) != 0 ? Waiter::Standing::pending : Waiter::Standing::not_added;
}

void offer_waiter(Waiter& waiter, EventId id, Waiter::Standing standing) {
  const auto added = [](Waiter::Standing one) { return one != Waiter::Standing::not_added; };
  const int others = waiter.others + (added(waiter.standing) && added(standing) ? 1 : 0);
  if (standing >= waiter.standing) waiter = {id, standing};
  waiter.others = others;
}

}  // namespace

bool is_shown_by_peer(const Scene& scene, int fd) {
  const OpenDescriptor& known = scene.state().world.descriptor(fd);
  if (!known.open || known.peer < 0 || known.kind == DescriptorKind::pipe_reader ||
      is_attended(scene, fd))
    return false;
  return known.kind == DescriptorKind::pipe_writer || fd < known.peer ||
         is_attended(scene, known.peer);
}

bool has_library_objects(const History& run) {
  return run.saw(Step::bufferevent_made) || run.saw(Step::listener_made);
}

std::vector<ConnectionRow> connection_rows(const Scene& scene) {
  const WorldState& world = scene.state().world;
  std::size_t numbers =
      std::max(world.descriptors.size(), scene.state().buffers.by_descriptor.size());
  for (const BaseState& base : scene.state().bases)
    numbers = std::max(numbers, base.descriptors.size());

  std::vector<ConnectionRow> rows;
  for (int fd = 0; fd < static_cast<int>(numbers); ++fd) {
    std::optional<ConnectionRow> row = row_of_descriptor(scene, fd);
    if (const ObjectId id = bufferevent_on(scene.state(), fd); id != ObjectId::none)
      row = with_bufferevent(scene, row.value_or(ConnectionRow{.fd = fd}), id);
    if (row) rows.push_back(*row);
  }
  for (const ClientId client : world.accept_queue)
    rows.push_back({.client = client, .inward = true});

  // A client whose connection the program has closed is shown until it knows.
  for (std::size_t index = 1; index < world.clients.size(); ++index) {
    const auto id = static_cast<ClientId>(index);
    const ClientState& client = world.client(id);
    const bool cut_off = client.phase == ClientPhase::accepted && client.descriptor < 0;
    if ((cut_off || id == world.stepping_client) &&
        std::ranges::find(rows, id, &ConnectionRow::client) == rows.end()) {
      rows.push_back({.client = id});
    }
  }

  const PagedTable<BuffereventState>& bufferevents = scene.state().buffers.bufferevents;
  for (std::uint32_t index = 1; index < bufferevents.size(); ++index) {
    const BuffereventState& one = bufferevents[index];
    if (one.life == Life::alive &&
        bufferevent_on(scene.state(), scene.event(one.read.event).ev_fd) != ObjectId{index})
      rows.push_back(with_bufferevent(scene, {}, ObjectId{index}));
  }
  return rows;
}

void find_waiters(const Scene& scene, std::span<ConnectionRow> rows) {
  rows = {rows.begin(), std::ranges::find(rows, -1, &ConnectionRow::fd)};
  if (rows.empty()) return;
  const PagedTable<EventState>& events = scene.state().events;
  for (std::uint32_t index = 1; index < events.size(); ++index) {
    const EventState& event = events[index];
    if (event.ev_fd < rows.front().fd || event.ev_fd > rows.back().fd ||
        event.life != Life::alive || (event.ev_events & condition::signal) != 0) {
      continue;
    }
    ConnectionRow& row = *std::ranges::lower_bound(rows, event.ev_fd, {}, &ConnectionRow::fd);
    if (row.fd != event.ev_fd) continue;
    const ObjectId owner = owner_of(scene.trace(), scene.state(), EventId{index});
    if (scene.state().buffers.listener(owner).life == Life::alive) row.listener = owner;
    const Waiter::Standing standing = standing_of(scene, EventId{index});
    if ((event.ev_events & (condition::read | condition::closed)) != 0)
      offer_waiter(row.reader, EventId{index}, standing);
    if ((event.ev_events & condition::write) != 0)
      offer_waiter(row.writer, EventId{index}, standing);
  }
}

const ConnectionRow* subject_row(const Scene& scene, std::span<const ConnectionRow> rows) {
  const WorldState& world = scene.state().world;
  const auto find = [&](auto wanted, auto member) -> const ConnectionRow* {
    const auto row = std::ranges::find(rows, wanted, member);
    return row == rows.end() ? nullptr : &*row;
  };
  if (world.stepping_client != ClientId::none) {
    if (const auto* row = find(world.stepping_client, &ConnectionRow::client)) return row;
  }
  const BufferLayerState& layer = scene.state().buffers;
  const ObjectId whole = whole_of(scene.trace(), scene.state(), scene.record().subject);
  if (layer.bufferevent(whole).life == Life::alive) return find(whole, &ConnectionRow::bufferevent);
  const int fd = layer.listener(whole).life == Life::alive
                     ? scene.event(layer.listener(whole).event).ev_fd
                     : subject_descriptor(scene);
  if (fd < 0) return nullptr;
  if (const auto* row = find(fd, &ConnectionRow::fd)) return row;
  const int peer = world.descriptor(fd).peer;
  return peer < 0 ? nullptr : find(peer, &ConnectionRow::fd);
}

std::optional<int> subject_call(const Scene& scene) {
  const WorldState& world = scene.state().world;
  const OpenDescriptor& known = world.descriptor(world.stepping_descriptor);
  if (known.last_call.function == IoFunction::none || known.last_call_at != scene.replay.step())
    return std::nullopt;
  return world.stepping_descriptor;
}

std::optional<ThreadId> thread_blocked_on(const Scene& scene, int fd, int direction) {
  const std::vector<ThreadState>& threads = scene.state().threads;
  for (std::size_t index = 0; index < threads.size() && !scene.state().ended; ++index) {
    const ThreadActivity& doing = threads[index].doing;
    const bool inward = doing.blocker == Blocker::read || doing.blocker == Blocker::accept;
    if (doing.phase == ThreadPhase::blocked && doing.descriptor == fd &&
        inward == (direction == condition::read)) {
      return static_cast<ThreadId>(index);
    }
  }
  return std::nullopt;
}

}  // namespace loopscope
