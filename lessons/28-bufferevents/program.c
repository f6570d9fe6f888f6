/* A line server on bufferevents. A request is a number, and
   the reply is a line of that many stars. */
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "listen.h"

enum { LONGEST_LINE = 32, TOO_MUCH = 40000, LITTLE = 10000 };

static char stars[30000];
static struct evconnlistener *door;
static int clients;

static void drop(struct bufferevent *bev) {
  bufferevent_free(bev);
  if (--clients == 0) evconnlistener_disable(door);
}

static void answer(struct bufferevent *bev, size_t count) {
  if (count > sizeof stars) count = sizeof stars;
  bufferevent_write(bev, stars, count);
  bufferevent_write(bev, "\n", 1);
  printf("%zu stars\n", count);
}

static void on_read(struct bufferevent *bev, void *arg) {
  struct evbuffer *in = bufferevent_get_input(bev);
  struct evbuffer *out = bufferevent_get_output(bev);
  while (evbuffer_get_length(out) < TOO_MUCH) {
    char *line = evbuffer_readln(in, NULL, EVBUFFER_EOL_CRLF);
    if (!line) {
      if (evbuffer_get_length(in) >= LONGEST_LINE) drop(bev);
      return;
    }
    answer(bev, atol(line));
    free(line);
  }
  bufferevent_disable(bev, EV_READ);
}

/* The output has fallen to its low watermark. */
static void on_drained(struct bufferevent *bev, void *arg) {
  if (bufferevent_get_enabled(bev) & EV_READ) return;
  bufferevent_enable(bev, EV_READ);
  on_read(bev, arg); /* for the lines that were left */
}

static void on_end(struct bufferevent *bev, short why, void *a) {
  puts(why & BEV_EVENT_EOF ? "hung up" : "failed");
  drop(bev);
}

static void on_accept(struct evconnlistener *listener, int fd,
                      struct sockaddr *from, int n, void *base) {
  struct bufferevent *bev =
      bufferevent_socket_new(base, fd, BEV_OPT_CLOSE_ON_FREE);
  bufferevent_setcb(bev, on_read, on_drained, on_end, NULL);
  bufferevent_setwatermark(bev, EV_READ, 0, LONGEST_LINE);
  bufferevent_setwatermark(bev, EV_WRITE, LITTLE, 0);
  bufferevent_enable(bev, EV_READ);
  clients++;
}

int main(void) {
  signal(SIGPIPE, SIG_IGN); /* or a client could end us */
  memset(stars, '*', sizeof stars);
  struct event_base *base = event_base_new();
  door = evconnlistener_new(base, on_accept, base,
                            LEV_OPT_CLOSE_ON_FREE, 0,
                            listen_on_loopback(SOCK_NONBLOCK));
  event_base_dispatch(base);
  evconnlistener_free(door);
  event_base_free(base);
  return 0;
}
