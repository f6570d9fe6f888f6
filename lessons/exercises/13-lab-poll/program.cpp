// Descriptors that share an entry, leave a gap, and hang up.
#include <event.h>
#include <fcntl.h>
#include <loopscope.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static event reader, writer, idle, piped, high, usr1, world;
static int both[2], quiet[2], ending[2], far[2];

static void nothing(int, short, void*) {}

static void watch(event& ev, const char* name, int fd, int what) {
  loopscope_name(&ev, name);
  event_set(&ev, fd, what, nothing, nullptr);
  event_add(&ev, nullptr);
}

// One thing happens each second.
static void act(int, short, void*) {
  static int second;
  timeval delay = {1, 0};
  if (second == 1) send(both[1], "x", 1, 0);
  if (second == 2) event_del(&idle);
  if (second == 3) send(far[1], "x", 1, 0);
  if (second == 4) close(ending[1]);
  if (++second <= 6) event_add(&world, &delay);
}

// The same numbers for the same seed.
static unsigned seed;
static int below(int limit) {
  seed = seed * 1103515245 + 12345;
  return (seed >> 8) % limit;
}

static void drain(int fd, short, void*) {
  char bytes[64];
  recv(fd, bytes, sizeof bytes, MSG_DONTWAIT);
}

// More than the arrays hold at first, with ever higher numbers.
static void shuffle() {
  static event readers[40], writers[40];
  int peers[40];
  for (int i = 0; i < 40; i++) {
    int ends[2];
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    const int fd = dup2(ends[0], i < 5 ? 32 << i : 100 + i * 5);
    peers[i] = dup2(ends[1], 600 + i);
    close(ends[0]), close(ends[1]);
    const bool both_ways = i % 8 == 7;
    event_set(&readers[i], fd,
              EV_READ | (both_ways ? EV_WRITE : EV_PERSIST),
              drain, nullptr);
    event_set(&writers[i], both_ways ? peers[i] : fd, EV_WRITE,
              nothing, nullptr);
    event_add(&readers[i], nullptr);
  }
  for (int change = 0; change < 300; change++) {
    const int i = below(40), what = below(6);
    if (what == 0) event_add(&readers[i], nullptr);
    if (what == 1) event_add(&writers[i], nullptr);
    if (what == 2) event_del(&readers[i]);
    if (what == 3) event_del(&writers[i]);
    if (what >= 4) send(peers[i], "x", 1, 0);
    if (change % 5 == 0) event_loop(EVLOOP_ONCE | EVLOOP_NONBLOCK);
  }
  for (int i = 0; i < 40; i++)
    event_del(&readers[i]), event_del(&writers[i]);
  puts("shuffled");
}

// A full pipe without a reader, and a descriptor that is closed.
static void make_trouble() {
  static char bytes[1 << 16];
  pipe2(ending, O_NONBLOCK), pipe(quiet);
  while (write(ending[1], bytes, sizeof bytes) > 0) {}
  watch(writer, "jammed", ending[1], EV_WRITE);
  watch(idle, "closed", quiet[0], EV_READ);
  close(ending[0]), close(quiet[0]);
  event_loop(EVLOOP_ONCE | EVLOOP_NONBLOCK);
  event_del(&writer), event_del(&idle);
  puts("troubled");
}

static void note_first(int fd, short, void* first) {
  if (*(int*)first == 0) *(int*)first = fd;
}

// Two descriptors are ready at every wait.
static void take_turns() {
  static event events[2];
  int first = 0, wins = 0;
  socketpair(AF_UNIX, SOCK_STREAM, 0, both);
  for (int i = 0; i < 2; i++) {
    event_set(&events[i], both[i], EV_WRITE | EV_PERSIST,
              note_first, &first);
    event_add(&events[i], nullptr);
  }
  for (int turn = 0; turn < 40; turn++, first = 0) {
    event_loop(EVLOOP_ONCE);
    wins += first == both[0];
    usleep(1000001);
  }
  if (wins > 0 && wins < 40) puts("took turns");
}

int main(int count, char** words) {
  if (count > 1) {
    seed = atoi(words[1]);
    event_init();
    shuffle(), make_trouble(), take_turns();
    return 0;
  }
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, both) || pipe(quiet) ||
      socketpair(AF_UNIX, SOCK_STREAM, 0, far) || pipe(ending))
    return 1;
  event_init();
  watch(reader, "reader", both[0], EV_READ);
  watch(writer, "writer", both[0], EV_WRITE);
  watch(idle, "idle", quiet[0], EV_READ);
  watch(usr1, "usr1", SIGUSR1, EV_SIGNAL);
  watch(piped, "piped", ending[0], EV_READ);
  watch(high, "high", fcntl(far[0], F_DUPFD, 70), EV_READ);

  loopscope_name(&world, "world");
  evtimer_set(&world, act, nullptr);
  act(-1, 0, nullptr);
  event_dispatch();
}
