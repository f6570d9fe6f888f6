// Connections that each carry a few lines and are then replaced, for ever.
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <stdlib.h>
#include <sys/socket.h>

static struct event_base* base;

static void connect_pair(void);

static void on_line(struct bufferevent* end, void* arg) {
  static unsigned lines;
  free(evbuffer_readln(bufferevent_get_input(end), NULL, EVBUFFER_EOL_LF));
  if (++lines % 16 == 0) {
    bufferevent_free(end);
  } else {
    bufferevent_write(end, "ping\n", 5);
  }
}

static void on_end(struct bufferevent* end, short what, void* arg) {
  bufferevent_free(end);
  connect_pair();
}

static void connect_pair(void) {
  int sockets[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, sockets) != 0) abort();
  for (int i = 0; i < 2; ++i) {
    struct bufferevent* end = bufferevent_socket_new(base, sockets[i], BEV_OPT_CLOSE_ON_FREE);
    bufferevent_setcb(end, on_line, NULL, on_end, NULL);
    bufferevent_enable(end, EV_READ);
    if (i == 0) bufferevent_write(end, "ping\n", 5);
  }
}

int main(void) {
  base = event_base_new();
  for (int i = 0; i < 4; ++i) connect_pair();
  return event_base_dispatch(base);
}
