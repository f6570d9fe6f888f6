/* Lets 8 bytes gather in an input, and echoes them a second later. */
#include <arpa/inet.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/listener.h>

static struct event_base *base;

static void digest(int fd, short what, void *bev) {
  bufferevent_write_buffer(bev, bufferevent_get_input(bev));
  bufferevent_enable(bev, EV_WRITE);
}

static void on_read(struct bufferevent *bev, void *arg) {
  if (evbuffer_get_length(bufferevent_get_input(bev)) < 8) return;
  struct timeval second = {1, 0};
  bufferevent_setcb(bev, NULL, NULL, NULL, NULL);
  bufferevent_disable(bev, EV_WRITE);
  event_base_once(base, -1, EV_TIMEOUT, digest, bev, &second);
}

static void on_event(struct bufferevent *bev, short what, void *arg) {
  bufferevent_free(bev);
  event_base_loopexit(base, NULL);
}

static void on_accept(struct evconnlistener *listener, int fd, struct sockaddr *from, int size,
                      void *arg) {
  struct timeval patience = {5, 0};
  struct bufferevent *bev =
      bufferevent_socket_new(base, fd, BEV_OPT_CLOSE_ON_FREE | BEV_OPT_DEFER_CALLBACKS);
  bufferevent_setcb(bev, on_read, NULL, on_event, NULL);
  bufferevent_setwatermark(bev, EV_READ, 4, 8);
  bufferevent_set_timeouts(bev, &patience, NULL);
  bufferevent_enable(bev, EV_READ);
}

int main(void) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  base = event_base_new();
  evconnlistener_new_bind(base, on_accept, NULL, 0, -1, (struct sockaddr *)&at, sizeof at);
  return event_base_dispatch(base);
}
