// Reads, writes and accepts.
#include "cases.h"

#include <linux/sock_diag.h>
#include <netinet/tcp.h>
#include <pty.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>

static int ends[2];

static void pair(int type) {
  socketpair(AF_UNIX, type, 0, ends);
}

static void tcp_pair(void) {
  const int server = listen_on_loopback();
  struct sockaddr_in address;
  socklen_t size = sizeof address;
  getsockname(server, (struct sockaddr*)&address, &size);
  ends[1] = socket(AF_INET, SOCK_STREAM, 0);
  connect(ends[1], (struct sockaddr*)&address, size);
  ends[0] = accept(server, NULL, NULL);
}

static void limit_time(int socket, int option) {
  setsockopt(socket, SOL_SOCKET, option, &(struct timeval){0, 5000}, sizeof(struct timeval));
}

static void wrong_ends(void) {
  pipe(ends);
  SHOW(write(ends[0], "x", 1));
  SHOW(read(ends[1], bytes, one));
  SHOW(fgets(bytes, 9 * one, fdopen(ends[1], "w")) != NULL);
}

static void wrong_kinds(void) {
  pipe(ends);
  SHOW(recv(ends[0], bytes, one, 0));
  SHOW(send(ends[1], "x", 1, 0));
  SHOW(accept(ends[0], NULL, NULL));
  const int server = listen_on_loopback();
  SHOW(read(server, bytes, one));
  SHOW(recv(server, bytes, one, MSG_WAITALL));
  SHOW(send(server, bytes, 1, MSG_NOSIGNAL));
  SHOW(accept4(server, NULL, NULL, 1));
  pair(SOCK_STREAM);
  SHOW(accept(ends[0], NULL, NULL));
  SHOW(read(eventfd(0, 0), bytes, 4 * one));
  SHOW(read(timerfd_create(CLOCK_MONOTONIC, 0), bytes, 4 * one));
  SHOW(write(timerfd_create(CLOCK_MONOTONIC, 0), bytes, 8));
  SHOW(read(open("/", O_RDONLY), bytes, one));
  SHOW(read(open("/", O_PATH), bytes, one));
}

static void bad_arguments(void) {
  pair(SOCK_STREAM);
  SHOW(readv(ends[0], bad_pointer, 1));
  SHOW(writev(ends[0], bad_pointer, 1));
  SHOW(writev(ends[0], (struct iovec*)bytes, -(int)one));
  SHOW(writev(ends[0], (struct iovec*)bytes, 2000));
  SHOW(recvmsg(ends[0], bad_pointer, 0));
  SHOW(sendmsg(ends[0], bad_pointer, 0));
  SHOW(write(ends[0], bad_pointer, 5));
  SHOW(sendto(ends[0], "x", 1, 0, (struct sockaddr*)bytes, 1000));
  SHOW(read(-1, bytes, one));
}

static void no_bytes(void) {
  pipe(ends);
  SHOW(read(ends[0], bytes, one - 1));
  SHOW(readv(ends[0], &(struct iovec){bytes, 0}, 1));
  SHOW(fread(bytes, 1, one - 1, fdopen(ends[0], "r")));
  pair(SOCK_DGRAM);
  SHOW(writev(ends[1], &(struct iovec){bytes, 0}, 1));
  SHOW(recv(ends[0], bytes, one, MSG_DONTWAIT));
  SHOW(write(ends[1], bytes, 0));
  SHOW(recv(ends[0], bytes, one, 0));
}

static void small_writes_fill_a_pipe(void) {
  long total = 0;
  pipe(ends);
  for (int i = 0; i < 512; ++i) total += write(ends[1], bytes, 128);
  open_fifo(ends);
  for (int i = 0; i < 512; ++i) total += write(ends[1], bytes, 128);
  SHOW(total);
}

static void interrupted_writes(void) {
  interrupt_blocked_calls();
  for (int kind = 0; kind < 3; ++kind) {
    kind == 0 ? (void)pipe(ends) : kind == 1 ? open_fifo(ends) : pair(SOCK_STREAM);
    SHOW(write(ends[1], bytes, 100));
    SHOW(write(ends[1], bytes, sizeof bytes - 7));
    SHOW(write(ends[1], bytes, 4096));
  }
}

static void restart_does_not_finish_a_write(void) {
  handle(SIGALRM, count_signal, SA_RESTART);
  tick_every(1000);
  pipe(ends);
  SHOW(write(ends[1], bytes, sizeof bytes));
}

static void feed(int number) {
  if (++signals_seen[number] == 3) write(ends[1], "x\n", 2);
}

static void restart_with_other_handlers(void) {
  handle(SIGINT, count_signal, 0);
  handle(SIGALRM, feed, SA_RESTART);
  pipe(ends);
  tick_every(1000);
  SHOW(read(ends[0], bytes, 9 * one));
}

