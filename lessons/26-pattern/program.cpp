// The Reactor pattern as classes, with no library under it.
// The server logs what its clients send, and says "ok".
#include <stdio.h>
#include <sys/epoll.h>
#include <unistd.h>
#include <map>
#include <memory>
#include "listen.h"

using Handle = int;

// ---- The framework. It knows nothing of logging.

struct EventHandler {
  // Returns false when it has finished.
  virtual bool handle_event() = 0;
  virtual Handle get_handle() = 0;
  virtual ~EventHandler() = default;
};

class Demultiplexer {
  int epoll = epoll_create1(0);

 public:
  void watch(Handle handle) {
    epoll_event wanted = {EPOLLIN, {.fd = handle}};
    epoll_ctl(epoll, EPOLL_CTL_ADD, handle, &wanted);
  }
  void unwatch(Handle handle) {
    epoll_ctl(epoll, EPOLL_CTL_DEL, handle, nullptr);
  }
  // Sleeps until a handle is ready, and returns that one.
  Handle select() {
    epoll_event ready;
    while (epoll_wait(epoll, &ready, 1, -1) < 1) continue;
    return ready.data.fd;
  }
};

class Reactor {
  Demultiplexer demultiplexer;
  std::map<Handle, std::unique_ptr<EventHandler>> handlers;

 public:
  void register_handler(EventHandler* handler) {
    Handle handle = handler->get_handle();
    handlers[handle].reset(handler);
    demultiplexer.watch(handle);
  }
  void remove_handler(Handle handle) {
    demultiplexer.unwatch(handle);
    handlers.erase(handle);  // this deletes the handler
  }
  void handle_events() {
    while (!handlers.empty()) {
      Handle ready = demultiplexer.select();
      bool goes_on = handlers[ready]->handle_event();
      if (!goes_on) remove_handler(ready);
    }
  }
};

// ---- The application: two concrete handlers.

class Logger : public EventHandler {
  Handle client;

 public:
  Logger(Handle handle) : client(handle) {}
  Handle get_handle() override { return client; }
  bool handle_event() override {
    char text[64];
    int n = read(client, text, sizeof text);
    if (n > 0) printf("log: %.*s", n, text);
    if (n > 0) send(client, "ok\n", 3, MSG_NOSIGNAL);
    return n > 0;
  }
  ~Logger() { close(client); }
};

class Acceptor : public EventHandler {
  Reactor& reactor;
  Handle listener = listen_on_loopback(SOCK_NONBLOCK);
  int places = 2;  // it takes two clients, and retires

 public:
  Acceptor(Reactor& owner) : reactor(owner) {}
  Handle get_handle() override { return listener; }
  bool handle_event() override {
    Handle client = accept(listener, nullptr, nullptr);
    if (client < 0) return true;
    reactor.register_handler(new Logger(client));
    return --places > 0;
  }
  ~Acceptor() { close(listener); }
};

int main() {
  Reactor reactor;
  reactor.register_handler(new Acceptor(reactor));
  reactor.handle_events();
  puts("no handlers are left");
}
