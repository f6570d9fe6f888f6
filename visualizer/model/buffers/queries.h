// Questions about evbuffers, bufferevents and listeners at one step, and words for them.
#pragma once

#include <string>
#include <string_view>

#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

// BEV_EVENT_ bits, which 1.4 calls EVBUFFER_.
namespace happening {
inline constexpr int reading = 0x01;
inline constexpr int writing = 0x02;
inline constexpr int eof = 0x10;
inline constexpr int error = 0x20;
inline constexpr int timeout = 0x40;
inline constexpr int connected = 0x80;
}  // namespace happening

// The state holds no size above this.
inline constexpr std::int64_t largest_size = std::int64_t{1} << 56;

// The living bufferevent that has this descriptor, or `none`.
ObjectId bufferevent_on(const State& state, int descriptor);

// The object that an event or a buffer is a part of, or `none`.
ObjectId owner_of(const Trace& trace, const State& state, Thing part);
// The same, but an object that is not a part gives itself.
ObjectId whole_of(const Trace& trace, const State& state, Thing thing);

// The bytes in a buffer's chains. Within a call, total_len may have yet to follow them.
std::int64_t bytes_in_chains(const BufferState& buffer);
// The same while this step moves chains between buffers, and otherwise total_len.
std::int64_t length_at(const Record& record, const BufferState& buffer);

std::string bytes_text(std::int64_t count);        // "1 byte", "4,096 bytes"
std::string happenings_text(int bits);             // "READING|EOF"
std::string object_text(const Identity& object);   // "bufferevent on_read", "evbuffer#2"
std::string_view hindrance_text(Hindrance cause);  // "its writing is disabled"

}  // namespace loopscope
