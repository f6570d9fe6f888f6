// The defects of 1.4's buffers that docs/differences.md lists, and running out of memory.
#include "failing_allocations.h"

namespace loopscope::testing {
namespace {

std::string contents_of(const evbuffer* buf) {
  return {buf->buffer, buf->buffer + buf->off};
}

}  // namespace

TEST_CASE("B7: a buffer that is added to itself stays as it is") {
  evbuffer* buf = evbuffer_new();
  const std::string text(200, 'x');  // twice this would need a larger array
  evbuffer_add(buf, text.data(), text.size());
  CHECK(evbuffer_add_buffer(buf, buf) == 0);
  CHECK(contents_of(buf) == text);
  evbuffer_free(buf);
}

TEST_CASE("B8: without an error callback, the end of the file only stops the reading") {
  Reactor reactor;
  Sockets sockets;
  bufferevent* bev = bufferevent_new(sockets.near.get(), nullptr, nullptr, nullptr, nullptr);
  bufferevent_enable(bev, EV_READ);
  sockets.far.reset();
  reactor.turn();
  CHECK(event_pending(&bev->ev_read, EV_READ, nullptr) == 0);
  bufferevent_free(bev);
}

TEST_CASE("a call that runs out of memory leaves both flat buffers as they were") {
  const std::string line = std::string(250, 'x') + '\n';
  const Sockets sockets;
  using Call = std::function<bool(evbuffer*, evbuffer*)>;
  const auto calls = std::to_array<Call>({
      [&](evbuffer* a, evbuffer*) { return evbuffer_add(a, line.data(), line.size()) == 0; },
      [](evbuffer* a, evbuffer*) { return evbuffer_add_printf(a, "%900s", "") == 900; },
      [](evbuffer* a, evbuffer*) { return evbuffer_expand(a, 900) == 0; },
      [](evbuffer* a, evbuffer* b) { return evbuffer_add_buffer(a, b) == 0; },
      [&](evbuffer* a, evbuffer*) {
        REQUIRE(write(sockets.far.get(), line.data(), line.size()) > 0);
        return evbuffer_read(a, sockets.near.get(), -1) > 0;
      },
      [](evbuffer* a, evbuffer*) {
        return std::unique_ptr<char, void (*)(void*)>(evbuffer_readline(a), std::free) != nullptr;
      },
  });
  for (const Call& call : calls) {
    const int allocations = fail_each_allocation([&](const auto& arm) {
      const std::array both{evbuffer_new(), evbuffer_new()};
      for (evbuffer* buf : both) evbuffer_add(buf, line.data(), line.size());
      arm();
      const bool succeeded = call(both[0], both[1]);
      if (!succeeded) {
        for (const evbuffer* buf : both) CHECK(contents_of(buf) == line);
        CHECK(call(both[0], both[1]));
      }
      for (evbuffer* buf : both) evbuffer_free(buf);
      return succeeded;
    });
    CHECK(allocations > 0);
  }
}

TEST_CASE("a bufferevent of 1.4 that runs out of memory while it is made is null") {
  const Reactor reactor;
  const int allocations = fail_each_allocation([](const auto& arm) {
    arm();
    bufferevent* bev = bufferevent_new(0, nullptr, nullptr, nullptr, nullptr);
    if (bev) bufferevent_free(bev);
    return bev != nullptr;
  });
  CHECK(allocations == 3);
}

}  // namespace loopscope::testing
