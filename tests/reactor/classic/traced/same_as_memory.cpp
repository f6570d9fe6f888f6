#include "same_as_memory.h"

#include <doctest/doctest.h>
#include <sys/ioctl.h>

#include "classic/base.h"
#include "classic/slots.h"

namespace loopscope::testing {
namespace {

void require_same_signal(Recording& recording, const evsignal_info& sig, int number,
                         const SignalState& copy) {
  require_same_list(recording, sig.evsigevents[number], copy.events, Chain::watchers);
  REQUIRE(copy.caught == sig.evsigcaught[number]);
  REQUIRE(copy.saved_in_sh_old == (sig.sh_old.holds(number) && sig.sh_old[number]));
  struct sigaction now = {};
  sigaction(number, nullptr, &now);
  REQUIRE(copy.handler_installed == (now.sa_handler == evsignal_handler));
}

void require_same_signals(Recording& recording, const evsignal_info& sig, SignalPairState copy) {
  int bytes = -1;
  ioctl(sig.ev_signal_pair[1].get(), FIONREAD, &bytes);
  REQUIRE(copy.bytes == bytes);
  REQUIRE(copy.ev_signal_pair ==
          std::array{sig.ev_signal_pair[0].get(), sig.ev_signal_pair[1].get()});
  REQUIRE(copy.ev_signal == id_of(recording, &sig.ev_signal));
  REQUIRE(copy.ev_signal_added == sig.ev_signal_added);
  REQUIRE(copy.evsignal_caught == sig.evsignal_caught);
  REQUIRE(copy.sh_old_max == sig.sh_old.size());
  require_same(recording, sig.ev_signal);
  for (const int number : {SIGUSR1, SIGUSR2}) {
    require_same_signal(recording, sig, number, copy.signals[number]);
  }
}

void require_same_slots(Recording& recording, const SlotTable& table,
                        std::vector<DescriptorState> copy) {
  REQUIRE(copy.size() <= table.size());
  copy.resize(table.size());
  for (std::size_t fd = 0; fd < table.size(); ++fd) {
    const DescriptorState real{.reader = id_of(recording, table[fd].evread),
                               .writer = id_of(recording, table[fd].evwrite),
                               .watched = static_cast<std::uint16_t>(directions_of(table[fd])),
                               .ready = copy[fd].ready};
    REQUIRE(copy[fd] == real);
  }
}

}  // namespace

void require_same(Recording& recording, const event& ev) {
  const EventState& copy = recording.state().event(id_of(recording, &ev));
  EventState real = copy;
  real.ev_timeout = to_duration(ev.ev_timeout);
  real.ev_fd = ev.ev_fd;
  real.min_heap_idx = static_cast<std::int32_t>(ev.min_heap_idx);
  real.ev_pri = ev.ev_pri;
  real.ev_flags = ev.ev_flags;
  real.ev_events = ev.ev_events;
  real.ev_res = ev.ev_res;
  real.ev_ncalls = ev.ev_ncalls;
  real.ev_pncalls = ev.ev_pncalls != nullptr;
  if (ev.ev_pncalls) real.countdown = *ev.ev_pncalls;
  real.life = Life::alive;
  real.ev_base = id_of(recording, ev.ev_base);
  REQUIRE(copy == real);
}

void require_same(Recording& recording, const event_base& base) {
  const State& state = recording.state();
  REQUIRE(state.current_base == id_of(recording, current_base));
  REQUIRE(state.evsignal_base == id_of(recording, evsignal_base.load()));

  const BaseState& copy = state.base(id_of(recording, &base));
  REQUIRE(copy.method == base.evsel->method);
  REQUIRE(copy.event_count == base.event_count);
  REQUIRE(copy.event_count_active == base.event_count_active);
  REQUIRE(copy.event_gotterm == base.event_gotterm);
  REQUIRE(copy.event_break == base.event_break);
  REQUIRE(copy.event_tv == to_duration(base.event_tv));
  REQUIRE(copy.tv_cache.has_value() == (base.tv_cache.tv_sec != 0));
  if (copy.tv_cache) REQUIRE(*copy.tv_cache == to_duration(base.tv_cache));

  require_same_heap(recording, base.timeheap, copy.timeheap);
  require_same_list(recording, base.eventqueue, copy.eventqueue, Chain::inserted);
  REQUIRE(copy.activequeues.size() == base.nactivequeues);
  for (std::size_t i = 0; i < copy.activequeues.size(); ++i) {
    require_same_list(recording, base.activequeues[i], copy.activequeues[i], Chain::active);
  }
  require_same_signals(recording, base.sig, copy.sig);
  require_same_slots(recording, base.evbase->slots, copy.descriptors);
}

}  // namespace loopscope::testing
