/* The low watermark says how much of the message to wait for. */
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <stdlib.h>
#include <string.h>
#include "listen.h"

static void ended(struct bufferevent *bev, short why, void *arg) {
  bufferevent_free(bev);
}

static void flushed(struct bufferevent *bev, void *arg) {
  bufferevent_free(bev);
}

static void got_bytes(struct bufferevent *bev, void *arg) {
  struct evbuffer *in = bufferevent_get_input(bev);
  for (;;) {
    char head[5] = "", body[200];
    size_t have = evbuffer_copyout(in, head, 4);
    size_t digits = strspn(head, "0123456789"), size = atoi(head);
    bufferevent_setwatermark(bev, EV_READ, 0, 0);
    if (digits == have && have < 4) return;
    if (!digits || head[digits] != ':' || size > 200) break;
    bufferevent_setwatermark(bev, EV_READ, digits + 1 + size, 0);
    if (evbuffer_get_length(in) < digits + 1 + size) return;
    evbuffer_drain(in, digits + 1);
    evbuffer_remove(in, body, size);
    char reply[201];
    for (size_t i = 0; i < size; i++) reply[i] = body[size - 1 - i];
    reply[size] = '\n';
    bufferevent_write(bev, reply, size + 1);
  }
  bufferevent_disable(bev, EV_READ);
  bufferevent_setcb(bev, NULL, flushed, ended, NULL);
  if (evbuffer_get_length(bufferevent_get_output(bev)) == 0)
    bufferevent_free(bev);
}

static void arrived(struct evconnlistener *door, int fd,
                    struct sockaddr *from, int n, void *base) {
  static int arrivals;
  struct bufferevent *bev =
      bufferevent_socket_new(base, fd, BEV_OPT_CLOSE_ON_FREE);
  bufferevent_setcb(bev, got_bytes, NULL, ended, NULL);
  bufferevent_enable(bev, EV_READ);
  if (++arrivals == 2) evconnlistener_disable(door);
}

int main(void) {
  struct event_base *base = event_base_new();
  evconnlistener_new(base, arrived, base, 0, 0,
                     listen_on_loopback(SOCK_NONBLOCK));
  event_base_dispatch(base);
  return 0;
}
