// A base, sockets, and events that note their calls.
#pragma once

#include <doctest/doctest.h>
#include <event.h>
#include <sys/socket.h>

#include <array>
#include <cstdlib>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "support/descriptor.h"

namespace loopscope::testing {

using Names = std::vector<std::string>;

inline constexpr timeval at_once{};
inline constexpr timeval an_hour{3600, 0};

// Makes a base with the named back end, by switching off those that come before it.
inline event_base* base_with(const std::string& method) {
  if (method != "epoll") setenv("EVENT_NOEPOLL", "", 1);
  if (method == "select") setenv("EVENT_NOPOLL", "", 1);
  event_base* base = event_init();
  unsetenv("EVENT_NOEPOLL");
  unsetenv("EVENT_NOPOLL");
  return base;
}

// Runs the rest of the test once for each name that this returns.
inline std::string each_method() {
  std::string method;
  SUBCASE("epoll") {
    method = "epoll";
  }
  SUBCASE("poll") {
    method = "poll";
  }
  SUBCASE("select") {
    method = "select";
  }
  return method;
}

// Collects the library's messages while it exists.
struct Log {
  Log() {
    lines.clear();
    event_set_log_callback([](int, const char* line) { lines.emplace_back(line); });
  }
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log() { event_set_log_callback(nullptr); }

  static inline Names lines;
};

struct Sockets {
  Descriptor near;
  Descriptor far;

  Sockets() {
    std::array<int, 2> ends{};
    REQUIRE(evutil_socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
    near.reset(ends[0]);
    far.reset(ends[1]);
    REQUIRE(evutil_make_socket_nonblocking(near.get()) == 0);
  }

  void feed() const { REQUIRE(write(far.get(), "x", 1) == 1); }
  void drain() const {
    std::array<char, 64> bytes{};
    while (read(near.get(), bytes.data(), bytes.size()) > 0) continue;
  }
};

class Reactor {
 public:
  explicit Reactor(const std::string& method = "epoll") : base(base_with(method)) {}
  Reactor(const Reactor&) = delete;
  Reactor& operator=(const Reactor&) = delete;
  ~Reactor() { event_base_free(base); }

  // An event that notes its name and conditions, and then does `then`.
  event* make(const std::string& name, int fd, short events, std::function<void()> then = {}) {
    Named& named = events_.emplace_back(Named{{}, this, name, std::move(then)});
    event_set(&named.ev, fd, events, note_call, &named);
    event_base_set(base, &named.ev);
    return &named.ev;
  }

  event* add(const std::string& name, int fd, short events, std::function<void()> then = {}) {
    event* ev = make(name, fd, events, std::move(then));
    REQUIRE(event_add(ev, nullptr) == 0);
    return ev;
  }

  // Runs what is ready now, and returns who was called.
  Names turn() {
    event_base_loop(base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    return std::exchange(called, {});
  }

  event_base* base;
  Names called;
  int conditions = 0;  // of the latest call

 private:
  struct Named {
    event ev;
    Reactor* reactor;
    std::string name;
    std::function<void()> then;
  };

  static void note_call(int /*fd*/, short what, void* arg) {
    const Named& named = *static_cast<Named*>(arg);
    named.reactor->called.push_back(named.name);
    named.reactor->conditions = what;
    if (named.then) named.then();
  }

  std::deque<Named> events_;
};

}  // namespace loopscope::testing
