// A server written with co_await, on an ordinary event loop.
#include <event2/event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <coroutine>
#include <initializer_list>
#include "listen.h"

static event_base* base;

// What a coroutine returns. It starts at once, and its frame
// is freed when it ends.
struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { abort(); }
  };
};

// `co_await socket` pauses until there is something to read.
// It gives false if nothing comes for 5 s.
class Socket {
  event* ev;
  std::coroutine_handle<> paused;
  short why = 0;

  static void wake(int, short what, void* arg) {
    Socket* self = static_cast<Socket*>(arg);
    self->why = what;
    self->paused.resume();  // which may destroy `self`
  }

 public:
  Socket(int fd, const char* name)
      : ev(event_new(base, fd, EV_READ, wake, this)) {
    loopscope_name(ev, name);
  }
  Socket(const Socket&) = delete;
  ~Socket() {
    int fd = event_get_fd(ev);
    event_free(ev);
    close(fd);
  }
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<> caller) {
    paused = caller;
    timeval patience = {5, 0};
    event_add(ev, &patience);
  }
  bool await_resume() { return why & EV_READ; }
};

// Adds up the digits that one client sends.
static Task serve(int fd, const char* name) {
  Socket socket(fd, name);
  int total = 0;
  for (;;) {
    bool readable = co_await socket;
    char digit;
    if (!readable || read(fd, &digit, 1) != 1) break;
    total += digit - '0';
    printf("%s: %d\n", name, total);
    send(fd, "ok\n", 3, MSG_NOSIGNAL);
  }
  printf("%s is done\n", name);
}

static Task greet(int listener) {
  Socket socket(listener, "door");
  for (const char* name : {"alice", "bob"}) {
    bool knocked = co_await socket;
    if (!knocked) break;
    int fd = accept4(listener, nullptr, nullptr, SOCK_NONBLOCK);
    if (fd >= 0) serve(fd, name);
  }
}

int main() {
  base = event_base_new();
  greet(listen_on_loopback(SOCK_NONBLOCK));
  puts("main starts the loop");
  event_base_dispatch(base);
  event_base_free(base);
}
