// What holds for the trace of any program with buffers, on either engine.
#pragma once

#include "explain/why/why.h"
#include "random_buffers.h"
#include "same_as_memory.h"
#include "seeking.h"
#include "story.h"

namespace loopscope::testing {

// Each engine's tests define these two.
void require_same(Recording& recording, const evbuffer& buf);
void require_same(Recording& recording, const bufferevent& bev);

// The fields that both engines' bufferevents have, laid over `copy`.
inline BuffereventState with_public_fields(Recording& recording, const bufferevent& bev,
                                           BuffereventState copy) {
  const auto lay_over = [&](DirectionState& half, const event& ev, const evbuffer& buf,
                            const event_watermark& marks, int direction, bool has_callback) {
    half.event = id_of(recording, &ev);
    half.buffer = recording.object_at(buf);
    half.low = static_cast<std::int64_t>(marks.low);
    half.high = static_cast<std::int64_t>(marks.high);
    half.enabled = (bev.enabled & direction) != 0;
    half.has_callback = has_callback;
    require_same(recording, ev);
    require_same(recording, buf);
    REQUIRE(recording.state().buffers.buffer(half.buffer).parent == recording.object_at(bev));
  };
  lay_over(copy.read, bev.ev_read, *bev.input, bev.wm_read, EV_READ, bev.readcb != nullptr);
  lay_over(copy.write, bev.ev_write, *bev.output, bev.wm_write, EV_WRITE, bev.writecb != nullptr);
  copy.has_eventcb = bev.errorcb != nullptr;
  copy.life = Life::alive;
  return copy;
}

inline RandomBuffers::Inspect comparing_with(Recording& recording) {
  return [&recording](const RandomBuffers& program) {
    for (const evbuffer* buf : program.own) require_same(recording, *buf);
    for (const bufferevent* bev : program.bufferevents) {
      if (bev) require_same(recording, *bev);
    }
  };
}

inline void require_all_freed(const BufferLayerState& layer) {
  REQUIRE(layer.chains_made > 0);
  REQUIRE(layer.chain_count == 0);
  for (std::size_t id = 0; id < layer.buffers.size(); ++id)
    REQUIRE(layer.buffers[id].life != Life::alive);
  for (std::size_t id = 0; id < layer.bufferevents.size(); ++id)
    REQUIRE(layer.bufferevents[id].life != Life::alive);
}

// Every sentence fits the window, and every call of the program has a reason before "Called".
inline void require_well_told(const Trace& trace) {
  Replay replay(trace);
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    replay.seek(step);
    const std::string text = sentence(replay.moment());
    if (text.size() > 160) FAIL_CHECK(text);
    if (replay.record().kind != Step::callback) continue;
    const Explanation why = why_it_ran(replay, step);
    CAPTURE(step);
    REQUIRE(why.chain.size() > 1);
    REQUIRE(why.chain.back().step == step);
  }
}

}  // namespace loopscope::testing
