/* The server behind the proxy. It would be on another machine;
   here it is a thread. It takes one connection, answers one
   request with a big file as fast as it can, and is gone. */
#include <pthread.h>
#include <string.h>
#include <unistd.h>
#include "listen.h"

enum { PIECES = 15, PIECE = 10000, SOCKET_BUFFER = 32768 };

static struct sockaddr_in origin_address;

static void *run_origin(void *arg) {
  static char piece[PIECE];
  char request[64];
  int listener = (int)(long)arg;
  int fd = accept(listener, NULL, NULL);
  close(listener);
  memset(piece, 'x', sizeof piece);
  if (read(fd, request, sizeof request) > 0)
    for (int i = 0; i < PIECES; i++)
      send(fd, piece, sizeof piece, MSG_NOSIGNAL);
  close(fd);
  return NULL;
}

static void start_origin(void) {
  pthread_t thread;
  socklen_t size = sizeof origin_address;
  int listener = listen_on_loopback(0);
  getsockname(listener, (void *)&origin_address, &size);
  pthread_create(&thread, NULL, run_origin,
                 (void *)(long)listener);
  pthread_detach(thread);
}
