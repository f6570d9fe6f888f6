/* A listener, the two ends of a connection, and then a pair. */
#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_compat.h>
#include <event2/event.h>
#include <event2/event_compat.h>
#include <event2/listener.h>
#include <stdio.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))

static struct event_base *base;

static void on_request(struct bufferevent *bev, void *arg) {
  struct evbuffer *taken = evbuffer_new();
  bufferevent_read_buffer(bev, taken);
  bufferevent_write_buffer(bev, taken);
  evbuffer_free(taken);
}

static void on_reply(struct bufferevent *bev, void *arg) {
  char text[32];
  bufferevent_read(bev, text, sizeof text);
}

static void on_sent(struct bufferevent *bev, void *arg) {}

static void on_event(struct bufferevent *bev, short what,
                     void *arg) {
  if (what & BEV_EVENT_CONNECTED) {
    bufferevent_write(bev, "twelve bytes", 12);
    return;
  }
  bufferevent_free(bev);
}

static void on_accept(struct evconnlistener *listener, int fd,
                      struct sockaddr *from, int size, void *arg) {
  struct bufferevent *bev =
      bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
  bufferevent_setfd(bev, fd);
  bufferevent_setcb(bev, on_request, NULL, on_event, NULL);
  bufferevent_setwatermark(bev, EV_READ, 4, 8);
  bufferevent_enable(bev, EV_READ);
  evconnlistener_disable(listener);
}

static void ask_about(struct bufferevent *bev) {
  size_t low, high;
  bufferevent_data_cb readcb;
  SHOW(bufferevent_base_set(base, bev));
  SHOW(bufferevent_get_base(bev) == base);
  SHOW(bufferevent_priority_set(bev, 0));
  SHOW(bufferevent_get_priority(bev));
  SHOW(bufferevent_getfd(bev));
  SHOW(bufferevent_get_enabled(bev));
  SHOW(bufferevent_getwatermark(bev, EV_READ, &low, &high));
  SHOW(evbuffer_get_length(bufferevent_get_input(bev)));
  SHOW(evbuffer_get_length(bufferevent_get_output(bev)));
  SHOW(!bufferevent_get_underlying(bev));
  bufferevent_set_max_single_read(bev, 100);
  bufferevent_set_max_single_write(bev, 100);
  SHOW(bufferevent_get_max_single_read(bev));
  SHOW(bufferevent_get_max_single_write(bev));
  SHOW(bufferevent_get_max_to_read(bev));
  SHOW(bufferevent_get_max_to_write(bev));
  bufferevent_getcb(bev, &readcb, NULL, NULL, NULL);
  printf("bufferevent_getcb finds it: %d\n", readcb == on_reply);
  bufferevent_lock(bev);
  puts("bufferevent_lock lasts until bufferevent_unlock");
  bufferevent_unlock(bev);
  bufferevent_incref(bev);
  bufferevent_decref(bev);
}

static void use_sockets(void) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  struct sockaddr *address = (struct sockaddr *)&at;
  socklen_t size = sizeof at;
  struct evconnlistener *listener = evconnlistener_new_bind(
      base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_DISABLED,
      -1, address, size);
  evconnlistener_set_cb(listener, on_accept, NULL);
  evconnlistener_set_error_cb(listener, NULL);
  evconnlistener_enable(listener);
  SHOW(evconnlistener_get_base(listener) == base);
  SHOW(evconnlistener_get_fd(listener));
  getsockname(evconnlistener_get_fd(listener), address, &size);

  struct timeval patience = {2, 0};
  struct bufferevent *client = bufferevent_socket_new(
      base, -1, BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS);
  bufferevent_setcb(client, on_reply, on_sent, on_event, NULL);
  bufferevent_socket_connect(client, address, size);
  ask_about(client);
  bufferevent_set_timeouts(client, &patience, NULL);
  bufferevent_enable(client, EV_READ);
  event_base_dispatch(base);
  evconnlistener_free(listener);
}

static void use_pair(void) {
  struct bufferevent *ends[2];
  bufferevent_pair_new(base, 0, ends);
  SHOW(bufferevent_pair_get_partner(ends[0]) == ends[1]);
  bufferevent_setcb(ends[1], on_reply, NULL, on_event, NULL);
  bufferevent_setwatermark(ends[1], EV_READ, 0, 4);
  bufferevent_write(ends[0], "ten bytes.", 10);
  bufferevent_enable(ends[1], EV_READ);
  event_base_dispatch(base);
  bufferevent_disable(ends[1], EV_READ);
  bufferevent_settimeout(ends[1], 5, 0);
  bufferevent_trigger(ends[1], EV_READ, 0);
  bufferevent_trigger_event(ends[0], BEV_EVENT_ERROR, 0);
  bufferevent_write(ends[0], "end", 3);
  bufferevent_flush(ends[0], EV_WRITE, BEV_FINISHED);
  bufferevent_free(ends[0]);
  event_base_dispatch(base);
}

int main(void) {
  base = event_init();
  use_sockets();
  use_pair();
  bufferevent_free(bufferevent_new(-1, NULL, NULL, NULL, NULL));
  event_base_dispatch(base);
  event_base_free(base);
  return 0;
}
