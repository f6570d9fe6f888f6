// A program of small cases, each of which prints what the kernel and libc gave it. What it prints
// must not depend on how fast it runs. With an argument, it runs only the case of that name.
#pragma once

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/timerfd.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// A call that succeeds must leave errno alone, so it is given a value that none of them sets.
#define SHOW(call)                                                    \
  do {                                                                \
    errno = EDOM;                                                     \
    const long shown = (long)(call);                                  \
    printf("  %s = %ld, %s\n", #call, shown, strerrorname_np(errno)); \
  } while (0)

// Hidden from the compiler, so that a fortified build checks sizes as it runs.
static volatile size_t one = 1;
static void* volatile bad_pointer = (void*)8;

static char bytes[1 << 20];
static volatile sig_atomic_t signals_seen[NSIG];

static inline void count_signal(int number) {
  ++signals_seen[number];
}

static inline void handle(int number, void (*handler)(int), int flags) {
  sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

// It repeats, so that one signal comes while the next call blocks, however late that starts.
static inline void tick_every(long microseconds) {
  setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

static inline void interrupt_blocked_calls(void) {
  handle(SIGALRM, count_signal, 0);
  tick_every(1000);
}

static inline struct timespec after_ms(clockid_t clock, long milliseconds) {
  struct timespec time;
  clock_gettime(clock, &time);
  time.tv_nsec += milliseconds * 1000000;
  time.tv_sec += time.tv_nsec / 1000000000;
  time.tv_nsec %= 1000000000;
  return time;
}

static inline int has_passed(clockid_t clock, struct timespec time) {
  const struct timespec now = after_ms(clock, 0);
  return now.tv_sec != time.tv_sec ? now.tv_sec > time.tv_sec : now.tv_nsec >= time.tv_nsec;
}

static inline int listen_on_loopback(void) {
  const int server = socket(AF_INET, SOCK_STREAM, 0);
  const struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  bind(server, (const struct sockaddr*)&address, sizeof address);
  listen(server, 4);
  return server;
}

// Both ends of a named pipe, which has no name any more.
static inline void open_fifo(int ends[2]) {
  char folder[] = "/tmp/loopscope-fifo-XXXXXX";
  char path[64];
  snprintf(path, sizeof path, "%s/fifo", mkdtemp(folder));
  mkfifo(path, 0600);
  ends[0] = open(path, O_RDONLY | O_NONBLOCK);
  ends[1] = open(path, O_WRONLY);
  fcntl(ends[0], F_SETFL, 0);
  unlink(path);
  rmdir(folder);
}

static inline void start_afresh(void) {
  tick_every(0);
  closefrom(3);
  sigset_t none;
  sigemptyset(&none);
  for (int number = 1; number < SIGSYS; ++number) {
    signal(number, SIG_IGN);  // which drops a pending one
    signal(number, SIG_DFL);
    signals_seen[number] = 0;
  }
  sigprocmask(SIG_SETMASK, &none, NULL);
}

struct small_case {
  const char* name;
  void (*run)(void);
};
#define CASE(name) {#name, name}

#define RUN_CASES(...)                                          \
  int main(int count, char** words) {                           \
    const struct small_case cases[] = {__VA_ARGS__};            \
    setvbuf(stdout, NULL, _IOLBF, 0);                           \
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) { \
      if (count > 1 && strcmp(words[1], cases[i].name) != 0) {  \
        continue;                                               \
      }                                                         \
      start_afresh();                                           \
      puts(cases[i].name);                                      \
      cases[i].run();                                           \
    }                                                           \
    puts("the end");                                            \
  }
