/* Four echo servers. measure.h times each of them, as more and
   more connections stand idle. */
#define _GNU_SOURCE
#include <poll.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include "measure.h"

/* A server ends with the first client that leaves. */
static void echo(int fd) {
  char byte;
  if (read(fd, &byte, 1) != 1) exit(0);
  send(fd, &byte, 1, MSG_NOSIGNAL);
}

static int take_client(int listener) {
  int fd = accept(listener, NULL, NULL);
  if (fd < 0 && errno != EAGAIN) exit(1);
  return fd;
}

static void *serve_one(void *fd) {
  for (;;) echo((int)(long)fd);
}

static void with_threads(int listener) {
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 128 * 1024);
  fcntl(listener, F_SETFL, 0); /* let accept block */
  for (;;) {
    long fd = take_client(listener);
    if (pthread_create(&thread, &small, serve_one, (void *)fd))
      exit(1);
  }
}

static void with_select(int listener) {
  fd_set all;
  FD_ZERO(&all);
  FD_SET(listener, &all);
  for (int top = listener, fd;;) {
    fd_set ready = all;
    select(top + 1, &ready, NULL, NULL, NULL);
    for (fd = listener + 1; fd <= top; fd++)
      if (FD_ISSET(fd, &ready)) echo(fd);
    if (!FD_ISSET(listener, &ready)) continue;
    while ((fd = take_client(listener)) >= 0) {
      if (fd >= FD_SETSIZE) exit(1);
      FD_SET(fd, &all);
      top = fd;
    }
  }
}

static void with_poll(int listener) {
  static struct pollfd all[MOST + 1];
  all[0] = (struct pollfd){listener, POLLIN, 0};
  for (int count = 1, fd;;) {
    poll(all, count, -1);
    for (int i = 1; i < count; i++)
      if (all[i].revents) echo(all[i].fd);
    while (all[0].revents && count <= MOST &&
           (fd = take_client(listener)) >= 0)
      all[count++] = (struct pollfd){fd, POLLIN, 0};
  }
}

static void watch(int epoll, int fd) {
  struct epoll_event wanted = {EPOLLIN, {.fd = fd}};
  epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &wanted);
}

static void with_epoll(int listener) {
  struct epoll_event ready[64];
  int epoll = epoll_create1(0);
  watch(epoll, listener);
  for (;;) {
    int count = epoll_wait(epoll, ready, 64, -1);
    for (int i = 0; i < count; i++) {
      int fd = ready[i].data.fd;
      if (fd != listener) echo(fd);
      else if ((fd = take_client(fd)) >= 0) watch(epoll, fd);
    }
  }
}

static const struct design designs[] = {
  {"threads", with_threads},
  {"select", with_select},
  {"poll", with_poll},
  {"epoll", with_epoll},
};

/* An argument lowers the greatest number of connections. */
int main(int argc, char **argv) {
  char line[200];
  FILE *results = start_measuring(designs, 4, argc, argv);
  while (fgets(line, sizeof line, results)) fputs(line, stdout);
  return wait(NULL) < 0;
}
