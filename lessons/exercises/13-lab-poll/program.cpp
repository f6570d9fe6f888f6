// Descriptors that share an entry, leave a gap, and hang up.
#include <event.h>
#include <fcntl.h>
#include <loopscope.h>
#include <signal.h>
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

int main() {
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
