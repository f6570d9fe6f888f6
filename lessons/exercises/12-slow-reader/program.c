/* Sends a large file to each of two clients, when it asks. */
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <event.h>
#include <stdlib.h>
#include <unistd.h>

static char file[1000000];
static struct event door;

struct client {
  struct event ev;
};

static void on_request(int fd, short what, void *arg) {
  struct client *client = arg;
  char request[64];
  if (read(fd, request, sizeof request) > 0)
    send(fd, file, sizeof file, MSG_NOSIGNAL);
  close(fd);
  free(client);
}

static void on_accept(int listener, short what, void *arg) {
  static int arrivals;
  int fd = accept(listener, NULL, NULL);
  struct client *client = calloc(1, sizeof *client);
  if (fd < 0 || !client) err(1, "cannot accept");
  event_set(&client->ev, fd, EV_READ, on_request, client);
  event_add(&client->ev, NULL);
  if (++arrivals == 2) event_del(&door);
}

static int listen_on_loopback(void) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(fd, (struct sockaddr *)&at, sizeof at) < 0 ||
      listen(fd, 16) < 0)
    err(1, "cannot listen");
  return fd;
}

int main(void) {
  int listener = listen_on_loopback();
  for (size_t i = 0; i < sizeof file; i++)
    file[i] = "loopscope\n"[i % 10];
  event_init();
  event_set(&door, listener, EV_READ | EV_PERSIST, on_accept, 0);
  event_add(&door, NULL);
  event_dispatch();
  return 0;
}
