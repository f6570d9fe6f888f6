/* Reads lines, and waits up to 2 s for each. */
#include <event.h>
#include <stdio.h>
#include <unistd.h>

static struct event input;
static struct timeval patience = {2, 0};

static void answer(int fd, short what, void *arg) {
  char line[64];
  int n = what & EV_READ ? read(fd, line, sizeof line) : 0;
  if (n > 0) {
    printf("got %.*s", n, line);
    event_add(&input, &patience);
  } else {
    puts("no answer");
  }
}

int main(void) {
  event_init();
  event_set(&input, 0, EV_READ, answer, NULL);
  event_add(&input, &patience);
  event_dispatch();
  return 0;
}
