/* Included before every program that runs on the real clock, where a busy machine may hold it up
 * for any length of time. */
#define REAL_CLOCK
#include <sys/time.h>
#include <unistd.h>

/* The programs set an alarm only to end a loop that spins. This one counts processor time. */
static inline void limit_work(int seconds) {
  const struct itimerval limit = {{0, 0}, {seconds, 0}};
  setitimer(ITIMER_PROF, &limit, 0);
}
#define alarm limit_work
