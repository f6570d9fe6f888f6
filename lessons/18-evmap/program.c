/* Three events watch one socket. */
#include <event2/event.h>
#include <stdio.h>
#include <sys/socket.h>

static struct event *spy_ev, *parse_ev, *greet_ev;

/* Looks at the input, and leaves it there. */
static void spy(int fd, short what, void *arg) {
  char text[16];
  int n = recv(fd, text, sizeof text, MSG_PEEK);
  if (n > 0) printf("spy sees %.*s\n", n, text);
  else puts("spy sees nothing");
  event_del(spy_ev);
}

static void parse(int fd, short what, void *arg) {
  char text[16];
  int n = recv(fd, text, sizeof text, 0);
  if (n > 0) printf("parse takes %.*s\n", n, text);
  event_del(parse_ev);
}

/* Also plays the other end, which answers at once. */
static void greet(int fd, short what, void *peer) {
  send(fd, "hi", 2, 0);
  send(*(int *)peer, "hello", 5, 0);
}

int main(void) {
  int ends[2];
  struct event_base *base = event_base_new();
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends);
  int fd = ends[0];
  short reads = EV_READ | EV_PERSIST;
  spy_ev = event_new(base, fd, reads, spy, NULL);
  parse_ev = event_new(base, fd, reads, parse, NULL);
  greet_ev = event_new(base, fd, EV_WRITE, greet, &ends[1]);

  event_add(spy_ev, NULL);
  event_add(parse_ev, NULL);
  event_add(greet_ev, NULL);
  event_base_dispatch(base);

  event_free(spy_ev);
  event_free(parse_ev);
  event_free(greet_ev);
  event_base_free(base);
  return 0;
}
