#include "course/exercise/holdings.h"

#include <map>
#include <set>

#include "course/queries/cue.h"
#include "trace/bits.h"

namespace loopscope {
namespace {

// Of those that were allocated in the stretch.
std::int64_t blocks_held(const Evidence& evidence) {
  std::set<std::int32_t> held;
  for (const Record& record : evidence.since) {
    if (record.kind == Step::block_allocated) held.insert(record.index);
    if (record.kind == Step::block_freed) held.erase(record.index);
  }
  return std::ssize(held);
}

// In every evbuffer, and in the blocks that were allocated in the stretch.
std::int64_t bytes_held(const Evidence& evidence) {
  std::map<std::int32_t, std::int64_t> sizes;
  for (const Record& record : evidence.since) {
    if (record.kind == Step::block_allocated) sizes[record.index] = record.value;
    if (record.kind == Step::block_freed) sizes.erase(record.index);
  }
  std::int64_t bytes = 0;
  for (const auto& [block, size] : sizes) bytes += size;
  for (std::size_t id = 1; id < evidence.now.trace.objects.size(); ++id) {
    const BufferState& buffer = evidence.now.state.buffers.buffer(static_cast<ObjectId>(id));
    if (buffer.life == Life::alive) bytes += buffer.total_len;
  }
  return bytes;
}

// Of the events, evbuffers and bufferevents that the library allocated in the stretch.
std::int64_t objects_held(const Evidence& evidence) {
  const Pattern new_event{.kinds = {Step::event_set}, .function = "event_new"};
  std::set<Thing> held;
  for (const Record& record : evidence.since) {
    if (record.kind == Step::buffer_made || record.kind == Step::bufferevent_made ||
        new_event.matches(evidence.now.trace, record)) {
      held.insert(record.subject);
    }
    if (record.kind == Step::event_freed || record.kind == Step::object_freed)
      held.erase(record.subject);
  }
  return std::ssize(held);
}

std::vector<const EventState*> programs_pending_events(const Moment& now) {
  std::vector<const EventState*> pending;
  for (std::size_t id = 1; id < now.trace.events.size(); ++id) {
    const EventState& event = now.state.event(static_cast<EventId>(id));
    if ((event.ev_flags & (flag::inserted | flag::timeout)) != 0 &&
        (event.ev_flags & flag::internal) == 0) {
      pending.push_back(&event);
    }
  }
  return pending;
}

std::int64_t events_pending(const Evidence& evidence) {
  return std::ssize(programs_pending_events(evidence.now));
}

// A client's descriptor is held while it is open, and while an event still watches its number.
std::int64_t connections_held(const Evidence& evidence) {
  const WorldState& world = evidence.now.state.world;
  std::set<int> held;
  for (std::size_t id = 1; id < world.clients.size(); ++id)
    held.insert(world.client(static_cast<ClientId>(id)).descriptor);
  for (const EventState* event : programs_pending_events(evidence.now)) {
    const bool watches = (event->ev_events & (condition::read | condition::write)) != 0;
    if (watches && world.descriptor(event->ev_fd).client != ClientId::none)
      held.insert(event->ev_fd);
  }
  held.erase(-1);
  return std::ssize(held);
}

}  // namespace

std::optional<Fact> holdings_fact(Line line) {
  for (const auto& [words, counter] :
       {std::pair("blocks held", &blocks_held), std::pair("connections held", &connections_held),
        std::pair("bytes held", &bytes_held), std::pair("objects held", &objects_held),
        std::pair("events pending", &events_pending)}) {
    if (!same_ignoring_case(line.text, words)) continue;
    const auto read = [count = counter](const Evidence& evidence) {
      return reading_of(Unit::number, count(evidence));
    };
    return Fact{.unit = Unit::number, .read = read, .text = words, .line = line.number};
  }
  return std::nullopt;
}

}  // namespace loopscope
