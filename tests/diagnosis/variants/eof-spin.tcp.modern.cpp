// A TCP peer shuts its half down.
#include "../common.h"

struct Client {
  event* readable = nullptr;
  int calls = 0;

  static void on_data(int fd, short, void* arg) {  // HERE
    auto& self = *static_cast<Client*>(arg);
    char data[16];
    const bool at_end = recv(fd, data, sizeof data, 0) == 0;
#ifdef FIXED
    if (at_end) event_del(self.readable);
#endif
    if (at_end && ++self.calls == 100) event_del(self.readable);
  }
};

int main() {
  int ends[2];
  tcp_pair(ends);
  send(ends[1], "bye", 3, 0);
  shutdown(ends[1], SHUT_WR);
  event_base* base = event_base_new();
  Client client;
  client.readable = event_new(base, ends[0], EV_READ | EV_PERSIST, Client::on_data, &client);
  event_add(client.readable, nullptr);
  event_base_dispatch(base);
}
