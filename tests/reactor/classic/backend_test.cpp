// Each back end, with real sockets and signals.
#include <fcntl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "fixture.h"
#include "listening.h"

namespace loopscope::testing {

TEST_CASE("the environment chooses the back end") {
  const std::string method = each_method();
  const Reactor reactor(method);
  CHECK(event_get_method() == method);
}

TEST_CASE("a reader is called for as long as there is something to read") {
  Reactor reactor(each_method());
  const Sockets sockets;
  reactor.add("reader", sockets.near.get(), EV_READ | EV_PERSIST);
  CHECK(reactor.turn().empty());
  sockets.feed();
  CHECK(reactor.turn() == Names{"reader"});
  CHECK(reactor.turn() == Names{"reader"});
  sockets.drain();
  CHECK(reactor.turn().empty());
}

TEST_CASE("the reader runs before the writer, and outlives its deletion") {
  Reactor reactor(each_method());
  const Sockets sockets;
  sockets.feed();
  event* writer = reactor.add("writer", sockets.near.get(), EV_WRITE | EV_PERSIST);
  reactor.add("reader", sockets.near.get(), EV_READ | EV_PERSIST);
  CHECK(reactor.turn() == Names{"reader", "writer"});
  CHECK(event_del(writer) == 0);
  CHECK(reactor.turn() == Names{"reader"});
}

TEST_CASE("an event that reads and writes is called once with both") {
  Reactor reactor(each_method());
  const Sockets sockets;
  sockets.feed();
  reactor.add("both", sockets.near.get(), EV_READ | EV_WRITE);
  CHECK(reactor.turn() == Names{"both"});
  CHECK(reactor.conditions == (EV_READ | EV_WRITE));
}

TEST_CASE("a hang-up wakes the reader") {
  Reactor reactor(each_method());
  Sockets sockets;
  reactor.add("reader", sockets.near.get(), EV_READ);
  sockets.far.reset();
  CHECK(reactor.turn() == Names{"reader"});
  CHECK(reactor.conditions == EV_READ);
}

TEST_CASE("the tables grow, and deleting some descriptors leaves the others watched") {
  Reactor reactor(each_method());
  const std::deque<Sockets> all(100);
  std::vector<event*> readers;
  for (const Sockets& sockets : all) {
    readers.push_back(reactor.add(std::to_string(readers.size()), sockets.near.get(), EV_READ));
    sockets.feed();
  }
  Names kept;
  for (std::size_t i = 0; i < readers.size(); ++i) {
    if (i % 3 == 0) {
      CHECK(event_del(readers[i]) == 0);
    } else {
      kept.push_back(std::to_string(i));
    }
  }
  CHECK(event_dispatch() == 1);
  CHECK(std::ranges::is_permutation(reactor.called, kept));
}

TEST_CASE("only epoll refuses a regular file") {
  const std::string method = each_method();
  Reactor reactor(method);
  const Descriptor file(open("/proc/self/exe", O_RDONLY));
  CHECK(event_add(reactor.make("file", file.get(), EV_READ), nullptr) ==
        (method == "epoll" ? -1 : 0));
}

TEST_CASE("signals come before descriptors, and descriptors before timers") {
  Reactor reactor(each_method());
  const Sockets sockets;
  event_add(reactor.make("timer", -1, 0), &at_once);
  reactor.add("reader", sockets.near.get(), EV_READ);
  reactor.add("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST);
  sockets.feed();
  std::raise(SIGUSR1);
  std::raise(SIGUSR1);
  CHECK(reactor.turn() == Names{"usr1", "usr1", "reader", "timer"});
}

TEST_CASE("a signal just before a wait without limit still wakes it") {
  Reactor reactor(each_method());
  reactor.add("usr1", SIGUSR1, EV_SIGNAL);
  const Listening listening([](const Report& report) {
    if (report.step == Step::wait_begins && report.value == -1) std::raise(SIGUSR1);
  });
  CHECK(event_dispatch() == 1);
  CHECK(reactor.called == Names{"usr1"});
}

TEST_CASE("a signal from the kernel wakes a sleeping loop, and its disposition is given back") {
  Reactor reactor(each_method());
  std::signal(SIGALRM, SIG_IGN);
  reactor.add("alarm", SIGALRM, EV_SIGNAL);
  const itimerval soon{.it_value = {0, 5000}};
  setitimer(ITIMER_REAL, &soon, nullptr);
  CHECK(event_dispatch() == 1);
  CHECK(reactor.called == Names{"alarm"});
  CHECK((std::signal(SIGALRM, SIG_DFL) == SIG_IGN));
}

TEST_CASE("after event_reinit a child has its own signals, and the parent keeps its") {
  Reactor reactor(each_method());
  event* usr1 = reactor.add("usr1", SIGUSR1, EV_SIGNAL | EV_PERSIST);
  const pid_t child = fork();
  if (child == 0) {
    const bool restarted = event_reinit(reactor.base) == 0;
    std::raise(SIGUSR1);
    _exit(restarted && reactor.turn() == Names{"usr1"} && event_del(usr1) == 0 ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
  CHECK(reactor.turn().empty());
  std::raise(SIGUSR1);
  CHECK(event_loop(EVLOOP_ONCE) == 0);
  CHECK(reactor.called == Names{"usr1"});
}

}  // namespace loopscope::testing
