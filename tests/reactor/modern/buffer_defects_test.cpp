// The defects of 2.1's buffers that docs/differences.md lists.
#include <fcntl.h>

#include "buffer_fixture.h"

namespace loopscope::testing {
namespace {

// A buffer's callback that calls the std::function that is its argument.
void call_argument(evbuffer* /*buf*/, const evbuffer_cb_info* /*info*/, void* function) {
  (*static_cast<std::function<void()>*>(function))();
}

bool is_open(int fd) {
  return fcntl(fd, F_GETFD) != -1;
}

}  // namespace

TEST_CASE("B1: no room can be asked of a buffer whose last chain is exactly full") {
  const Buffer buf = buffer_with(std::string(976, 'x'));
  std::array<iovec, 2> vec{};
  CHECK(evbuffer_reserve_space(buf.get(), 0, vec.data(), 2) == 0);
  const Sockets sockets;
  sockets.feed();
  CHECK(evbuffer_read(buf.get(), sockets.near.get(), 0) == 0);
  CHECK(evbuffer_get_length(buf.get()) == 976);
}

TEST_CASE("B2: a buffer's callback may remove the next one, or all of them") {
  const Buffer buf = buffer_with("");
  Names called;
  std::function<void()> last = [&] { called.emplace_back("last"); };
  std::function<void()> next = [&] { called.emplace_back("next"); };
  std::function<void()> first = [&] {
    called.emplace_back("first");
    if (evbuffer_remove_cb(buf.get(), call_argument, &next) == -1)
      evbuffer_setcb(buf.get(), nullptr, nullptr);
  };
  for (auto* function : {&last, &next, &first}) evbuffer_add_cb(buf.get(), call_argument, function);
  for (int i = 0; i < 3; ++i) evbuffer_add(buf.get(), "x", 1);
  CHECK(called == Names{"first", "last", "first"});
}

TEST_CASE("B3: a file is added exactly, or refused and left open") {
  Buffer buf = buffer_with("");
  const int fd = file_with("0123456789");
  CHECK(evbuffer_add_file(buf.get(), fd, 4, 7) == -1);
  CHECK(evbuffer_add_file(buf.get(), fd, 11, -1) == -1);
  evbuffer_freeze(buf.get(), 0);
  CHECK(evbuffer_add_file(buf.get(), fd, 0, 1) == -1);
  REQUIRE(is_open(fd));

  evbuffer_unfreeze(buf.get(), 0);
  CHECK(evbuffer_add_file(buf.get(), fd, 4, -1) == 0);
  const int unused = file_with("abc");
  CHECK(evbuffer_add_file(buf.get(), unused, 0, 0) == 0);
  CHECK(contents_of(buf.get()) == "456789");
  buf.reset();
  CHECK_FALSE(is_open(fd));
  CHECK_FALSE(is_open(unused));
}

TEST_CASE("B4: a priority that is set while a callback is deferred applies from the next one") {
  Reactor reactor;
  event_base_priority_init(reactor.base, 3);
  bufferevent* bev = bufferevent_socket_new(reactor.base, -1, BEV_OPT_DEFER_CALLBACKS);
  const auto note = [](bufferevent*, void* names) {
    static_cast<Names*>(names)->emplace_back("deferred");
  };
  bufferevent_setcb(bev, note, nullptr, nullptr, &reactor.called);
  event* middle = reactor.make("middle", -1, 0);

  bufferevent_trigger(bev, EV_READ, 0);
  event_active(middle, EV_READ, 1);
  CHECK(bufferevent_priority_set(bev, 2) == 0);
  event_base_dispatch(reactor.base);
  CHECK(std::exchange(reactor.called, {}) == Names{"deferred", "middle"});

  bufferevent_trigger(bev, EV_READ, 0);
  event_active(middle, EV_READ, 1);
  event_base_dispatch(reactor.base);
  CHECK(reactor.called == Names{"middle", "deferred"});
  bufferevent_free(bev);
}

TEST_CASE("B5: a buffer's deferred callback may free the bufferevent") {
  const Reactor reactor;
  Sockets sockets;
  const int fd = dup(sockets.near.get());
  bufferevent* bev = bufferevent_socket_new(reactor.base, fd, BEV_OPT_CLOSE_ON_FREE);
  std::function<void()> free_it = [&] { bufferevent_free(bev); };
  evbuffer_defer_callbacks(bev->output, reactor.base);
  evbuffer_add_cb(bev->output, call_argument, &free_it);
  bufferevent_write(bev, "x", 1);
  CHECK(event_base_dispatch(reactor.base) == 1);
  CHECK_FALSE(is_open(fd));
}

TEST_CASE("B6: after part of a buffer is moved, the first callback sees both lengths right") {
  const Buffer src = buffer_with(std::string(976, 'x'));
  evbuffer_add(src.get(), "rest", 4);
  const Buffer dst = buffer_with("");
  std::vector<size_t> lengths;
  std::function<void()> note = [&] {
    lengths = {evbuffer_get_length(src.get()), evbuffer_get_length(dst.get())};
    CHECK(contents_of(src.get()) == "st");
  };
  evbuffer_add_cb(dst.get(), call_argument, &note);
  CHECK(evbuffer_remove_buffer(src.get(), dst.get(), 978) == 978);
  CHECK(lengths == std::vector<size_t>{2, 978});
}

}  // namespace loopscope::testing
