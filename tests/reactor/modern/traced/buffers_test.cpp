#include <sys/mman.h>

#include <set>

#include "buffer_properties.h"
#include "engine.h"

namespace loopscope::testing {
namespace {

void ignore_change(evbuffer* /*buf*/, const evbuffer_cb_info* /*info*/, void* /*arg*/) {}

void act_on_chains(RandomBuffers& program) {
  evbuffer* buf = &program.some_buffer();
  const char* text = RandomBuffers::text.data();
  const int size = program.some_size();
  std::array<iovec, 3> vec{};
  switch (program.roll(12)) {
    case 0: evbuffer_prepend(buf, text, size); break;
    case 1: evbuffer_add_reference(buf, text, size, nullptr, nullptr); break;
    case 2: evbuffer_pullup(buf, size); break;
    case 3: evbuffer_prepend_buffer(&program.some_buffer(), buf); break;
    case 4:
    case 5: evbuffer_remove_buffer(buf, &program.some_buffer(), size); break;
    case 6:
      (size % 4 == 0 ? evbuffer_freeze : evbuffer_unfreeze)(program.own[0], program.roll(2));
      break;
    case 7: evbuffer_defer_callbacks(buf, program.reactor.base); break;
    case 8:
      if (evbuffer_remove_cb(buf, ignore_change, nullptr) == -1)
        evbuffer_add_cb(buf, ignore_change, nullptr);
      break;
    case 9: {
      const int fd = memfd_create("random", 0);
      if (ftruncate(fd, size) == -1 || evbuffer_add_file(buf, fd, 0, -1) == -1) close(fd);
      break;
    }
    default:
      const int pieces = evbuffer_reserve_space(buf, size, vec.data(), 1 + program.roll(3));
      for (iovec& piece : vec) piece.iov_len = program.roll(piece.iov_len + 1);
      evbuffer_commit_space(buf, vec.data(), pieces);
  }
}

void act_on_bufferevent(RandomBuffers& program) {
  bufferevent* bev = program.bufferevents[program.roll(program.bufferevents.size())];
  if (!bev) return;
  const short directions = program.some_directions();
  switch (program.roll(5)) {
    case 0: bufferevent_trigger(bev, directions, BEV_TRIG_DEFER_CALLBACKS); break;
    case 1: bufferevent_trigger_event(bev, BEV_EVENT_CONNECTED, 0); break;
    case 2: bufferevent_set_max_single_read(bev, program.some_size()); break;
    case 3: bufferevent_setfd(bev, bufferevent_getfd(bev)); break;
    default: bufferevent_flush(bev, directions, BEV_FINISHED);
  }
}

void run_buffers(unsigned seed, const RandomBuffers::Inspect& inspect) {
  RandomBuffers program(seed, inspect);
  program.act_in_own_way = [&] {
    program.roll(4) == 0 ? act_on_bufferevent(program) : act_on_chains(program);
  };
  program.make = [&](std::size_t slot, int fd) {
    event_base* base = program.reactor.base;
    const std::size_t other = (slot + 1) % program.bufferevents.size();
    if (program.bufferevents[other] || program.roll(2) == 0) {
      const int options = BEV_OPT_DEFER_CALLBACKS * program.roll(2);
      return program.adopt(slot, bufferevent_socket_new(base, fd, options));
    }
    std::array<bufferevent*, 2> pair{};
    REQUIRE(bufferevent_pair_new(base, 0, pair.data()) == 0);
    program.adopt(slot, pair[0]);
    program.adopt(other, pair[1]);
  };
  program.run(200);
}

ChainState state_of(const evbuffer_chain& chain, std::uint32_t number) {
  const ChainKind borrowed = chain.flags & EVBUFFER_FILE ? ChainKind::file : ChainKind::reference;
  return {static_cast<std::int64_t>(chain.buffer_len), static_cast<std::int64_t>(chain.misalign),
          static_cast<std::int64_t>(chain.off), number,
          chain.is_mutable() ? ChainKind::plain : borrowed};
}

}  // namespace

void require_same(Recording& recording, const evbuffer& buf) {
  const BufferState& copy = recording.state().buffers.buffer(recording.object_at(buf));
  REQUIRE(copy.life == Life::alive);
  REQUIRE(copy.total_len == buf.total_len);
  REQUIRE(copy.refcnt == buf.refcnt);
  REQUIRE(copy.freeze_start == buf.freeze_start);
  REQUIRE(copy.freeze_end == buf.freeze_end);
  int callbacks = 0;
  for (const evbuffer_cb_entry& entry : buf.callbacks) callbacks += entry.cb_func ? 1 : 0;
  REQUIRE(copy.callbacks == callbacks);

  // On the way, the list's own invariants are checked.
  const evbuffer_chain* chain = buf.first;
  const evbuffer_chain* last = nullptr;
  const evbuffer_chain* tail = buf.first;
  for (const ChainState& copied : copy.chains.all()) {
    REQUIRE(chain);
    REQUIRE(copied == state_of(*chain, copied.number));
    if (chain->off > 0) tail = chain;
    last = std::exchange(chain, chain->next);
  }
  REQUIRE(!chain);
  REQUIRE(buf.last == last);
  REQUIRE(*buf.last_with_datap == tail);
}

void require_same(Recording& recording, const bufferevent& bev) {
  const auto& whole = static_cast<const bufferevent_private&>(bev);
  const BuffereventState copy = recording.state().buffers.bufferevent(recording.object_at(bev));
  BuffereventState real = with_public_fields(recording, bev, copy);
  real.read.timeout = to_duration(whole.timeout_read);
  real.write.timeout = to_duration(whole.timeout_write);
  real.read.max_single = whole.max_single_read;
  real.write.max_single = whole.max_single_write;
  real.read.pending = whole.readcb_pending;
  real.write.pending = whole.writecb_pending;
  real.deferred = recording.builder.event_at(address_of(&whole.deferred));
  real.partner = whole.partner ? recording.object_at(*whole.partner) : ObjectId::none;
  real.options = whole.options;
  real.refcnt = whole.refcnt;
  real.eventcb_pending = whole.eventcb_pending;
  real.is_pair = whole.be_ops != &bufferevent_ops_socket;
  real.read_suspended = whole.read_suspended;
  real.connecting = whole.connecting;
  REQUIRE(copy == real);
  REQUIRE(recording.state().event(copy.deferred).ev_flags == whole.deferred.evcb_flags);
}

TEST_CASE(
    "the chains and bufferevents rebuilt from a random program's trace equal those in memory") {
  std::set<Step> taken;
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(seed);
    Recording recording;
    run_buffers(seed, comparing_with(recording));
    require_all_freed(recording.state().buffers);
    for (const Record& record : recording.trace.records) taken.insert(record.kind);
    if (seed < 4) require_well_told(recording.trace);
    if (seed < 1) require_seeking_agrees(recording.trace, seed);
  }
  for (const Step rare : {Step::chain_slid, Step::chain_outgrown, Step::buffer_gathers,
                          Step::reading_suspended, Step::pair_transfers, Step::direction_failed}) {
    CAPTURE(std::string(name_of(rare)));
    CHECK(taken.contains(rare));
  }
}

}  // namespace loopscope::testing
