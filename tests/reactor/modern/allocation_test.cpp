// Leaks are found by the sanitizer, which this program is built with.
#include <csignal>
#include <optional>

#include "configured.h"
#include "failing_allocations.h"

namespace loopscope::testing {
namespace {

std::string dump_of(event_base* base) {
  std::array<char, 4096> text{};
  FILE* stream = fmemopen(text.data(), text.size() - 1, "w");
  event_base_dump_events(base, stream);
  std::fclose(stream);
  return text.data();
}

// All that a program can find out about a base and its hold on the process.
std::string portrait_of(event_base* base) {
  struct sigaction usr1 = {};
  sigaction(SIGUSR1, nullptr, &usr1);
  return dump_of(base) + std::to_string(event_base_get_num_events(base, EVENT_BASE_COUNT_ADDED)) +
         " added, " + std::to_string(event_base_get_npriorities(base)) + " queues" +
         (usr1.sa_handler == SIG_DFL ? "" : ", catching");
}

using Operation = std::function<bool(Reactor&, int fd)>;

void require_harmless_failures(const std::string& method, const Operation& operation) {
  const int allocations = fail_each_allocation([&](const auto& arm) {
    const Sockets sockets;
    Reactor reactor(method);
    const std::string before = portrait_of(reactor.base);
    arm();
    if (operation(reactor, sockets.near.get())) return true;
    CHECK(portrait_of(reactor.base) == before);
    CHECK(operation(reactor, sockets.near.get()));
    return false;
  });
  CHECK(allocations > 0);
}

}  // namespace

TEST_CASE("an operation that runs out of memory leaves the base as it was, and can be repeated") {
  const auto operations = std::to_array<Operation>({
      [](Reactor& r, int) { return event_add(r.make("timer", -1, 0), &an_hour) == 0; },
      [](Reactor& r, int fd) { return event_add(r.make("reader", fd, EV_READ), &an_hour) == 0; },
      [](Reactor& r, int) { return event_add(r.make("usr1", SIGUSR1, EV_SIGNAL), &an_hour) == 0; },
      [](Reactor& r, int fd) {
        return event_base_once(r.base, fd, EV_READ, do_nothing, nullptr, &an_hour) == 0;
      },
      [](Reactor& r, int) { return event_base_loopexit(r.base, &an_hour) == 0; },
      [](Reactor& r, int) { return event_base_priority_init(r.base, 5) == 0; },
      [](Reactor& r, int) {
        const timeval* common = event_base_init_common_timeout(r.base, &an_hour);
        return common && event_add(r.make("common", -1, 0), common) == 0;
      },
      [](Reactor& r, int) {
        event* ev = evtimer_new(r.base, do_nothing, nullptr);
        if (ev) event_free(ev);
        return ev != nullptr;
      },
  });
  std::optional<Variable> changelist;
  const std::string method = each_method();
  for (const bool with_changelist : {false, true}) {
    if (with_changelist) changelist.emplace("EVENT_EPOLL_USE_CHANGELIST");
    for (const Operation& operation : operations) require_harmless_failures(method, operation);
  }
}

TEST_CASE("a base that runs out of memory while it is made leaves no descriptor open") {
  evthread_use_pthreads();
  const auto before = open_descriptors();
  const int allocations = fail_each_allocation([&](const auto& arm) {
    arm();
    event_base* base = event_base_new();
    if (base) event_base_free(base);
    CHECK(open_descriptors() == before);
    return base != nullptr;
  });
  CHECK(allocations >= 6);
}

TEST_CASE("a loop that runs out of memory returns -1 and loses no event") {
  evthread_use_pthreads();
  const std::string method = each_method();
  fail_each_allocation([&](const auto& arm) {
    const Sockets sockets;
    Reactor reactor(method);
    reactor.add("writer", sockets.near.get(), EV_WRITE);
    arm();
    const int result = event_base_loop(reactor.base, EVLOOP_ONCE);
    CHECK(reactor.turn() == Names{"writer"});
    return result == 0;
  });
}

}  // namespace loopscope::testing
