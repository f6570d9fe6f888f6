#include <event2/listener.h>

#include "buffer_fixture.h"
#include "failing_allocations.h"

namespace loopscope::testing {
namespace {

// Makes an object and frees it again, with each allocation failing in turn.
void require_clean_making(const std::function<bool(event_base*)>& make_and_free) {
  evthread_use_pthreads();
  const auto before = open_descriptors();
  const int allocations = fail_each_allocation([&](const auto& arm) {
    const Reactor reactor;
    arm();
    return make_and_free(reactor.base);
  });
  CHECK(allocations > 2);
  CHECK(open_descriptors() == before);
}

}  // namespace

TEST_CASE("a call that runs out of memory leaves both buffers' bytes as they were") {
  static const std::string text = std::string(5000, 'y') + '\n';
  const Sockets sockets;
  using Call = std::function<bool(evbuffer*, evbuffer*)>;
  const auto calls = std::to_array<Call>({
      [](evbuffer* a, evbuffer*) { return evbuffer_add(a, text.data(), 5000) == 0; },
      [](evbuffer* a, evbuffer*) { return evbuffer_prepend(a, text.data(), 5000) == 0; },
      [](evbuffer* a, evbuffer*) { return evbuffer_add_printf(a, "%5000s", "") == 5000; },
      [](evbuffer* a, evbuffer*) { return evbuffer_expand(a, 5000) == 0; },
      [](evbuffer*, evbuffer* b) { return evbuffer_pullup(b, -1) != nullptr; },
      [](evbuffer* a, evbuffer* b) { return evbuffer_remove_buffer(b, a, 900) == 900; },
      [](evbuffer* a, evbuffer*) {
        return evbuffer_add_reference(a, text.data(), 1, nullptr, nullptr) == 0;
      },
      [](evbuffer* a, evbuffer*) {
        std::array<iovec, 2> vec{};
        return evbuffer_reserve_space(a, 5000, vec.data(), 2) > 0;
      },
      [](evbuffer* a, evbuffer*) {
        iovec piece{const_cast<char*>(text.data()), 5000};
        return evbuffer_add_iovec(a, &piece, 1) == 5000;
      },
      [](evbuffer* a, evbuffer*) {
        const int fd = file_with(text);
        if (evbuffer_add_file(a, fd, 0, -1) == 0) return true;
        CHECK(close(fd) == 0);
        return false;
      },
      [&](evbuffer* a, evbuffer*) {
        REQUIRE(write(sockets.far.get(), text.data(), text.size()) > 0);
        return evbuffer_read(a, sockets.near.get(), -1) == 4096;
      },
      [](evbuffer*, evbuffer* b) {
        return std::unique_ptr<char, void (*)(void*)>(evbuffer_readline(b), std::free) != nullptr;
      },
      [](evbuffer* a, evbuffer*) {
        return evbuffer_setcb(a, [](evbuffer*, size_t, size_t, void*) {}, nullptr) == 0;
      },
  });
  const std::string start(600, 'x');
  for (const Call& call : calls) {
    CAPTURE(&call - calls.data());
    const int allocations = fail_each_allocation([&](const auto& arm) {
      const Buffer one_chain = buffer_with(start);
      const Buffer two_chains = buffer_with(start);
      evbuffer_add(two_chains.get(), text.data(), text.size());
      arm();
      if (call(one_chain.get(), two_chains.get())) return true;
      CHECK(contents_of(one_chain.get()) == start);
      CHECK(contents_of(two_chains.get()) == start + text);
      CHECK(call(one_chain.get(), two_chains.get()));
      return false;
    });
    CHECK(allocations > 0);
  }
}

TEST_CASE("what runs out of memory while it is made is null, and leaves nothing behind") {
  require_clean_making([](event_base* base) {
    const Sockets sockets;
    const int fd = dup(sockets.near.get());
    bufferevent* bev = bufferevent_socket_new(base, fd, BEV_OPT_CLOSE_ON_FREE | BEV_OPT_THREADSAFE);
    if (bev) bufferevent_free(bev);
    if (!bev) CHECK(close(fd) == 0);
    return bev != nullptr;
  });
  require_clean_making([](event_base* base) {
    std::array<bufferevent*, 2> pair{};
    if (bufferevent_pair_new(base, BEV_OPT_THREADSAFE, pair.data()) == -1) return false;
    for (bufferevent* end : pair) bufferevent_free(end);
    return true;
  });
  require_clean_making([](event_base* base) {
    const sockaddr any{.sa_family = AF_UNIX};
    evconnlistener* listener = evconnlistener_new_bind(
        base, [](evconnlistener*, int, sockaddr*, int, void*) {}, nullptr,
        LEV_OPT_CLOSE_ON_FREE | LEV_OPT_THREADSAFE, -1, &any, sizeof any.sa_family);
    if (listener) evconnlistener_free(listener);
    return listener != nullptr;
  });
}

TEST_CASE("a bufferevent that runs out of memory while reading reports it, and loses no byte") {
  const int allocations = fail_each_allocation([](const auto& arm) {
    Reactor reactor;
    const Sockets sockets;
    bufferevent* bev = bufferevent_socket_new(reactor.base, sockets.near.get(), 0);
    const auto note = [](bufferevent*, short what, void* error) {
      CHECK(what == (BEV_EVENT_READING | BEV_EVENT_ERROR));
      *static_cast<int*>(error) = errno;
    };
    int error = 0;
    bufferevent_setcb(bev, nullptr, nullptr, note, &error);
    bufferevent_enable(bev, EV_READ);
    sockets.feed();
    arm();
    reactor.turn();
    CHECK(error == (evbuffer_get_length(bev->input) == 0 ? ENOMEM : 0));
    bufferevent_enable(bev, EV_READ);
    reactor.turn();
    CHECK(contents_of(bev->input) == "x");
    bufferevent_free(bev);
    return error == 0;
  });
  CHECK(allocations == 1);
}

TEST_CASE("a pair that runs out of memory keeps in the output what it could not send") {
  const std::string text = std::string(976, 'x') + std::string(500, 'y');
  const int allocations = fail_each_allocation([&](const auto& arm) {
    Reactor reactor;
    std::array<bufferevent*, 2> pair{};
    bufferevent_pair_new(reactor.base, 0, pair.data());
    bufferevent_write(pair[0], text.data(), 976);
    bufferevent_write(pair[0], text.data() + 976, 500);
    bufferevent_setwatermark(pair[1], EV_READ, 0, 1000);
    arm();
    bufferevent_enable(pair[1], EV_READ);
    const bool is_full = evbuffer_get_length(pair[1]->input) == 1000;
    bufferevent_setwatermark(pair[1], EV_READ, 0, 0);
    CHECK(contents_of(pair[1]->input) == text);
    for (bufferevent* end : pair) bufferevent_free(end);
    reactor.turn();
    return is_full;
  });
  CHECK(allocations > 0);
}

}  // namespace loopscope::testing
