// The array that poll is given asks for just what the events want, and what it answers is obeyed.
// The rules see that array as the kernel does, so an answer may keep it in any way it likes.
#include <poll.h>

#include <map>
#include <span>
#include <vector>

#include "classic/slots.h"
#include "course/inspector/inspector.h"

// A lab is linked with --wrap=poll, which gives these two names their meaning.
extern "C" int __real_poll(pollfd* entries, nfds_t count, int timeout);

namespace loopscope::lab {
namespace {

constexpr std::string_view one_entry_each = "event_set has one entry for each watched descriptor";
constexpr std::string_view ready_activated = "Just the events that are ready are activated";

std::string fd_text(int fd) {
  return "fd " + std::to_string(fd);
}

std::string bits_text(int bits) {
  if (bits == (POLLIN | POLLOUT)) return "POLLIN|POLLOUT";
  return bits == POLLIN ? "POLLIN" : bits == POLLOUT ? "POLLOUT" : std::to_string(bits);
}

int bits_for(int directions) {
  return ((directions & EV_READ) ? POLLIN : 0) | ((directions & EV_WRITE) ? POLLOUT : 0);
}

// By the engine's own list of events.
std::map<int, int> wanted_directions(const event_base& base) {
  std::map<int, int> wanted;
  for (const event& ev : base.eventqueue) {
    if (directions_of(ev)) wanted[ev.ev_fd] |= directions_of(ev);
  }
  return wanted;
}

void check_slots(const event_base& base) {
  const SlotTable& slots = base.evbase->slots;
  std::map<int, int> wanted = wanted_directions(base);
  for (int fd = 0; slots.holds(fd); ++fd) {
    if (directions_of(slots[fd])) wanted.try_emplace(fd);
  }
  for (const auto& [fd, directions] : wanted) {
    if (!slots.holds(fd) || directions_of(slots[fd]) != directions)
      broken("A descriptor's slots hold just its events", "Those of " + fd_text(fd) + " do not.");
  }
}

void check_entries(const event_base& base, std::span<const pollfd> entries) {
  std::map<int, int> unseen = wanted_directions(base);
  for (const pollfd& entry : entries) {
    const auto wanted = unseen.extract(entry.fd);
    if (!wanted) {
      broken(one_entry_each, "poll is given an entry too many, for " + fd_text(entry.fd) + ".");
    } else if (entry.events != bits_for(wanted.mapped())) {
      broken("An entry asks for just what its events want",
             fd_text(entry.fd) + " asks for " + bits_text(entry.events) + ", and should ask for " +
                 bits_text(bits_for(wanted.mapped())) + ".");
    }
  }
  if (!unseen.empty())
    broken(one_entry_each, "poll is given no entry for " + fd_text(unseen.begin()->first) + ".");
}

class PollRules : public Rules {
 public:
  void step(event_base& base, const Report& report, const event* ev) override {
    if (base.evsel != &pollops) return;
    switch (report.step) {
      case Step::iteration: waited_ = woke_ = false; return;
      case Step::wait_begins:
        waited_ = dispatching_ = true;
        waiting_ = &base;
        return;
      case Step::no_signal_caught:
      case Step::caught_flag_cleared: woke_ = waited_; return;
      case Step::result_set:
      case Step::result_merged:
        if (dispatching_ && ev && (ev->ev_res & (EV_READ | EV_WRITE) & ~ready_for(*ev))) {
          broken(ready_activated,
                 name(ev) + " is activated for something that poll did not report.");
        }
        return;
      case Step::time_cached: dispatching_ = false; return check_dispatch(base);
      default: return;
    }
  }

  void left(event_base& base, const Site& frame) override {
    if (base.evsel == &pollops && (frame.cause == Cause::adding || frame.cause == Cause::deletion))
      check_slots(base);
  }

  // Makes a call of poll, which is checked if it is the loop's wait.
  int checked_poll(std::span<pollfd> entries, int timeout) {
    const event_base* base = std::exchange(waiting_, nullptr);
    if (base) {
      check_entries(*base, entries);
      end_run_if_broken();
      results_.resize(entries.size());
    }
    const int ready = __real_poll(entries.data(), entries.size(), timeout);
    if (base) std::ranges::copy(entries, results_.begin());
    return ready;
  }

 private:
  // Those of the event's directions that the last wait found ready.
  [[nodiscard]] int ready_for(const event& ev) const {
    const auto entry = std::ranges::find(results_, ev.ev_fd, &pollfd::fd);
    if (entry == results_.end()) return 0;
    const int bits = (entry->revents & (POLLHUP | POLLERR)) ? POLLIN | POLLOUT : entry->revents;
    return directions_of(ev) &
           (((bits & POLLIN) ? EV_READ : 0) | ((bits & POLLOUT) ? EV_WRITE : 0));
  }

  void check_dispatch(const event_base& base) const {
    if (!waited_)
      return broken("The back end waits", "poll_dispatch returned without calling wait_with_poll.");
    if (!woke_)
      return broken("Signals are seen to after every wait",
                    "poll_dispatch did not call backend_woke.");
    for (const event& ev : base.eventqueue) {
      const int given = (ev.ev_flags & EVLIST_ACTIVE) ? ev.ev_res : 0;
      if (ready_for(ev) & ~given) {
        broken(ready_activated, "poll reported " + fd_text(ev.ev_fd) + ", but " + name(&ev) +
                                    " was not told. A hang-up or an error counts too.");
      }
    }
  }

  bool waited_ = false;  // in this iteration
  bool woke_ = false;
  bool dispatching_ = false;
  const event_base* waiting_ = nullptr;  // from wait_begins to its call of poll
  std::vector<pollfd> results_;
};

}  // namespace

Rules& poll_rules() {
  static Rules& rules = *new PollRules;
  return rules;
}

extern "C" int __wrap_poll(pollfd* entries, nfds_t count, int timeout) {
  return static_cast<PollRules&>(poll_rules()).checked_poll({entries, count}, timeout);
}

}  // namespace loopscope::lab
