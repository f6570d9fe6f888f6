#include "same_as_memory.h"

#include <sys/ioctl.h>

#include "engine.h"

namespace loopscope::testing {
namespace {

void require_same_queue(Recording& recording, const evcallback_list& queue, const EventList& copy) {
  Ids ids;
  for (event_callback& evcb : queue) {
    ids.push_back(id_of(recording, &event_callback_to_event(evcb)));
    require_same(recording, event_callback_to_event(evcb));
  }
  REQUIRE(recording.state().members(copy, Chain::active) == ids);
}

void require_same_descriptors(Recording& recording, const event_base& base, BaseState copy) {
  REQUIRE(copy.modern.io.size() <= base.io.size());
  for (int fd = 0; base.io.holds(fd); ++fd) {
    const EvmapEntry& entry = entry_at(copy.modern.io, fd);
    const evmap_io none;
    const evmap_io& real = base.io[fd] ? *base.io[fd] : none;
    require_same_list(recording, real.events, entry.events, Chain::watchers);
    REQUIRE(std::array{entry.nread, entry.nwrite, entry.nclose} ==
            std::array{real.nread, real.nwrite, real.nclose});

    const bool noted = copy.modern.changelist.contains(fd);
    if (base.evsel->method == Method::epoll) REQUIRE(noted == (real.fdinfo != 0));
    const PendingChange change = copy.modern.changelist[fd];
    const int watched = (entry_at(copy.descriptors, fd).watched | change.added) & ~change.removed;
    REQUIRE(watched == ((real.nread ? EV_READ : 0) | (real.nwrite ? EV_WRITE : 0)));
  }
}

void require_same_signals(Recording& recording, const event_base& base, BaseState copy) {
  const evsig_info& sig = base.sig;
  int bytes = -1;
  ioctl(sig.ev_signal_pair[0].get(), FIONREAD, &bytes);
  REQUIRE(copy.sig.bytes == bytes);
  REQUIRE(copy.modern.signal_pipe.size() == bytes);
  REQUIRE(copy.sig.ev_signal_pair ==
          std::array{sig.ev_signal_pair[0].get(), sig.ev_signal_pair[1].get()});
  REQUIRE(copy.sig.ev_signal == id_of(recording, &sig.ev_signal));
  REQUIRE(copy.sig.ev_signal_added == sig.ev_signal_added);
  REQUIRE(copy.modern.ev_n_signals_added == sig.ev_n_signals_added);
  REQUIRE(copy.sig.sh_old_max == sig.sh_old.size());
  require_same(recording, sig.ev_signal);
  for (const int number : {SIGUSR1, SIGUSR2}) {
    const SignalState& signal = copy.sig.signals[number];
    const evmap_signal none;
    const evmap_signal* real = evmap_find(base.sigmap, number);
    require_same_list(recording, (real ? *real : none).events, signal.events, Chain::watchers);
    REQUIRE(signal.saved_in_sh_old == (sig.sh_old.holds(number) && sig.sh_old[number]));
  }
}

void require_same_common_timeouts(Recording& recording, const event_base& base,
                                  const std::vector<CommonTimeoutList>& copy) {
  REQUIRE(copy.size() == base.n_common_timeouts);
  for (int i = 0; i < base.n_common_timeouts; ++i) {
    const common_timeout_list& list = *base.common_timeout_queues[i];
    REQUIRE(tagged_usec(i, copy[i].duration) == list.duration.tv_usec);
    REQUIRE(copy[i].duration == to_duration(untagged(list.duration)));
    REQUIRE(copy[i].timeout_event == id_of(recording, &list.timeout_event));
    require_same(recording, list.timeout_event);
    require_same_list(recording, list.events, copy[i].events, Chain::common);
  }
}

void require_same_threads(Recording& recording, const event_base& base, const ThreadsState& copy) {
  REQUIRE(copy.has_lock == (base.th_base_lock != nullptr));
  REQUIRE(copy.lanes.empty() == !copy.has_lock);
  REQUIRE(!copy.lock_holder);
  REQUIRE(copy.loop_thread.has_value() == base.running_loop);
  REQUIRE(copy.is_notify_pending() == base.is_notify_pending);
  REQUIRE(copy.th_notify_fd == std::array{base.th_notify_fd[0].get(), base.th_notify_fd[1].get()});
  if (copy.has_lock) REQUIRE(copy.th_notify == id_of(recording, &base.th_notify));
}

}  // namespace

void require_same(Recording& recording, const event& ev) {
  const EventState& copy = recording.state().event(id_of(recording, &ev));
  const bool listed = (ev.ev_evcallback.evcb_flags & EVLIST_TIMEOUT) &&
                      is_common_timeout(*ev.ev_base, ev.ev_timeout);
  const bool is_signal = ev.ev_events & EV_SIGNAL;
  const EventState real{
      .ev_timeout = to_duration(untagged(ev.ev_timeout)),
      .links = copy.links,
      .ev_fd = ev.ev_fd,
      .min_heap_idx = listed ? -1 : ev.ev_timeout_pos.min_heap_idx,
      .ev_pri = ev.ev_evcallback.evcb_pri,
      .ev_flags = static_cast<std::uint16_t>(ev.ev_evcallback.evcb_flags),
      .ev_events = static_cast<std::uint16_t>(ev.ev_events),
      .ev_res = static_cast<std::uint16_t>(ev.ev_res),
      .ev_ncalls = is_signal ? ev.ev_.ev_signal.ev_ncalls : short{0},
      .countdown =
          is_signal && ev.ev_.ev_signal.ev_pncalls ? *ev.ev_.ev_signal.ev_pncalls : copy.countdown,
      .ev_pncalls = is_signal && ev.ev_.ev_signal.ev_pncalls,
      .life = Life::alive,
      .ev_base = id_of(recording, ev.ev_base),
      .modern = {
          .ev_io_timeout = is_signal ? Micros{} : to_duration(untagged(ev.ev_.ev_io.ev_timeout)),
          .common_list = static_cast<std::int16_t>(listed ? common_timeout_idx(ev.ev_timeout) : -1),
          .ev_closure = static_cast<Closure>(ev.ev_evcallback.evcb_closure)}};
  REQUIRE(copy == real);
}

void require_same(Recording& recording, const event_base& base) {
  const BaseState& copy = recording.state().base(id_of(recording, &base));
  REQUIRE(copy.method == base.evsel->method);
  REQUIRE(copy.event_count == base.event_count);
  REQUIRE(copy.event_count_active == base.event_count_active);
  REQUIRE(copy.event_gotterm == base.event_gotterm);
  REQUIRE(copy.event_break == base.event_break);
  REQUIRE(copy.tv_cache == (base.tv_cache ? Wait(to_duration(*base.tv_cache)) : Wait()));
  REQUIRE(copy.modern.flags == base.flags);
  REQUIRE(copy.modern.use_reinsert_timeout == base.use_reinsert_timeout);
  REQUIRE(copy.modern.event_continue == base.event_continue);
  REQUIRE(copy.modern.event_running_priority == base.event_running_priority);
  REQUIRE(copy.modern.current_event ==
          id_of(recording, reinterpret_cast<event*>(base.current_event)));

  require_same_heap(recording, base.timeheap, copy.timeheap);
  REQUIRE(copy.activequeues.size() == base.activequeues.size());
  for (std::size_t i = 0; i < copy.activequeues.size(); ++i) {
    require_same_queue(recording, base.activequeues[i], copy.activequeues[i]);
  }
  require_same_queue(recording, base.active_later_queue, copy.modern.active_later_queue);
  require_same_descriptors(recording, base, copy);
  require_same_signals(recording, base, copy);
  require_same_common_timeouts(recording, base, copy.modern.common_timeouts);
  require_same_threads(recording, base, copy.modern.threads);
}

}  // namespace loopscope::testing
