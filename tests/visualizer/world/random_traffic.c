// Moves bytes at random through 90 watched descriptors, also by calls that loopscope does not stand
// in for. After each move it runs the loop once, between two lines of output. The second line has the
// kernel's answers for every descriptor that gave the same before and after.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <event.h>
#include <fcntl.h>
#include <linux/sockios.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum kind { tcp, local, pipe_end };
enum { ends = 90, moves = 150 };

// Each even one is paired with the next. Of a pipe, it is the one that reads.
static struct end {
  int fd;
  enum kind kind;
  FILE* stream;
  struct event watcher;
} all[ends];
static char bytes[40000];

static void ignore(int fd, short what, void* arg) {}

static int count_of(int fd, int request) {
  int count = -1;
  ioctl(fd, request, &count);
  return count;
}

static void ask(int which, char* answer) {
  const struct end* end = &all[which];
  struct pollfd ready = {end->fd, POLLIN | POLLOUT};
  const int writes_only = end->kind == pipe_end && which % 2 == 1;
  const int peer = all[which ^ 1].fd;
  answer[0] = '\0';
  if (end->fd < 0) return;
  syscall(SYS_ppoll, &ready, 1, &(struct timespec){0}, NULL, 0);
  const int unsent = end->kind == tcp                  ? count_of(end->fd, SIOCOUTQ)
                     : writes_only                     ? count_of(end->fd, FIONREAD)
                     : end->kind == local && peer >= 0 ? count_of(peer, FIONREAD)
                                                       : 0;
  const int readable = end->kind == pipe_end ? POLLIN | POLLHUP : POLLIN;
  sprintf(answer, "%d %d %d %d %d ", end->fd, writes_only ? 0 : count_of(end->fd, FIONREAD), unsent,
          (ready.revents & readable) != 0, (ready.revents & POLLOUT) != 0);
}

static void move(void) {
  struct end* end = &all[rand() % ends];
  struct iovec part = {bytes, 1 + rand() % (rand() % 4 == 0 ? sizeof bytes : 20)};
  struct mmsghdr message = {{.msg_iov = &part, .msg_iovlen = 1}};
  if (end->fd < 0) return;
  switch (rand() % 12) {
    case 0: read(end->fd, bytes, part.iov_len); break;
    case 1: syscall(SYS_read, end->fd, bytes, part.iov_len); break;
    case 2: recvmmsg(end->fd, &message, 1, 0, NULL); break;
    case 3: preadv2(end->fd, &part, 1, -1, 0); break;
    case 4: shutdown(end->fd, SHUT_WR); break;
    case 5:
      event_del(&end->watcher);
      rand() % 2 == 0 ? close(end->fd) : syscall(SYS_close, end->fd);
      end->fd = -1;
      break;
    case 6:
    case 7: write(end->fd, bytes, part.iov_len); break;
    case 8: writev(end->fd, &part, 1); break;
    default:
      if (end->stream) fwrite(bytes, 1, part.iov_len, end->stream);
  }
}

static void open_all(void) {
  struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  const int server = socket(AF_INET, SOCK_STREAM, 0);
  bind(server, (struct sockaddr*)&address, size);
  listen(server, 1);
  getsockname(server, (struct sockaddr*)&address, &size);
  for (int first = 0; first < ends; first += 2) {
    const enum kind kind = first / 2 % 3;
    int pair[2];
    if (kind == pipe_end) pipe(pair);
    if (kind == local) socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
    if (kind == tcp) {
      pair[0] = socket(AF_INET, SOCK_STREAM, 0);
      setsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &(int){4096}, sizeof(int));
      connect(pair[0], (struct sockaddr*)&address, size);
      pair[1] = accept(server, NULL, NULL);
    }
    for (int side = 0; side < 2; ++side) {
      struct end* end = &all[first + side];
      *end = (struct end){pair[side], kind, fdopen(pair[side], "w")};
      if (end->stream) setvbuf(end->stream, NULL, _IONBF, 0);
      fcntl(end->fd, F_SETFL, O_NONBLOCK);
      event_set(&end->watcher, end->fd, EV_READ, ignore, NULL);
      event_add(&end->watcher, NULL);
    }
  }
}

int main(int count, char** words) {
  static char before[ends][64], after[64], line[ends * 64];
  srand(atoi(words[1]));
  signal(SIGPIPE, SIG_IGN);
  event_init();
  open_all();
  for (int round = 0; round < moves; ++round) {
    move();
    for (int which = 0; which < ends; ++which) ask(which, before[which]);
    puts("asked");
    event_loop(EVLOOP_NONBLOCK);
    event_once(-1, EV_TIMEOUT, ignore, NULL, &(struct timeval){0});
    line[0] = '\0';
    for (int which = 0; which < ends; ++which) {
      ask(which, after);
      if (strcmp(before[which], after) == 0) strcat(line, after);
    }
    puts(line);
  }
}
