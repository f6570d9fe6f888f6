// The evbuffers, bufferevents and listeners of both engines. Fields keep libevent's names.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "model/state/life.h"
#include "model/state/paged_table.h"
#include "trace/ids.h"

namespace loopscope {

enum class ChainKind : std::uint8_t { plain, reference, file };

// One block of an evbuffer, or 1.4's one array.
struct ChainState {
  std::int64_t buffer_len = 0;
  std::int64_t misalign = 0;
  std::int64_t off = 0;
  std::uint32_t number = 0;  // in order of allocation. It stays when the chain changes buffers
  ChainKind kind = ChainKind::plain;

  [[nodiscard]] std::int64_t room() const { return buffer_len - misalign - off; }
  bool operator==(const ChainState&) const = default;
};

// Quick to change near either end, however long it is, but for inserting at the front.
class ChainList {
 public:
  [[nodiscard]] std::span<const ChainState> all() const {
    return std::span(chains_).subspan(gone_);
  }
  [[nodiscard]] std::span<ChainState> all() { return std::span(chains_).subspan(gone_); }
  [[nodiscard]] std::size_t size() const { return chains_.size() - gone_; }

  void insert(std::size_t position, std::span<const ChainState> chains);
  void erase(std::size_t position);
  std::vector<ChainState> take_front(std::size_t count);

  bool operator==(const ChainList&) const = default;

 private:
  void forget_front(std::size_t count);

  std::vector<ChainState> chains_;
  std::size_t gone_ = 0;  // entries at the front that are no longer on the list
};

struct BufferState {
  ChainList chains;
  std::int64_t total_len = 0;
  std::int64_t last_change = 0;  // of total_len
  std::int32_t refcnt = 1;
  std::int32_t callbacks = 0;
  ObjectId parent = ObjectId::none;
  ObjectId moved_with = ObjectId::none;  // the other buffer of its latest move
  Life life = Life::unborn;
  bool flat = false;  // 1.4's
  bool freeze_start = false;
  bool freeze_end = false;

  bool operator==(const BufferState&) const = default;
};

// The reading or the writing half of a bufferevent.
struct DirectionState {
  EventId event = EventId::none;
  ObjectId buffer = ObjectId::none;
  std::int64_t low = 0;  // the watermarks
  std::int64_t high = 0;
  std::int64_t max_single = 16384;
  Micros timeout{};  // zero for none
  bool enabled = false;
  bool has_callback = false;
  bool pending = false;  // its deferred callback

  bool operator==(const DirectionState&) const = default;
};

struct BuffereventState {
  DirectionState read;
  DirectionState write;
  EventId deferred = EventId::none;
  ObjectId partner = ObjectId::none;
  std::int32_t options = 0;
  std::int32_t refcnt = 1;
  std::uint16_t eventcb_pending = 0;  // BEV_EVENT_ bits
  std::uint16_t reported = 0;         // those that the event callback was last given
  Life life = Life::unborn;
  bool is_pair = false;
  bool has_eventcb = false;
  bool read_suspended = false;
  bool connecting = false;
  bool free_requested = false;

  bool operator==(const BuffereventState&) const = default;
};

struct ListenerState {
  EventId event = EventId::none;
  std::int32_t refcnt = 1;
  Life life = Life::unborn;
  bool enabled = false;
  bool has_callback = false;

  bool operator==(const ListenerState&) const = default;
};

// What one thread's latest step has left for its next.
struct Handover {
  ObjectId from = ObjectId::none;
  std::vector<ChainState> chains;  // that are in no buffer

  bool operator==(const Handover&) const = default;
};

struct BufferLayerState {
  // By ObjectId. An object has been born in at most one of them.
  PagedTable<BufferState> buffers{0};
  PagedTable<BuffereventState> bufferevents{0};
  PagedTable<ListenerState> listeners{0};

  PagedTable<ObjectId> by_descriptor{0};  // the latest bufferevent that was given each
  std::map<ThreadId, Handover> handovers;
  std::vector<ObjectId> recent;  // a few living buffers, the latest to change last
  ChainState stepping_chain;     // as the latest step about a chain left it
  std::uint32_t chains_made = 0;
  std::int64_t chain_count = 0;

  // An id of any other sort gives an unborn entry.
  [[nodiscard]] const BufferState& buffer(ObjectId id) const;
  [[nodiscard]] const BuffereventState& bufferevent(ObjectId id) const;
  [[nodiscard]] const ListenerState& listener(ObjectId id) const;

  [[nodiscard]] std::size_t cost_of_copy() const;
  bool operator==(const BufferLayerState&) const = default;
};

}  // namespace loopscope
