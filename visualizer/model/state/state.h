// The reactor's memory after some step, rebuilt from the trace. Fields keep libevent's names.
// It is a plain value: going back is using an older copy.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <vector>

#include "model/state/buffer_state.h"
#include "model/state/event_list.h"
#include "model/state/modern_state.h"
#include "model/state/paged_table.h"
#include "model/state/world_state.h"
#include "reactor/trace/step.h"

namespace loopscope {

struct EventState {
  Micros ev_timeout{};  // on the base's clock; see BaseState::since_start
  std::array<Link, chain_count> links{};
  std::int32_t ev_fd = -1;
  std::int32_t min_heap_idx = -1;
  std::int32_t ev_pri = 0;
  std::uint16_t ev_flags = 0;
  std::uint16_t ev_events = 0;
  std::uint16_t ev_res = 0;
  std::int16_t ev_ncalls = 0;
  std::int16_t countdown = 0;  // the dispatcher's local, which ev_pncalls points at
  bool ev_pncalls = false;     // whether it is non-null
  Life life = Life::unborn;
  BaseId ev_base = BaseId::none;
  ModernEventState modern;

  [[nodiscard]] const Link& link(Chain chain) const { return links[index_of(chain)]; }
  bool operator==(const EventState&) const = default;
};

struct HeapState {
  std::vector<EventId> slots;  // `none` marks the hole during a sift
  std::uint32_t capacity = 0;
  EventId sifting = EventId::none;  // held aside until the hole has stopped moving
  std::int32_t hole = -1;

  bool operator==(const HeapState&) const = default;
};

// What the back end knows of one descriptor.
struct DescriptorState {
  EventId reader = EventId::none;  // 1.4's two slots
  EventId writer = EventId::none;
  std::uint16_t watched = 0;  // the conditions the kernel is asked about
  std::uint16_t ready = 0;    // the conditions that the last wait reported

  bool operator==(const DescriptorState&) const = default;
};

struct SignalState {
  EventList events;
  std::int32_t caught = 0;  // 1.4's evsigcaught
  bool handler_installed = false;
  bool saved_in_sh_old = false;

  bool operator==(const SignalState&) const = default;
};

// base.sig
struct SignalPairState {
  std::array<int, 2> ev_signal_pair{-1, -1};
  std::int64_t bytes = 0;  // written and not yet read
  bool read_more = false;  // the latest read took bytes that no step shows being written
  EventId ev_signal = EventId::none;
  bool ev_signal_added = false;
  bool evsignal_caught = false;
  int sh_old_max = 0;
  std::map<int, SignalState> signals;  // those that were ever watched or caught

  bool operator==(const SignalPairState&) const = default;
};

enum class Phase : std::uint8_t { outside, stop_check, choose_wait, wait, timeouts, callbacks };

// Where the loop is, and what this iteration has found so far.
struct LoopState {
  int depth = 0;  // calls of event_base_loop in progress
  int flags = 0;
  std::int64_t iteration = 0;  // from 1, over the base's whole life
  Phase phase = Phase::outside;
  std::optional<int> result;   // of the last call, once it has returned
  bool wait_chosen = false;    //
  std::optional<Micros> wait;  // none: no limit
  bool asleep = false;         // from wait_begins until the wait ends
  Micros wait_began{};
  bool interrupted = false;  // the wait ended with EINTR
  int ready = 0;             // descriptors reported
  int expired = 0;
  int called = 0;
  int serving = -1;  // the priority whose queue is being emptied

  bool operator==(const LoopState&) const = default;
};

struct BaseState {
  Life life = Life::unborn;
  Method method = Method::none;
  HeapState timeheap;
  std::vector<EventList> activequeues;
  EventList eventqueue;
  std::vector<DescriptorState> descriptors;  // by number
  SignalPairState sig;
  LoopState loop;
  int event_count = 0;
  int event_count_active = 0;
  bool event_gotterm = false;
  bool event_break = false;
  std::optional<Micros> tv_cache;
  Micros event_tv{};
  std::optional<Micros> now;  // what gettime last gave, from the clock or the cache
  Micros clock_origin{};      // what the base's clock read when the program started
  ModernBaseState modern;

  // A reading of the base's clock, as time since the program started.
  [[nodiscard]] Micros since_start(Micros reading) const { return reading - clock_origin; }
  bool operator==(const BaseState&) const = default;
};

struct RunningCallback {
  EventId event = EventId::none;  // for a call about an object, that of the call around it
  StepIndex entered = 0;
  bool of_library = false;

  bool operator==(const RunningCallback&) const = default;
};

struct ThreadState {
  std::vector<RunningCallback> callbacks;  // those in progress, outermost first
  ThreadActivity doing;

  bool operator==(const ThreadState&) const = default;
};

struct State {
  // Indexed by id, and long enough for every id seen so far. Entry 0 absorbs steps without one.
  PagedTable<EventState> events{1};
  std::vector<BaseState> bases{1};
  std::vector<ThreadState> threads{1};
  WorldState world;
  BufferLayerState buffers;

  std::size_t steps = 0;  // that have been applied
  Micros time{};
  BaseId stepping = BaseId::none;  // the base of the latest step that had one
  BaseId current_base = BaseId::none;
  BaseId evsignal_base = BaseId::none;
  bool input_closed = false;
  bool ended = false;  // the program is gone, and the rest is as it left it

  [[nodiscard]] StepIndex step() const { return steps - 1; }  // the latest

  // An id that has not appeared yet gives an unborn entry.
  [[nodiscard]] const EventState& event(EventId id) const;
  [[nodiscard]] const BaseState& base(BaseId id) const;

  // What the kernel holds for a descriptor at this step. Null if that is not known.
  [[nodiscard]] const Measurement* measured(int descriptor) const;

  // The first `limit` members of a list, in order.
  [[nodiscard]] std::vector<EventId> members(const EventList& list, Chain chain,
                                             std::size_t limit = SIZE_MAX) const;

  // These stay in bounds whatever they are given, since a faulty program corrupts its lists.
  void insert_after(EventList& list, Chain chain, EventId position, EventId id);  // none: the head
  void append(EventList& list, Chain chain, EventId id);
  void remove(EventList& list, Chain chain, EventId id);

  bool operator==(const State&) const = default;
};

}  // namespace loopscope