static void restart_after_a_childs_signal(void) {
  handle(SIGINT, count_signal, 0);
  handle(SIGUSR1, count_signal, SA_RESTART);
  pipe(ends);
  if (fork() == 0) {
    usleep(10000);
    kill(getppid(), SIGUSR1);
    usleep(10000);
    _exit(write(ends[1], "x", 1));
  }
  SHOW(read(ends[0], bytes, one));
  SHOW(wait(NULL) > 0);
}

static void time_limits(void) {
  pair(SOCK_STREAM);
  limit_time(ends[0], SO_RCVTIMEO);
  limit_time(ends[1], SO_SNDTIMEO);
  SHOW(read(ends[0], bytes, one));
  int number = 0;
  SHOW(fscanf(fdopen(ends[0], "r"), "%d", &number));
  SHOW(write(ends[1], "ab", 2));
  SHOW(recv(ends[0], bytes, 9 * one, MSG_WAITALL));
  SHOW(write(ends[1], bytes, sizeof bytes));
  SHOW(write(ends[1], bytes, 1));
  const int server = listen_on_loopback();
  limit_time(server, SO_RCVTIMEO);
  SHOW(accept(server, NULL, NULL));
}

static void* dribble(void* unused) {
  for (int i = 0; i < 4; ++i) {
    usleep(2000);
    write(ends[1], "abc", 3);
  }
  return unused;
}

static void wait_for_all(void) {
  for (int kind = 0; kind < 3; ++kind) {
    pthread_t writer;
    kind == 0 ? pair(SOCK_STREAM) : tcp_pair();
    pthread_create(&writer, NULL, dribble, NULL);
    SHOW(recv(ends[0], bytes, 12 * one, kind == 2 ? MSG_WAITALL | MSG_PEEK : MSG_WAITALL));
    printf("  %.12s\n", bytes);
    pthread_join(writer, NULL);
  }
}

static void low_water(void) {
  pthread_t writer;
  tcp_pair();
  setsockopt(ends[0], SOL_SOCKET, SO_RCVLOWAT, &(int){12}, sizeof(int));
  pthread_create(&writer, NULL, dribble, NULL);
  SHOW(read(ends[0], bytes, 99 * one));
  pthread_join(writer, NULL);
}

static void urgent_data(void) {
  tcp_pair();
  SHOW(recv(ends[0], bytes, one, MSG_OOB));
  SHOW(recv(ends[0], bytes, one, MSG_ERRQUEUE));
  SHOW(send(ends[1], "!", 1, MSG_OOB));
  SHOW(poll(&(struct pollfd){ends[0], POLLPRI}, 1, -1));
  SHOW(recv(ends[0], bytes, one, MSG_OOB));
}

static void datagrams(void) {
  pair(SOCK_DGRAM);
  SHOW(write(ends[1], bytes, sizeof bytes));
  SHOW(write(ends[1], bytes, 100));
  SHOW(recv(ends[0], bytes, 10 * one, MSG_PEEK | MSG_TRUNC));
  SHOW(recv(ends[0], bytes, 999 * one, MSG_WAITALL));
  interrupt_blocked_calls();
  int sent = 0;
  while (write(ends[1], bytes, 5000) > 0) ++sent;
  SHOW(sent);
}

static void broken_pipes(void) {
  handle(SIGPIPE, count_signal, 0);
  pipe(ends);
  close(ends[0]);
  SHOW(write(ends[1], bytes, sizeof bytes));
  pair(SOCK_STREAM);
  close(ends[0]);
  SHOW(write(ends[1], bytes, 1));
  SHOW(send(ends[1], bytes, 1, MSG_NOSIGNAL));
  SHOW(signals_seen[SIGPIPE]);
}

static void* drain(void* total) {
  static char room[3000];
  for (ssize_t count = 0; (count = read(ends[0], room, sizeof room * one)) > 0;) {
    for (ssize_t i = 0; i < count; ++i) *(unsigned*)total = *(unsigned*)total * 31 + room[i];
  }
  return NULL;
}

static void large_writes_arrive_whole(void) {
  enum { size = 300000 };
  for (int i = 0; i < size; ++i) bytes[i] = (char)(i % 101);
  FILE* file = tmpfile();
  write(fileno(file), bytes, size);
  for (int way = 0; way < 10; ++way) {
    pthread_t reader;
    unsigned total = 0;
    way % 2 == 0 ? (void)pipe(ends) : pair(SOCK_STREAM);
    pthread_create(&reader, NULL, drain, &total);
    const struct iovec parts[] = {{bytes, 7}, {bytes, 0}, {bytes + 7, size - 7}};
    FILE* stream = fdopen(ends[1], "w");
    if (way / 2 == 0) SHOW(write(ends[1], bytes, size));
    if (way / 2 == 1) SHOW(writev(ends[1], parts, 3));
    if (way / 2 == 2) SHOW(fwrite(bytes, 1, size, stream));
    if (way / 2 == 3) SHOW(syscall(SYS_write, ends[1], bytes, size));
    if (way == 9) SHOW(sendfile(ends[1], fileno(file), &(off_t){0}, size));
    fclose(stream);
    pthread_join(reader, NULL);
    SHOW(total);
  }
}

