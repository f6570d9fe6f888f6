// sequences FIRST COUNT
// For each seed, calls chosen at random on descriptors of every kind, fit for them or not. A timer's
// signal ends any call that blocks, so the results do not depend on how fast it runs.
#include "cases.h"

#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/select.h>

enum { pool_size = 8, calls_per_seed = 40 };

static int pool[pool_size];
static unsigned long long state;

static unsigned below(unsigned limit) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (unsigned)(state >> 33) % limit;
}

static void open_two(int* two) {
  static const int types[] = {SOCK_STREAM, SOCK_STREAM, SOCK_DGRAM, SOCK_SEQPACKET};
  const unsigned kind = below(11);
  if (kind < 4) socketpair(AF_UNIX, types[kind], 0, two);
  if (kind == 4 || kind == 5) pipe(two);
  if (kind == 6) open_fifo(two);
  if (kind == 7) two[0] = listen_on_loopback(), two[1] = socket(AF_INET, SOCK_STREAM, 0);
  if (kind == 8) two[0] = eventfd(0, 0), two[1] = timerfd_create(CLOCK_MONOTONIC, 0);
  if (kind == 9) two[0] = memfd_create("file", 0), two[1] = open("/dev/null", O_WRONLY);
  if (kind == 10) two[0] = epoll_create1(0), two[1] = socket(AF_UNIX, SOCK_DGRAM, 0);
}

static long in_child(int descriptor, size_t size) {
  tick_every(0);
  if (fork() == 0) {
    tick_every(1000);
    _exit(write(descriptor, bytes, size) < 0 ? errno : 0);
  }
  int status = 0;
  wait(&status);
  tick_every(1000);
  return status;
}

static long select_one(int descriptor, int for_writing) {
  fd_set set;
  FD_ZERO(&set);
  FD_SET(descriptor, &set);
  const int ready =
      select(descriptor + 1, for_writing ? NULL : &set, for_writing ? &set : NULL, NULL, NULL);
  return ready < 0 ? -1 - !FD_ISSET(descriptor, &set) : ready;
}

static void call_once(void) {
  static const size_t sizes[] = {0, 1, 7, 8, 128, 4095, 4096, 4097, 30000, 65536, 70000, 400000};
  static const int flag_choices[] = {0, 0, 0, MSG_DONTWAIT, MSG_PEEK, MSG_WAITALL, MSG_NOSIGNAL};
  int* const slot = &pool[below(pool_size)];
  const int fd = *slot;
  const size_t size = sizes[below(sizeof sizes / sizeof *sizes)];
  const int flags = flag_choices[below(sizeof flag_choices / sizeof *flag_choices)];
  struct iovec parts[] = {{bytes, size / 3}, {bytes + size / 3, size - size / 3}};
  struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
  struct pollfd asked[2] = {{fd, below(2) ? POLLIN : POLLOUT}};
  printf("%d %zu %d:", fd, size, flags);
  switch (below(22)) {
    case 0:
    case 1: SHOW(read(fd, bytes, size)); break;
    case 2: SHOW(readv(fd, parts, 2)); break;
    case 3: SHOW(recv(fd, bytes, size, flags)); break;
    case 4: SHOW(recvfrom(fd, bytes, size, flags, NULL, NULL)); break;
    case 5: SHOW(recvmsg(fd, &message, flags)); break;
    case 6:
    case 7:
    case 8: SHOW(write(fd, bytes, size)); break;
    case 9: SHOW(writev(fd, parts, 2)); break;
    case 10: SHOW(send(fd, bytes, size, flags)); break;
    case 11: SHOW(sendto(fd, bytes, size, flags, NULL, 0)); break;
    case 12: SHOW(sendmsg(fd, &message, flags)); break;
    case 13: SHOW(accept(fd, NULL, NULL)); break;
    case 14: SHOW(poll(asked, one, -1) * 1000 + asked[0].revents); break;
    case 15: SHOW(select_one(fd, asked[0].events == POLLOUT)); break;
    case 16: SHOW(fcntl(fd, F_SETFL, below(2) ? O_NONBLOCK : 0)); break;
    case 17: SHOW(ioctl(fd, FIONBIO, &(int){(int)below(2)})); break;
    case 18: SHOW(shutdown(fd, (int)below(3))); break;
    case 19: SHOW(below(2) ? close(fd) : dup2(pool[below(pool_size)], fd)); break;
    case 20: SHOW(*slot = fcntl(fd, F_GETFD) < 0 ? fd : dup(fd)); break;
    default: SHOW(in_child(fd, size));
  }
}

int main(int count, char** words) {
  if (count != 3) return 2;
  const int first = atoi(words[1]);
  setvbuf(stdout, NULL, _IOFBF, 0);
  for (int seed = first; seed < first + atoi(words[2]); ++seed) {
    // Printing must not be interrupted, so it goes to memory meanwhile.
    char* text = NULL;
    size_t length = 0;
    FILE* const real = stdout;
    start_afresh();
    stdout = open_memstream(&text, &length);
    state = (unsigned)seed;
    for (int i = 0; i < 8; ++i) bytes[i] = i == 0;
    for (int i = 0; i < pool_size; i += 2) open_two(pool + i);
    handle(SIGPIPE, count_signal, 0);
    interrupt_blocked_calls();
    for (int i = 0; i < calls_per_seed; ++i) call_once();
    tick_every(0);
    fclose(stdout);
    stdout = real;
    printf("seed %d\n%s%d times SIGPIPE\n", seed, text, signals_seen[SIGPIPE]);
    free(text);
  }
  puts("the end");
}
