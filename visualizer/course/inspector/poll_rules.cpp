// The array that poll is given asks for just what the events want, and what it answers is obeyed.
#include <poll.h>

#include <map>
#include <span>

#include "classic/slots.h"
#include "course/inspector/inspector.h"

namespace loopscope::lab {
namespace {

// The layout of pollop, which poll.cpp keeps to itself.
struct PollState : BackendState {
  Array<pollfd> entries;
  int in_use = 0;
  Array<int> positions;  // plus one
};

constexpr std::string_view one_entry_each = "event_set has one entry for each watched descriptor";
constexpr std::string_view ready_activated = "Just the events that are ready are activated";

const PollState& state_of(const event_base& base) {
  return *static_cast<const PollState*>(base.evbase);
}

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

void check_entry(const PollState& op, int fd, int directions) {
  const int position = op.positions.holds(fd) ? op.positions[fd] - 1 : -1;
  if (position < 0 || position >= op.in_use || !op.entries.holds(position) ||
      op.entries[position].fd != fd) {
    broken(
        "idxplus1_by_fd leads to each descriptor's entry",
        "For " + fd_text(fd) + " it holds " + std::to_string(position + 1) + ", which does not.");
  } else if (op.entries[position].events != bits_for(directions)) {
    broken("An entry asks for just what its events want",
           fd_text(fd) + " asks for " + bits_text(op.entries[position].events) +
               ", and should ask for " + bits_text(bits_for(directions)) + ".");
  } else if (!op.slots.holds(fd) || directions_of(op.slots[fd]) != directions) {
    broken("A descriptor's slots hold its events", "Those of " + fd_text(fd) + " do not.");
  }
}

void check_tables(const event_base& base) {
  const PollState& op = state_of(base);
  const std::map<int, int> wanted = wanted_directions(base);
  if (op.in_use != std::ssize(wanted)) {
    return broken(one_entry_each, "nfds is " + std::to_string(op.in_use) + ", and should be " +
                                      std::to_string(wanted.size()) + ".");
  }
  for (const auto& [fd, directions] : wanted) check_entry(op, fd, directions);
  for (int fd = 0; op.positions.holds(fd); ++fd) {
    if (op.positions[fd] != 0 && !wanted.contains(fd)) {
      broken(one_entry_each,
             fd_text(fd) + " is no longer watched, but idxplus1_by_fd still has it.");
    }
  }
}

// Those of the event's directions that the last wait found ready.
int ready_for(const event_base& base, const event& ev) {
  const PollState& op = state_of(base);
  for (const pollfd& entry : std::span(op.entries).first(op.in_use)) {
    if (entry.fd != ev.ev_fd) continue;
    const int bits = (entry.revents & (POLLHUP | POLLERR)) ? POLLIN | POLLOUT : entry.revents;
    return directions_of(ev) &
           (((bits & POLLIN) ? EV_READ : 0) | ((bits & POLLOUT) ? EV_WRITE : 0));
  }
  return 0;
}

class PollRules : public Rules {
 public:
  void step(event_base& base, const Report& report, const event* ev) override {
    if (base.evsel != &pollops) return;
    switch (report.step) {
      case Step::iteration: waited_ = woke_ = false; return;
      case Step::wait_begins: waited_ = dispatching_ = true; return;
      case Step::result_set:
      case Step::result_merged:
        if (dispatching_ && ev && (ev->ev_res & (EV_READ | EV_WRITE) & ~ready_for(base, *ev))) {
          broken(ready_activated,
                 name(ev) + " is activated for something that poll did not report.");
        }
        return;
      case Step::time_cached: dispatching_ = false; return check_dispatch(base);
      default: return;
    }
  }

  void entered(event_base& /*base*/, std::string_view function) override {
    woke_ |= waited_ && function == "backend_woke";
  }

  void left(event_base& base, std::string_view function) override {
    if (base.evsel == &pollops && (function == "event_add" || function == "event_del"))
      check_tables(base);
  }

 private:
  void check_dispatch(const event_base& base) const {
    if (!waited_)
      return broken("The back end waits", "poll_dispatch returned without calling wait_with_poll.");
    if (!woke_)
      return broken("Signals are seen to after every wait",
                    "poll_dispatch did not call backend_woke.");
    for (const event& ev : base.eventqueue) {
      const int given = (ev.ev_flags & EVLIST_ACTIVE) ? ev.ev_res : 0;
      if (ready_for(base, ev) & ~given) {
        broken(ready_activated, "poll reported " + fd_text(ev.ev_fd) + ", but " + name(&ev) +
                                    " was not told. A hang-up or an error counts too.");
      }
    }
  }

  bool waited_ = false;  // in this iteration
  bool woke_ = false;
  bool dispatching_ = false;
};

}  // namespace

Rules& poll_rules() {
  static Rules& rules = *new PollRules;
  return rules;
}

}  // namespace loopscope::lab
