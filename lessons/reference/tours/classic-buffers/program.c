/* An evbuffer on its own, and then two bufferevents. */
#include <event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))

static char block[400];
static struct bufferevent *server;

static void on_change(struct evbuffer *buf, size_t old, size_t now,
                      void *arg) {}

static void use_evbuffers(void) {
  struct evbuffer *first = evbuffer_new();
  struct evbuffer *second = evbuffer_new();
  evbuffer_add_printf(first, "%d\n%d\r\n", 1, 2);
  SHOW(EVBUFFER_LENGTH(first));
  SHOW(!evbuffer_find(first, (unsigned char *)"3", 1));
  free(evbuffer_readline(first));
  free(evbuffer_readln(first, NULL, EVBUFFER_EOL_CRLF));
  evbuffer_add(first, block, 200);
  evbuffer_drain(first, 150);
  evbuffer_add(first, block, 100); /* it fits once realigned */
  evbuffer_expand(first, 400);
  evbuffer_add_buffer(second, first);
  evbuffer_setcb(second, on_change, NULL);
  evbuffer_remove(second, block, 30);
  evbuffer_free(first);
  evbuffer_free(second);
}

static void on_request(struct bufferevent *bev, void *arg) {}

/* The input is full by now, so reading has been suspended. */
static void on_timer(int fd, short what, void *arg) {
  bufferevent_write_buffer(server, EVBUFFER_INPUT(server));
}

static void on_reply(struct bufferevent *bev, void *arg) {
  bufferevent_read(bev, block, sizeof block);
}

static void on_error(struct bufferevent *bev, short what,
                     void *arg) {
  bufferevent_disable(server, EV_READ);
}

int main(void) {
  struct event_base *base = event_init();
  use_evbuffers();

  int ends[2];
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);
  server = bufferevent_new(ends[0], on_request, NULL, NULL, NULL);
  bufferevent_setwatermark(server, EV_READ, 4, 8);
  bufferevent_enable(server, EV_READ);
  struct bufferevent *client = bufferevent_new(-1, 0, 0, 0, NULL);
  bufferevent_setfd(client, ends[1]);
  bufferevent_setcb(client, on_reply, NULL, on_error, NULL);
  SHOW(bufferevent_base_set(base, client));
  SHOW(bufferevent_priority_set(client, 0));
  bufferevent_settimeout(client, 2, 0);
  bufferevent_enable(client, EV_READ);
  bufferevent_write(client, "twelve bytes", 12);
  struct timeval later = {1, 0};
  event_once(-1, EV_TIMEOUT, on_timer, NULL, &later);
  event_dispatch();

  bufferevent_free(client);
  bufferevent_free(server);
  close(ends[0]);
  close(ends[1]);
  event_base_free(base);
  return 0;
}