static void terminals(void) {
  struct termios modes;
  openpty(&ends[1], &ends[0], NULL, NULL, NULL);
  SHOW(write(ends[1], "line\n", 5));
  SHOW(read(ends[0], bytes, 99 * one));
  tcgetattr(ends[0], &modes);
  cfmakeraw(&modes);
  modes.c_cc[VMIN] = 0;
  for (cc_t tenths = 0; tenths < 2; ++tenths) {
    modes.c_cc[VTIME] = tenths;
    tcsetattr(ends[0], TCSANOW, &modes);
    SHOW(read(ends[0], bytes, one));
  }
}

static void streams(void) {
  pipe(ends);
  FILE* stream = fdopen(ends[0], "r");
  interrupt_blocked_calls();
  SHOW(fgetc(stream));
  SHOW(ferror(stream));
  clearerr(stream);
  SHOW(fgets(bytes, one, stream) != NULL);
  write(ends[1], "abc", 3);
  SHOW(getc(stream));
  SHOW(ungetc('z', stream));
  SHOW(getc(stream));
  SHOW(getc(stream));
  SHOW(fread(bytes, 1, 9 * one, stream));
  SHOW(fgets(bytes, 9 * one, fmemopen("in memory", 9, "r")) != NULL);
}

static void no_number_left(void) {
  struct rlimit former;
  const int server = listen_on_loopback();
  getrlimit(RLIMIT_NOFILE, &former);
  setrlimit(RLIMIT_NOFILE, &(struct rlimit){server + 1, former.rlim_max});
  SHOW(accept(server, NULL, NULL));
  setrlimit(RLIMIT_NOFILE, &former);
  SHOW(dup(server));
}

static void stdout_leads_elsewhere(void) {
  const int kept = dup(STDOUT_FILENO);
  pipe2(ends, O_NONBLOCK);
  dup2(ends[1], STDOUT_FILENO);
  printf("part of a line");
  usleep(1);
  const long early = read(ends[0], bytes, 99 * one);
  fflush(stdout);
  dup2(kept, STDOUT_FILENO);
  SHOW(early);
  SHOW(read(ends[0], bytes, 99 * one));
}

// The socket is left without room, but no call says so. Whoever polls it then is owed an edge.
static void edges_and_errors_are_left_alone(void) {
  struct sockaddr_in address;
  socklen_t size = sizeof address;
  const int server = listen_on_loopback();
  const int writer = socket(AF_INET, SOCK_STREAM, 0);
  setsockopt(server, SOL_SOCKET, SO_RCVBUF, &(int){4096}, sizeof(int));
  setsockopt(writer, SOL_SOCKET, SO_SNDBUF, &(int){65536}, sizeof(int));
  setsockopt(writer, IPPROTO_TCP, TCP_MAXSEG, &(int){1024}, sizeof(int));
  getsockname(server, (struct sockaddr*)&address, &size);
  connect(writer, (struct sockaddr*)&address, size);
  const int reader = accept(server, NULL, NULL);
  const int set = epoll_create1(0);
  struct epoll_event event = {EPOLLOUT | EPOLLET};
  epoll_ctl(set, EPOLL_CTL_ADD, writer, &event);
  SHOW(epoll_wait(set, &event, 1, 0));
  long left = 0;
  unsigned memory[SK_MEMINFO_VARS];
  do {
    left += write(writer, bytes, 1000);
    getsockopt(writer, SOL_SOCKET, SO_MEMINFO, memory, &(socklen_t){sizeof memory});
  } while (memory[SK_MEMINFO_WMEM_QUEUED] < memory[SK_MEMINFO_SNDBUF] / 4 * 3);
  while (left > 0) left -= read(reader, bytes, left);
  SHOW(epoll_wait(set, &event, 1, 0));

  write(writer, "unread", 6);
  close(reader);
  SHOW(poll(&(struct pollfd){writer, 0}, 1, -1));
  SHOW(read(writer, bytes, one));
  SHOW(read(writer, bytes, one));
}

RUN_CASES(CASE(wrong_ends), CASE(wrong_kinds), CASE(bad_arguments), CASE(no_bytes),
          CASE(small_writes_fill_a_pipe), CASE(interrupted_writes),
          CASE(restart_does_not_finish_a_write), CASE(restart_with_other_handlers),
          CASE(restart_after_a_childs_signal), CASE(time_limits), CASE(wait_for_all),
          CASE(low_water), CASE(urgent_data), CASE(datagrams), CASE(broken_pipes),
          CASE(large_writes_arrive_whole), CASE(terminals), CASE(streams), CASE(no_number_left),
          CASE(stdout_leads_elsewhere), CASE(edges_and_errors_are_left_alone))
