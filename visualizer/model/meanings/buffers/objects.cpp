// What evbuffers, bufferevents and listeners have in common: parts, references, calls and an end.
#include <algorithm>

#include "model/meanings/buffers/topics.h"
#include "model/meanings/objects.h"

namespace loopscope::buffers {
namespace {

ObjectId owner_in(const Trace& trace, const Record& record, const State& state) {
  return trace.identity(record.subject, state.step()).owner.object();
}

void join_owner(const Change& c) {
  BufferLayerState& layer = c.state.buffers;
  const ObjectId owner = owner_in(c.trace, c.record, c.state);
  const auto role = static_cast<PartRole>(c.record.index);
  if (role == PartRole::listener)
    layer.listeners.to_change(index_of(owner)).event = c.record.event();
  if (layer.bufferevent(owner).life == Life::unborn) return;

  BuffereventState& whole = layer.bufferevents.to_change(index_of(owner));
  switch (role) {
    case PartRole::ev_read:
      whole.read.event = c.record.event();
      return note_descriptor(c, owner, c.event.ev_fd);
    case PartRole::ev_write: whole.write.event = c.record.event(); return;
    case PartRole::deferred: whole.deferred = c.record.event(); return;
    case PartRole::input:
    case PartRole::output:
      (role == PartRole::input ? whole.read : whole.write).buffer = c.record.subject.object();
      buffer_in(c).parent = owner;
      return;
    default: return;
  }
}

std::string say_part(const Moment& m) {
  const bool of_pair = m.state.buffers.bufferevent(owner_in(m.trace, m.record, m.state)).is_pair;
  const auto purpose = [&]() -> std::string_view {
    switch (static_cast<PartRole>(m.record.index)) {
      case PartRole::ev_read:
        return of_pair ? "the timer for the read timeout"
                       : "the event that waits for bytes to read";
      case PartRole::ev_write:
        return of_pair ? "the timer for the write timeout"
                       : "the event that waits for room to write";
      case PartRole::input: return "the buffer for bytes that the program has yet to take";
      case PartRole::output: return "the buffer for bytes that have yet to be sent";
      case PartRole::deferred: return "the queue entry that runs deferred callbacks";
      default: return "the event that waits for connections";
    }
  };
  return fmt::format("{} is {}. The library manages it.", m.name(), purpose());
}

void count_references(const Change& c) {
  const auto count = static_cast<std::int32_t>(c.record.value);
  if (is_listener(c.state, c.record)) {
    listener_in(c).refcnt = count;
  } else if (c.state.buffers.buffer(c.record.subject.object()).life != Life::unborn) {
    buffer_in(c).refcnt = count;
  } else {
    bufferevent_in(c).refcnt = count;
  }
}

std::string say_free_requested(const Moment& m) {
  const std::string lost =
      m.record.value == 0 ? "" : fmt::format(" Its {} of output may never be sent.", bytes_in(m));
  return fmt::format("The program frees {}, so none of its callbacks will run again.{}",
                     subject_text(m), lost);
}

constexpr auto object_table = std::to_array<Meaning>({
    {Step::part_joined, Topic::buffers, Detail::setup, join_owner, say_part},
    {Step::reference_taken, Topic::buffers, Detail::bookkeeping, count_references,
     [](const Moment& m) {
       return fmt::format("refcnt of {} rises to {}, so that it is not freed while it is in use.",
                          subject_text(m), m.record.value);
     }},
    {Step::reference_dropped, Topic::buffers, Detail::bookkeeping, count_references,
     [](const Moment& m) {
       return fmt::format("refcnt of {} falls to {}{}.", subject_text(m), m.record.value,
                          m.record.value == 0 ? ", so it can be freed" : "");
     }},
    {Step::free_requested, Topic::buffers, Detail::key,
     [](const Change& c) { bufferevent_in(c).free_requested = true; }, say_free_requested},
    {Step::bufferevent_unused, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "Nothing uses {} now. Its events are cancelled, and a finalizer is queued to free it.",
           subject_text(m));
     }},
    {Step::socket_closed, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The library closes fd {}, because {} has CLOSE_ON_FREE.", m.record.index,
                          subject_text(m));
     }},
});

