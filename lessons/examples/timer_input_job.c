/* A timer, some input, and a job put off until later. */
#include <event2/event.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static struct event *input, *timer, *job;

static void on_input(int fd, short what, void *arg) {
  char line[64];
  int unread = 0;
  ioctl(fd, FIONREAD, &unread);
  printf("%d bytes in the kernel\n", unread);
  int n = read(fd, line, sizeof line);
  printf("read gave %d\n", n);
  event_active(job, EV_TIMEOUT, 1); /* as soon as may be */
}

static void answer(int fd, short what, void *arg) {
  puts("answer");
}

static void cron(int fd, short what, void *arg) {
  puts("cron");
}

int main(void) {
  struct timeval second = {1, 0};
  struct event_base *base = event_base_new();
  input = event_new(base, STDIN_FILENO, EV_READ, on_input, NULL);
  timer = evtimer_new(base, cron, NULL);
  job = event_new(base, -1, 0, answer, NULL);
  event_add(input, NULL);
  event_add(timer, &second);

  event_base_dispatch(base);

  event_free(input);
  event_free(timer);
  event_free(job);
  event_base_free(base);
  return 0;
}
