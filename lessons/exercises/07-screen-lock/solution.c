/* Locks the screen after two seconds without typing. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event keyboard, idle;
static struct timeval quiet = {2, 0};

static void lock(int fd, short what, void *arg) {
  puts("Locked.");
  event_del(&keyboard);
}

static void on_line(int fd, short what, void *arg) {
  char line[64];
  if (read(fd, line, sizeof line) <= 0) event_del(&keyboard);
  puts("Somebody is typing.");
  evtimer_add(&idle, &quiet);
}

int main(void) {
  event_init();
  event_set(&keyboard, 0, EV_READ | EV_PERSIST, on_line, NULL);
  event_add(&keyboard, NULL);
  evtimer_set(&idle, lock, NULL);
  evtimer_add(&idle, &quiet);
  event_dispatch();
  return 0;
}
