/* Three events of one type, which share one callback. */
#include <event.h>
#include <loopscope.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static struct event input, odd, stop;

static void report(int fd, short what, void *arg) {
  printf("%s: fd %d, what 0x%02x\n", (char *)arg, fd, what);
}

int main(void) {
  struct timeval five_seconds = {5, 0}, one_second = {1, 0};
  loopscope_name(&input, "input"); /* names for the pictures */
  loopscope_name(&odd, "odd");
  loopscope_name(&stop, "stop");
  event_init();

  event_set(&input, 0, EV_READ, report, "input");
  sleep(2);
  event_add(&input, &five_seconds);

  event_set(&stop, SIGINT, EV_SIGNAL, report, "stop");
  event_add(&stop, NULL);

  event_set(&odd, 77, 0, report, "odd"); /* 77 is not open */
  event_add(&odd, &one_second);

  event_dispatch();
  return 0;
}
