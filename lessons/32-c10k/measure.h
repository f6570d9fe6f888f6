/* Measures servers on loopback. For each, it opens more and
   more connections, and times requests that it sends one at a
   time, to each connection in turn.

   Client and server share one core, so the time is the work
   that a request takes. They run in processes of their own,
   which loopscope does not record and so does not slow down. */
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST = 10000, REQUESTS = 201, SECONDS_AT_MOST = 120 };
static const int sizes[] = {10, 30, 100, 300, 1000, 3000, MOST};

struct design {
  const char *name;
  void (*serve)(int listener);
};

static int clients[MOST], opened, steps, steps_done, all_steps;

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int request(int fd) {
  char byte = 'x';
  return send(fd, &byte, 1, MSG_NOSIGNAL) == 1 &&
         read(fd, &byte, 1) == 1;
}

/* Returns what went wrong, if anything. A request now and then
   keeps the server's accept queue from overflowing. */
static const char *open_clients(struct sockaddr_in *at, int n) {
  struct linger at_once = {1, 0}; /* leaves no TIME_WAIT */
  while (opened < n) {
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0) return "out of descriptors before";
    clients[opened++] = fd;
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &at_once,
               sizeof at_once);
    if (connect(fd, (struct sockaddr *)at, sizeof *at) < 0 ||
        ((opened % 100 == 0 || opened == n) && !request(fd)))
      return "fails before";
  }
  return NULL;
}

static int by_value(const void *a, const void *b) {
  double x = *(const double *)a, y = *(const double *)b;
  return (x > y) - (x < y);
}

/* The median, which other work on the machine hardly moves. */
static double time_of_a_request(void) {
  double times[REQUESTS];
  for (int i = 0; i < REQUESTS; i++) {
    double start = microseconds();
    if (!request(clients[i * opened / REQUESTS])) return -1;
    times[i] = microseconds() - start;
  }
  qsort(times, REQUESTS, sizeof *times, by_value);
  return times[REQUESTS / 2];
}

/* What the process has in memory. The kernel's own, for its
   sockets and its threads, comes on top. */
static double megabytes_of(pid_t process) {
  char name[40];
  long pages = 0;
  sprintf(name, "/proc/%d/statm", process);
  FILE *file = fopen(name, "r");
  if (!file || fscanf(file, "%*d %ld", &pages) != 1)
    err(1, "%s", name);
  fclose(file);
  return pages * 1e-6 * getpagesize();
}

static pid_t start_server(const struct design *design,
                          struct sockaddr_in *at) {
  socklen_t size = sizeof *at;
  int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
  if (bind(listener, (struct sockaddr *)at, size) < 0 ||
      listen(listener, 128) < 0)
    err(1, "cannot listen");
  getsockname(listener, (struct sockaddr *)at, &size);
  pid_t server = fork();
  if (server < 0) err(1, "fork");
  if (server == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    design->serve(listener);
  }
  close(listener);
  return server;
}

static void measure(const struct design *design) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  pid_t server = start_server(design, &at);
  int last_step = steps_done + steps;
  for (int i = 0; i < steps; i++) {
    const char *trouble = open_clients(&at, sizes[i]);
    double time = trouble ? -1 : time_of_a_request();
    steps_done = time < 0 ? last_step : steps_done + 1;
    printf("[%d/%d] %s: ", steps_done, all_steps, design->name);
    if (time < 0) {
      printf("%s %d\n", trouble ? trouble : "fails at", sizes[i]);
      break;
    }
    printf("%d connections, %.1f µs a request, "
           "%.1f MB of memory\n",
           opened, time, megabytes_of(server));
  }
  kill(server, SIGKILL);
  waitpid(server, NULL, 0);
  while (opened > 0) close(clients[--opened]);
}

static void measure_all(const struct design *designs, int count,
                        int most) {
  struct rlimit limit;
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  cpu_set_t one_core;
  CPU_ZERO(&one_core);
  CPU_SET(sched_getcpu(), &one_core);
  sched_setaffinity(0, sizeof one_core, &one_core);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(SECONDS_AT_MOST);
  setvbuf(stdout, NULL, _IOLBF, 0);

  while (steps < 7 && sizes[steps] <= most) steps++;
  all_steps = steps * count;
  for (int i = 0; i < count; i++) measure(&designs[i]);
}

/* Starts this program again, to do the measuring. Returns the
   pipe that its results come through. */
static FILE *start_measuring(const struct design *designs,
                             int count, int argc, char **argv) {
  if (argc == 3) {
    measure_all(designs, count, atoi(argv[1]));
    exit(0);
  }
  int ends[2];
  puts("Measuring, on loopback.");
  if (pipe2(ends, O_CLOEXEC) < 0) err(1, "pipe");
  pid_t child = fork();
  if (child < 0) err(1, "fork");
  if (child == 0) {
    dup2(ends[1], STDOUT_FILENO);
    execl("/proc/self/exe", argv[0], argc > 1 ? argv[1] : "10000",
          "measure", (char *)NULL);
    err(1, "exec");
  }
  close(ends[1]);
  return fdopen(ends[0], "r");
}
