/* For the programs in variants/ and correct/. A variant makes its mistake unless FIXED is defined,
 * and the line that its finding should name is marked HERE. */
#include <arpa/inet.h>
#include <event.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static inline struct timeval* ms(int count) {
  static __thread struct timeval time;
  time.tv_sec = count / 1000;
  time.tv_usec = count % 1000 * 1000;
  return &time;
}

static inline void nothing(int fd, short what, void* arg) {}

static inline void tcp_pair(int ends[2]) {
  struct sockaddr_in address;
  socklen_t size = sizeof address;
  memset(&address, 0, size);
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  int listener = socket(AF_INET, SOCK_STREAM, 0);
  ends[1] = socket(AF_INET, SOCK_STREAM, 0);
  if (bind(listener, (struct sockaddr*)&address, size) || listen(listener, 1) ||
      getsockname(listener, (struct sockaddr*)&address, &size) ||
      connect(ends[1], (struct sockaddr*)&address, size))
    exit(2);
  ends[0] = accept(listener, NULL, NULL);
  close(listener);
}

static inline int waits_for_descriptor(long call) {
#ifdef SYS_epoll_wait
  if (call == SYS_epoll_wait || call == SYS_poll) return 1;
#endif
  return call == SYS_epoll_pwait || call == SYS_ppoll || call == SYS_read;
}

/* Returns once that thread waits in the kernel for a descriptor. Virtual time passes only then. */
static inline void let_block(long thread) {
  usleep(1000);
#ifdef REAL_CLOCK
  char path[64];
  snprintf(path, sizeof path, "/proc/self/task/%ld/syscall", thread);
  for (long call = -1; !waits_for_descriptor(call); usleep(1000)) {
    FILE* file = fopen(path, "r");
    if (!file) exit(2);
    if (fscanf(file, "%ld", &call) != 1) call = -1; /* it is running */
    fclose(file);
  }
#endif
}

static inline void keep_busy(int milliseconds) {
  struct timespec start, now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &start);
  do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  while ((now.tv_sec - start.tv_sec) * 1000 + (now.tv_nsec - start.tv_nsec) / 1000000 <
         milliseconds);
}
