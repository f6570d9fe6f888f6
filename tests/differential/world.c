/* The library under test finds this file's clock and waits in place of the C library's. Time moves
 * only when a wait finds nothing ready, or when a program spends some. */
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include "world.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { first_socket = 100, first_peer = 200, wait_budget = 400 };

static const int signals[] = {SIGUSR1, SIGUSR2, SIGHUP};
static long observations;
static uint64_t random_state, hash;
static long long now_us;
static int printing, waits_left;
static void (*stop_loop)(void);

/* SplitMix64. */
int below(int limit) {
  uint64_t mixed = random_state += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return (int)((mixed ^ (mixed >> 31)) % (unsigned)limit);
}

int one_in(int odds) {
  return below(odds) == 0;
}

void observe(const char* format, ...) {
  char line[200];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  if (printing) printf("%9lld %s\n", now_us, line);
  hash ^= (uint64_t)now_us;
  for (const char* letter = line; *letter; ++letter) hash = (hash ^ *letter) * 0x100000001b3;
  ++observations;
}

static void begin_world(long seed, int print_everything, void (*stop)(void)) {
  random_state = hash = (uint64_t)seed * 0x2545f4914f6cdd1d;
  now_us = observations = 0;
  printing = print_everything;
  waits_left = wait_budget;
  stop_loop = stop;
  for (size_t i = 0; i < sizeof signals / sizeof *signals; ++i) signal(signals[i], SIG_IGN);
  for (int i = 0; i < socket_count; ++i) {
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, pair) != 0) abort();
    dup2(pair[0], first_socket + i);
    dup2(pair[1], first_peer + i);
    close(pair[0]);
    close(pair[1]);
  }
}

int run_seeds(int argc, char** argv, void (*run)(void), void (*stop)(void)) {
  if (argc < 3) return fprintf(stderr, "usage: %s FIRST COUNT [full]\n", argv[0]), 2;
  const long first = atol(argv[1]), count = atol(argv[2]);
  for (long seed = first; seed < first + count; ++seed) {
    begin_world(seed, argc > 3, stop);
    run();
    printf("seed %ld: %ld observations, %016llx\n", seed, observations, (unsigned long long)hash);
  }
  return 0;
}

const char* some_bytes(void) {
  static char text[2 * most_bytes];
  /* Some stretches have no line end, so that a line can span several chains. */
  for (unsigned i = 0, state = 1; !text[sizeof text - 1] && i < sizeof text; ++i) {
    state = state * 1103515245 + 12345;
    const int plain = i / 3000 % 3 == 2 || (state >> 16) % 8 != 0 || i == sizeof text - 1;
    text[i] = plain ? (char)('a' + (state >> 20) % 4) : "\r\n\r\n"[(state >> 20) % 5];
  }
  return text + below(most_bytes);
}

unsigned checksum(const void* bytes, long size) {
  unsigned sum = 0;
  for (long i = 0; i < size; ++i) sum = sum * 31 + ((const unsigned char*)bytes)[i];
  return sum;
}

int watched_socket(int which) {
  return first_socket + which;
}

void drain(int fd) {
  char bytes[64];
  if (fd >= first_socket) observe("  read %d", (int)read(fd, bytes, sizeof bytes));
}

int some_signal(void) {
  return ANY_OF(signals);
}

void disturb(void) {
  const int choice = below(20);
  const int peer = first_peer + below(socket_count);
  if (choice < 8) {
    observe("send to %d -> %d", peer, (int)send(peer, "x", 1, MSG_NOSIGNAL));
  } else if (choice < 9) {
    observe("hang up %d -> %d", peer, shutdown(peer, one_in(2) ? SHUT_WR : SHUT_RDWR));
  } else if (choice < 15) {
    const int number = some_signal();
    observe("raise %d", number);
    for (int times = below(3); times >= 0; --times) raise(number);
  } else {
    now_us += 500 * below(12);
  }
}

int clock_gettime(clockid_t clock, struct timespec* out) {
  const long long time = now_us + (clock == CLOCK_REALTIME ? 1500000000000000 : 1000000000);
  *out = (struct timespec){time / 1000000, time % 1000000 * 1000};
  return 0;
}

int gettimeofday(struct timeval* restrict out, void* restrict zone) {
  struct timespec time;
  (void)zone;
  clock_gettime(CLOCK_REALTIME, &time);
  *out = (struct timeval){time.tv_sec, time.tv_nsec / 1000};
  return 0;
}

/* Ends a wait of `limit_us` (negative: no limit) in which the kernel found `ready` descriptors. */
static int finish_wait(long long limit_us, int ready) {
  observe("wait %lld -> %d", limit_us, ready);
  if (--waits_left < 0 || (ready == 0 && limit_us < 0 && one_in(3))) {
    stop_loop();
  } else if (ready == 0 && (limit_us < 0 || one_in(8))) {
    disturb();
    errno = EINTR;
    return -1;
  } else if (ready == 0) {
    now_us += limit_us;
  }
  return ready;
}

/* The changes asked of the kernel must match too. The library's own descriptors have no name. */
int epoll_ctl(int epoll_fd, int operation, int fd, struct epoll_event* change) {
  const int result = (int)syscall(SYS_epoll_ctl, epoll_fd, operation, fd, change);
  if (fd >= first_socket) {
    observe("  epoll_ctl %d fd=%d %#x -> %d", operation, fd,
            operation == EPOLL_CTL_DEL ? 0 : change->events, result);
  }
  return result;
}

int epoll_wait(int fd, struct epoll_event* out, int room, int timeout) {
  return finish_wait(timeout * 1000LL, (int)syscall(SYS_epoll_pwait, fd, out, room, 0, NULL, 8L));
}

/* poll and select scan from a random place, so they are shown one ready descriptor at a time. */

int poll(struct pollfd* fds, nfds_t count, int timeout) {
  int ready = 0;
  syscall(SYS_ppoll, fds, count, &(struct timespec){0, 0}, NULL, 8L);
  for (nfds_t i = 0; i < count; ++i) {
    if (fds[i].revents && ready) fds[i].revents = 0;
    if (fds[i].revents) ready = 1;
  }
  return finish_wait(timeout * 1000LL, ready);
}

int select(int count, fd_set* restrict reads, fd_set* restrict writes, fd_set* restrict errors,
           struct timeval* restrict tv) {
  int ready = 0;
  syscall(SYS_pselect6, count, reads, writes, errors, &(struct timespec){0, 0}, NULL);
  for (int fd = 0; fd < count; ++fd) {
    if (ready) FD_CLR(fd, reads);
    if (ready) FD_CLR(fd, writes);
    if (FD_ISSET(fd, reads) || FD_ISSET(fd, writes)) ready = 1;
  }
  return finish_wait(tv ? tv->tv_sec * 1000000LL + tv->tv_usec : -1, ready);
}
