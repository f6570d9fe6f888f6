/* Makes children in the way that its argument names. Whoever goes on ticks three times. */
#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static struct event_base* base;
static int ready[2] = {-1, -1};

static void tick(evutil_socket_t fd, short what, void* arg) {
  static int ticks;
  /* Its parent exits only now, and it goes on once that has been seen to. */
  if (ready[1] >= 0 && ticks == 0) {
    const pid_t parent = getppid();
    close(ready[1]);
    while (getppid() == parent) usleep(1000);
    char word;
    if (read(STDIN_FILENO, &word, 1) != 1) abort();
  }
  printf("tick %d\n", ++ticks);
  if (ticks == 3) event_base_loopbreak(base);
}

static void set_up(void) {
  const struct timeval period = {0, 10000};
  base = event_base_new();
  event_add(event_new(base, -1, EV_PERSIST, tick, NULL), &period);
}

int main(int count, char** words) {
  const char* way = words[1];
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (!strcmp(way, "daemon") && daemon(1, 1) != 0) return 2;
  if (!strcmp(way, "double")) {
    if (fork()) exit(0);
    setsid();
    if (fork()) _exit(0);
  }
  if (!strcmp(way, "failing-parent") && fork()) return 3;
  if (!strcmp(way, "base-first") || !strcmp(way, "parent-frees")) {
    set_up();
    if (fork()) {
      if (!strcmp(way, "parent-frees")) event_base_free(event_base_new());
      return 0;
    }
    event_reinit(base);
  }
  if (!strcmp(way, "when-ready") && pipe(ready) == 0 && fork()) {
    char word;
    close(ready[1]);
    return (int)read(ready[0], &word, 1);
  }
  if (!strcmp(way, "prefork") && fork()) return wait(NULL) < 0;
  if (!strcmp(way, "helper")) {
    if (!fork()) _exit(0);
    wait(NULL);
  }
  if (!base) set_up();
  event_base_dispatch(base);
  if (!strcmp(way, "exec")) execl("/proc/self/exe", "again", "plain", (char*)NULL);
  if (!strcmp(way, "failed-exec")) execlp("/no/such/program", "none", (char*)NULL);
  if (!strcmp(way, "crash")) abort();
  if (!strcmp(way, "pause")) pause();
  return 0;
}
