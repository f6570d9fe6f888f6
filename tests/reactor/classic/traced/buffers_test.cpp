#include "buffer_properties.h"
#include "classic/buffers/bufferevent_io.h"

namespace loopscope::testing {

void require_same(Recording& recording, const evbuffer& buf) {
  const BufferState& copy = recording.state().buffers.buffer(recording.object_at(buf));
  REQUIRE(copy.life == Life::alive);
  REQUIRE(copy.flat);
  REQUIRE(copy.total_len == buf.off);
  REQUIRE(copy.callbacks == (buf.cb ? 1 : 0));
  REQUIRE(copy.chains.size() == (buf.orig_buffer ? 1 : 0));
  for (const ChainState& array : copy.chains.all()) {
    REQUIRE(array.buffer_len == buf.totallen);
    REQUIRE(array.misalign == buf.misalign);
    REQUIRE(array.off == buf.off);
  }
}

void require_same(Recording& recording, const bufferevent& bev) {
  const BuffereventState copy = recording.state().buffers.bufferevent(recording.object_at(bev));
  BuffereventState real = with_public_fields(recording, bev, copy);
  real.read.timeout = std::chrono::seconds(bev.timeout_read);
  real.write.timeout = std::chrono::seconds(bev.timeout_write);
  real.read_suspended = bev.input->cb == bufferevent_read_pressure_cb;
  REQUIRE(copy == real);
}

TEST_CASE("the buffers rebuilt from a random program's trace equal those in memory") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Recording recording;
    RandomBuffers(seed, comparing_with(recording)).run(200);
    require_all_freed(recording.state().buffers);
    if (seed < 4) require_well_told(recording.trace);
    if (seed < 1) require_seeking_agrees(recording.trace, seed);
  }
}

}  // namespace loopscope::testing
