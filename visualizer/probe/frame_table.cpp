#include "probe/frame_table.h"

#include <cstring>

#include "probe/recorder.h"

namespace loopscope::probe {

constinit std::array<Frame, frame_limit> frames{};

namespace {

std::atomic_ref<FrameId> next_of(FrameId id) {
  return std::atomic_ref(frames[id].next);
}

// 0 if none is left.
FrameId take_id(FrameId home) {
  static constinit std::atomic<FrameId> latest{1 << frame_home_bits};
  if (!std::atomic_ref(frames[home].taken).exchange(true)) return home;
  const FrameId id = latest < frame_limit ? ++latest : frame_limit;
  return id < frame_limit ? id : 0;
}

// Two threads may add the same frame at once. That only wastes an id.
[[gnu::cold, gnu::noinline]] FrameId add_frame(FrameKey key, const Site* site) {
  const FrameId parent = FrameKey::parent_in(key.context);
  const FrameId home = home_of(key);
  const FrameId id = take_id(home);
  if (id == 0) return parent;
  const SignalsBlocked blocked;
  if (site) {
    record_text({site->file, std::strlen(site->file) + 1});
    record_text(site->function);
  }
  note(Note::frame, id,
       {.value = site ? site->line : static_cast<std::int64_t>(key.code),
        .index = static_cast<int>(FrameKey::kind_in(key.context)),
        .event = site ? site->more_lines | static_cast<std::uint64_t>(site->cause) << 8 : 0,
        .base = parent});
  frames[id].code = key.code;
  std::atomic_ref(frames[id].context) = key.context;
  if (id == home) return id;
  FrameId first = next_of(home);
  do {
    next_of(id) = first;
  } while (!next_of(home).compare_exchange_weak(first, id));
  return id;
}

}  // namespace

FrameId find_or_add_frame(FrameKey key, const Site* site) {
  for (FrameId id = home_of(key); id != 0; id = next_of(id).load(std::memory_order_acquire)) {
    if (frames[id].is(key)) return id;
  }
  return add_frame(key, site);
}

}  // namespace loopscope::probe