std::string say_library_call(const Moment& m) {
  if (m.record.index == condition::finalize)
    return fmt::format("The library's finalizer runs, in the place of {}'s callback.", m.name());
  if (m.record.index == 0)
    return fmt::format("It is the turn of {}, so the callbacks that were deferred can run.",
                       m.name());
  return fmt::format(
      "The loop calls the library's own function for {}, with {}. That decides whether to call the "
      "program.",
      m.name(), conditions_text(m.record.index));
}

}  // namespace

MeaningTable object_meanings() {
  return object_table;
}

std::int64_t size_in(const Record& record) {
  return std::clamp<std::int64_t>(record.value, 0, largest_size);
}

BufferState& changing_buffer(const Change& change) {
  constexpr std::size_t most_recent = 12;
  std::vector<ObjectId>& recent = change.state.buffers.recent;
  const ObjectId id = change.record.subject.object();
  if (recent.empty() || recent.back() != id) {
    std::erase(recent, id);
    if (recent.size() == most_recent) recent.erase(recent.begin());
    recent.push_back(id);
  }
  return buffer_in(change);
}

void note_descriptor(const Change& change, ObjectId bufferevent, int descriptor) {
  if (descriptor >= 0 && descriptor < 1 << 20)
    change.state.buffers.by_descriptor.to_change(descriptor) = bufferevent;
}

std::string subject_text(const Moment& moment) {
  return object_text(moment.trace.subject(moment.record));
}

const std::string& name_of(const Moment& moment, ObjectId id) {
  return moment.trace.identity(id, moment.state.step()).name;
}

void end_object(const Change& c) {
  BufferLayerState& layer = c.state.buffers;
  const ObjectId id = c.record.subject.object();
  if (layer.bufferevent(id).life == Life::alive) bufferevent_in(c).life = Life::freed;
  if (layer.listener(id).life == Life::alive) listener_in(c).life = Life::freed;
  if (layer.buffer(id).life != Life::alive) return;
  layer.chain_count -= std::ssize(layer.buffer(id).chains);
  buffer_in(c) = {.parent = layer.buffer(id).parent, .life = Life::freed};
  std::erase(layer.recent, id);
}

bool is_about_object(const Trace& trace, const Record& record) {
  return record.subject.object() != ObjectId::none ||
         trace.first_identity(record.subject).owner != Thing{};
}

std::string say_call(const Moment& m) {
  if (m.record.kind == Step::library_callback) return say_library_call(m);
  const Identity& subject = m.trace.subject(m.record);
  const ObjectId id = subject.owner != Thing{} && m.record.event() != EventId::none
                          ? subject.owner.object()
                          : m.record.subject.object();
  const BuffereventState& whole = m.state.buffers.bufferevent(id);
  const std::string opening = fmt::format("The library calls {}", subject.callback);
  if (m.state.buffers.listener(id).life != Life::unborn) {
    return opening + (m.record.event() != EventId::none
                          ? " with the new connection. That socket is now the program's."
                          : ", the listener's error callback.");
  }
  if (whole.life == Life::unborn)
    return fmt::format("{}, which the program gave to {}.", opening, subject.name);
  if (m.record.event() == EventId::none)
    return fmt::format("{}, the event callback, with {}.", opening,
                       happenings_text(whole.reported));
  const bool reads = m.record.event() == whole.read.event;
  return fmt::format(
      "{}, the {} callback, with {} in the {}.", opening, reads ? "read" : "write",
      bytes_text(m.state.buffers.buffer((reads ? whole.read : whole.write).buffer).total_len),
      reads ? "input" : "output");
}

}  // namespace loopscope::buffers

namespace loopscope {

std::vector<MeaningTable> buffer_meanings() {
  return {buffers::object_meanings(),  buffers::evbuffer_meanings(), buffers::chain_meanings(),
          buffers::setting_meanings(), buffers::traffic_meanings(),  buffers::pair_meanings(),
          buffers::listener_meanings()};
}

}  // namespace loopscope
