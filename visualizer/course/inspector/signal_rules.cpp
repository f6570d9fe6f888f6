// The pair is real and never blocks, and the handler leaves a count, a flag and a byte.
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include <cerrno>
#include <numeric>

#include "course/inspector/inspector.h"

namespace loopscope::lab {
namespace {

int bytes_in_pair(const event_base& base) {
  int bytes = 0;
  ioctl(base.sig.ev_signal_pair[1].get(), FIONREAD, &bytes);
  return bytes;
}

// Of datagrams, the kernel counts only the next.
bool counts_bytes(const event_base& base) {
  int type = 0;
  socklen_t size = sizeof type;
  getsockopt(base.sig.ev_signal_pair[1].get(), SOL_SOCKET, SO_TYPE, &type, &size);
  return type != SOCK_DGRAM;
}

bool pair_has_room(const event_base& base) {
  pollfd end{base.sig.ev_signal_pair[0].get(), POLLOUT, 0};
  const timespec no_time{};
  return ppoll(&end, 1, &no_time, nullptr) == 1;
}

int signals_counted(const event_base& base) {
  return std::accumulate(base.sig.evsigcaught.begin(), base.sig.evsigcaught.end(), 0);
}

void check_pair(const event_base& base) {
  for (const int end : {0, 1}) {
    const int fd = base.sig.ev_signal_pair[end].get();
    const std::string which = "ev_signal_pair[" + std::to_string(end) + "]";
    sockaddr peer{};
    socklen_t size = sizeof peer;
    if (getpeername(fd, &peer, &size) != 0) {
      broken("The pair is two connected sockets",
             which + " is " + std::to_string(fd) + ", which is not one.");
    } else if (!(fcntl(fd, F_GETFL) & O_NONBLOCK)) {
      broken("Neither end of the pair blocks", which + " lacks O_NONBLOCK.");
    }
  }
}

// The name is libevent's, and is declared in evsignal.h, so no answer can change it.
bool is_handler(const Site& frame) {
  return std::string_view(frame.function) == "evsignal_handler";
}

class SignalRules : public Rules {
 public:
  void step(event_base& base, const Report& report, const event* ev) override {
    const bool about_reader = ev == &base.sig.ev_signal;
    if (in_handler_ && (ev || report.step == Step::caught_flag_cleared)) {
      return broken("The handler touches no event",
                    "The code that it interrupted may be changing the same lists.");
    }
    switch (report.step) {
      case Step::socket_pair_opened: bytes_reported_ = 0; return check_pair(base);
      case Step::event_set:
        if (about_reader) check_pair(base);
        return;
      case Step::wake_byte_sent: ++bytes_reported_; return check_reports(base);
      case Step::wake_byte_read: --bytes_reported_; return;
      case Step::library_callback: bytes_before_reading_ = bytes_in_pair(base); return;
      case Step::library_callback_returned:
        if (about_reader) check_reading(base);
        return;
      default: return;
    }
  }

  void entered(event_base& base, const Site& frame) override {
    if (!is_handler(frame) || evsignal_base != &base) return;
    in_handler_ = true;
    errno_before_ = errno;
    counted_before_ = signals_counted(base);
    bytes_before_signal_ = bytes_in_pair(base);
  }

  void left(event_base& base, const Site& frame) override {
    if (!is_handler(frame) || !std::exchange(in_handler_, false)) return;
    if (errno != errno_before_)
      broken("The handler leaves errno as it found it",
             "The interrupted code would read the handler's.");
    if (const int added = signals_counted(base) - counted_before_; added != 1) {
      broken("The handler counts each signal once",
             "evsigcaught has changed by " + std::to_string(added) + ".");
    } else if (!base.sig.evsignal_caught) {
      broken("The handler sets evsignal_caught",
             "Without it the loop does not look at the counts.");
    } else if (bytes_in_pair(base) == 0) {
      broken("The handler leaves a byte for the loop",
             "End 1 of the pair has none to read, so the next wait may sleep.");
    } else if (const int sent = bytes_in_pair(base) - bytes_before_signal_;
               counts_bytes(base) && (sent > 1 || (sent == 0 && pair_has_room(base)))) {
      broken("The handler sends one byte for each signal",
             "It has sent " + std::to_string(sent) + ".");
    }
    check_reports(base);
  }

 private:
  void check_reading(const event_base& base) const {
    const int taken = bytes_before_reading_ - bytes_in_pair(base);
    if (counts_bytes(base) && bytes_before_reading_ > 0 && taken != 1) {
      broken("evsignal_cb takes one byte out of the pair",
             taken > 1 ? "It has taken " + std::to_string(taken) + "."
                       : "None was taken, so the loop can never sleep again.");
    }
    check_reports(base);
  }

  void check_reports(const event_base& base) const {
    if (bytes_in_pair(base) == (counts_bytes(base) ? bytes_reported_ : bytes_reported_ != 0))
      return;
    broken("Each byte is reported, just after it is sent or read",
           "End 1 of the pair has " + std::to_string(bytes_in_pair(base)) +
               " to read, and by the steps it has " + std::to_string(bytes_reported_) + ".");
  }

  bool in_handler_ = false;
  int errno_before_ = 0;
  int counted_before_ = 0;
  int bytes_reported_ = 0;
  int bytes_before_signal_ = 0;
  int bytes_before_reading_ = 0;
};

}  // namespace

Rules& signal_rules() {
  static Rules& rules = *new SignalRules;
  return rules;
}

}  // namespace loopscope::lab
