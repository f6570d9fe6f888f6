// One table for each file of this folder, and what those files share.
#pragma once

#include "model/buffers/queries.h"
#include "model/meanings/shared/phrases.h"

namespace loopscope::buffers {

MeaningTable object_meanings();
MeaningTable evbuffer_meanings();
MeaningTable chain_meanings();
MeaningTable setting_meanings();
MeaningTable traffic_meanings();
MeaningTable pair_meanings();
MeaningTable listener_meanings();

// A record's value as a number of bytes, small enough to add to another.
std::int64_t size_in(const Record& record);
inline std::string bytes_in(const Moment& m) {
  return bytes_text(size_in(m.record));
}

// The entries of a step's subject.
inline BufferState& buffer_in(const Change& c) {
  return c.state.buffers.buffers.to_change(index_of(c.record.subject.object()));
}
inline BuffereventState& bufferevent_in(const Change& c) {
  return c.state.buffers.bufferevents.to_change(index_of(c.record.subject.object()));
}
inline ListenerState& listener_in(const Change& c) {
  return c.state.buffers.listeners.to_change(index_of(c.record.subject.object()));
}
inline const BufferState& buffer_in(const Moment& m) {
  return m.state.buffers.buffer(m.record.subject.object());
}
inline const BuffereventState& bufferevent_in(const Moment& m) {
  return m.state.buffers.bufferevent(m.record.subject.object());
}

// The half of a bufferevent that a step's index names.
inline bool is_reading(const Record& record) {
  return record.index == condition::read;
}
auto& direction_in(const auto& step) {
  auto& bufferevent = bufferevent_in(step);
  return is_reading(step.record) ? bufferevent.read : bufferevent.write;
}

inline bool is_listener(const State& state, const Record& record) {
  return state.buffers.listener(record.subject.object()).life != Life::unborn;
}

// The subject's buffer, marked as the latest to change.
BufferState& changing_buffer(const Change& change);
void note_descriptor(const Change& change, ObjectId bufferevent, int descriptor);

// "bufferevent on_read", "listener on_accept", or a buffer's own name.
std::string subject_text(const Moment& moment);
const std::string& name_of(const Moment& moment, ObjectId id);

}  // namespace loopscope::buffers
