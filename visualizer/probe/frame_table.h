// Call stacks as numbers. Each distinct stack is described to the runner once, and after that is
// looked up. Every step does so, which is why the lookup is inline.
#pragma once

#include <atomic>
#include <bit>

#include "probe/channel.h"
#include "probe/system.h"
#include "reactor/trace/listener.h"

namespace loopscope::probe {

struct FrameKey {
  std::uint64_t code;     // the address of the function, or of its name
  std::uint64_t context;  // its parent, kind and line, which are never all 0

  static constexpr int kind_shift = 32;
  static constexpr int line_shift = 35;

  constexpr FrameKey(FrameId parent, FrameKind kind, std::uint64_t address, std::uint32_t line = 0)
      : code(address),
        context(parent | static_cast<std::uint64_t>(kind) << kind_shift |
                std::uint64_t{line} << line_shift) {}
  FrameKey(FrameId parent, FrameKind kind, const Site& site)
      : FrameKey(parent, kind, number_of(site.function),
                 static_cast<std::uint32_t>(site.line) << 8 | site.more_lines) {}

  static constexpr FrameId parent_in(std::uint64_t word) { return static_cast<FrameId>(word); }
  static constexpr FrameKind kind_in(std::uint64_t word) {
    return static_cast<FrameKind>(word >> kind_shift & 7);
  }
};

// Threads share these through std::atomic_ref. A million std::atomic are more than Clang will
// construct while it compiles, and the table is used before any constructor runs.
struct Frame {
  std::uint64_t code;
  std::uint64_t context;  // 0 until the runner has been told of the frame
  FrameId next;           // another with the same home
  bool taken;

  [[nodiscard]] std::uint64_t load_context() {
    return std::atomic_ref(context).load(std::memory_order_acquire);
  }
  [[nodiscard]] bool is(FrameKey key) { return load_context() == key.context && code == key.code; }
};

// A frame's id is its hash, its home, unless another came there first. So the processor can go on
// with the likely id while it checks it. The others are numbered after the homes.
inline constexpr int frame_home_bits = 16;
extern constinit std::array<Frame, frame_limit> frames;

constexpr FrameId home_of(FrameKey key) {
  const std::uint64_t mixed = (key.code ^ std::rotl(key.context, 32)) * 0x9e3779b97f4a7c15;
  return 1 + static_cast<FrameId>(mixed >> (64 - frame_home_bits));
}

// Tells the runner of the frame, if it is new.
FrameId find_or_add_frame(FrameKey key, const Site* site);

[[gnu::always_inline]] inline FrameId frame_of(FrameKey key, const Site* site) {
  const FrameId home = home_of(key);
  return frames[home].is(key) ? home : find_or_add_frame(key, site);
}

inline FrameId engine_frame(FrameId parent, FrameKind kind, const Site& site) {
  return frame_of({parent, kind, site}, &site);
}

inline FrameId program_frame(FrameId parent, FrameKind kind, std::uint64_t address) {
  return frame_of({parent, kind, address}, nullptr);
}

inline FrameId parent_of(FrameId frame) {
  return FrameKey::parent_in(frames[frame].load_context());
}

inline FrameKind kind_of(FrameId frame) {
  return FrameKey::kind_in(frames[frame].load_context());
}

}  // namespace loopscope::probe
