// libevent's constants, as they appear in a trace. The visualizer includes no engine header.
#pragma once

namespace loopscope {

// ev_events and ev_res.
namespace condition {
inline constexpr int timeout = 0x01;
inline constexpr int read = 0x02;
inline constexpr int write = 0x04;
inline constexpr int signal = 0x08;
inline constexpr int persist = 0x10;
inline constexpr int edge = 0x20;
inline constexpr int finalize = 0x40;
inline constexpr int closed = 0x80;
}  // namespace condition

// ev_flags.
namespace flag {
inline constexpr int timeout = 0x01;
inline constexpr int inserted = 0x02;
inline constexpr int active = 0x08;
inline constexpr int internal = 0x10;
inline constexpr int active_later = 0x20;
inline constexpr int finalizing = 0x40;
inline constexpr int init = 0x80;
}  // namespace flag

// The flags of event_base_loop.
namespace loop_flag {
inline constexpr int nonblock = 0x02;
inline constexpr int no_exit_on_empty = 0x04;
}  // namespace loop_flag

inline constexpr int signal_count = 65;  // NSIG

}  // namespace loopscope
