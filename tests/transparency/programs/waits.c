// Polls, sleeps, timers and signals.
#include "cases.h"

#include <setjmp.h>
#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/signalfd.h>

static const struct timespec malformed = {0, 1000000000};
static const struct timespec negative = {-1, 0};

static sigset_t block(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  sigprocmask(SIG_BLOCK, &set, NULL);
  return set;
}

static void malformed_times(void) {
  SHOW(nanosleep(&malformed, NULL));
  SHOW(nanosleep(bad_pointer, NULL));
  SHOW(clock_nanosleep(CLOCK_MONOTONIC, 0, &negative, NULL));
  SHOW(ppoll(NULL, 0, &malformed, NULL));
  SHOW(pselect(0, NULL, NULL, NULL, &negative, NULL));
  SHOW(select(0, NULL, NULL, NULL, &(struct timeval){-1, 0}));
  SHOW(setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 1000000}}, NULL));
  SHOW(setitimer(ITIMER_REAL, bad_pointer, NULL));
  const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
  SHOW(timerfd_settime(timer, 0, &(struct itimerspec){.it_value = malformed}, NULL));
  SHOW(timerfd_settime(timer, 64, &(struct itimerspec){.it_value = {1, 0}}, NULL));
  SHOW(timerfd_gettime(timer, bad_pointer));
}

static void bad_polls(void) {
  struct epoll_event event;
  fd_set set;
  SHOW(poll(bad_pointer, 1, -1));
  SHOW(poll(&(struct pollfd){50, POLLIN}, 1, -1));
  SHOW(epoll_wait(1, &event, 1, -1));
  SHOW(epoll_wait(epoll_create1(0), &event, one - 1, -1));
  SHOW(select(-1, NULL, NULL, NULL, NULL));
  SHOW(select(9, bad_pointer, NULL, NULL, NULL));
  FD_ZERO(&set);
  FD_SET(20, &set);
  SHOW(select(21, &set, NULL, NULL, NULL));
  SHOW(FD_ISSET(20, &set));
  SHOW(sigsuspend(bad_pointer));
}

static void select_sets_and_time(void) {
  int ends[2];
  fd_set set;
  struct timeval limit = {0, 3000};
  pipe(ends);
  FD_ZERO(&set);
  FD_SET(ends[0], &set);
  SHOW(select(FD_SETSIZE, &set, NULL, NULL, &limit));
  SHOW(FD_ISSET(ends[0], &set) + limit.tv_usec);
  FD_SET(ends[0], &set);
  limit.tv_sec = 1000;
  interrupt_blocked_calls();
  SHOW(select(ends[0] + 1, &set, NULL, NULL, &limit));
  SHOW(FD_ISSET(ends[0], &set));
  SHOW(limit.tv_sec > 900 && limit.tv_sec < 1000);
}

static void time_passes_in_polls(void) {
  struct pollfd none[2] = {{-1}};
  struct epoll_event event;
  const struct timespec length = {0, 3000000};
  const struct timespec end = after_ms(CLOCK_MONOTONIC, 9);
  SHOW(poll(none, one, 3));
  SHOW(ppoll(none, one, &length, NULL));
  SHOW(epoll_pwait2(epoll_create1(0), &event, 1, &length, NULL));
  SHOW(has_passed(CLOCK_MONOTONIC, end));
}

static void masks_let_pending_signals_in(void) {
  sigset_t none;
  struct epoll_event event;
  sigemptyset(&none);
  handle(SIGUSR1, count_signal, SA_RESTART);
  block(SIGUSR1);
  raise(SIGUSR1);
  SHOW(ppoll(NULL, 0, &(struct timespec){0, 0}, &none));
  raise(SIGUSR1);
  SHOW(pselect(0, NULL, NULL, NULL, NULL, &none));
  raise(SIGUSR1);
  SHOW(epoll_pwait(epoll_create1(0), &event, 1, -1, &none));
  raise(SIGUSR1);
  SHOW(sigsuspend(&none));
  SHOW(signals_seen[SIGUSR1]);
}

static void interrupted_sleeps(void) {
  struct timespec left = {0, 0};
  handle(SIGALRM, count_signal, SA_RESTART);
  tick_every(1000);
  SHOW(nanosleep(&(struct timespec){1000, 0}, &left));
  SHOW(left.tv_sec > 900);
  SHOW(sleep(1000) > 900);
  SHOW(clock_nanosleep(CLOCK_BOOTTIME, 0, &(struct timespec){1000, 0}, NULL));
  SHOW(pause());
}

static void ignored_signals_end_nothing(void) {
  const struct timespec end = after_ms(CLOCK_MONOTONIC, 5);
  signal(SIGALRM, SIG_IGN);
  tick_every(1000);
  SHOW(usleep(5000));
  SHOW(has_passed(CLOCK_MONOTONIC, end));
}

static void alarms_read_back(void) {
  struct itimerval setting;
  SHOW(alarm(1000));
  SHOW(getitimer(ITIMER_REAL, &setting));
  SHOW(setting.it_value.tv_sec > 900);
  SHOW(alarm(0) > 900);
  block(SIGALRM);
  SHOW(ualarm(1000, 0));
  SHOW(sigwaitinfo((sigset_t[]){block(SIGALRM)}, NULL));
}

static sigjmp_buf way_out;

static void jump_out(int number) {
  siglongjmp(way_out, number);
}

static void jump_out_of_a_read(void) {
  static int ends[2];
  static int jumps;
  pipe(ends);
  handle(SIGALRM, jump_out, 0);
  if (sigsetjmp(way_out, 1) != 0) ++jumps;
  if (jumps < 4) ualarm(1000, 0);
  if (jumps < 2) read(ends[0], bytes, one);
  if (jumps < 4) fscanf(fdopen(ends[0], "r"), "%c", bytes);
  SHOW(jumps);
  SHOW(usleep(1000));
}

static void waiting_for_signals(void) {
  int number = 0;
  struct signalfd_siginfo details;
  const sigset_t set = block(SIGALRM);
  SHOW(sigtimedwait(&set, NULL, &(struct timespec){0, 2000000}));
  tick_every(1000);
  SHOW(sigwait(&set, &number));
  SHOW(number);
  SHOW(sigtimedwait(&set, NULL, &(struct timespec){1000, 0}));
  SHOW(read(signalfd(-1, &set, 0), &details, sizeof details));
}

static void signal_timers(void) {
  timer_t timer;
  siginfo_t details;
  const sigset_t set = block(SIGUSR2);
  struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR2, .sigev_value = {7}};
  const struct timespec end = after_ms(CLOCK_REALTIME, 5);
  timer_create(CLOCK_REALTIME, &event, &timer);
  SHOW(timer_settime(timer, TIMER_ABSTIME, &(struct itimerspec){.it_value = end}, NULL));
  SHOW(sigwaitinfo(&set, &details));
  SHOW(details.si_value.sival_int);
  SHOW(has_passed(CLOCK_REALTIME, end));
  SHOW(timer_delete(timer));
}

static void timer_descriptors(void) {
  const struct itimerspec soon = {.it_value = {0, 2000000}};
  const int timer = timerfd_create(CLOCK_MONOTONIC, 0);
  timerfd_settime(timer, 0, &soon, NULL);
  SHOW(read(timer, bytes, 8 * one));
  fcntl(timer, F_SETFL, O_NONBLOCK);
  timerfd_settime(timer, 0, &soon, NULL);
  while (read(timer, bytes, 8 * one) < 0) {
  }
  SHOW(bytes[0]);
  if (fork() == 0) {
    const int childs = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(childs, 0, &soon, NULL);
    _exit(read(childs, bytes, 8 * one));
  }
  int status = 0;
  wait(&status);
  SHOW(WEXITSTATUS(status));
}

static void children_get_their_time(void) {
  int status = 0;
  alarm(100);
  SHOW(system("sleep 0.3; exit 3") >> 8);
  const pid_t child = fork();
  if (child == 0) _exit(pause());
  interrupt_blocked_calls();
  SHOW(waitpid(child, &status, 0));
  tick_every(0);
  kill(child, SIGKILL);
  SHOW(waitpid(child, &status, 0) == child);
  SHOW(status);
}

RUN_CASES(CASE(malformed_times), CASE(bad_polls), CASE(select_sets_and_time),
          CASE(time_passes_in_polls), CASE(masks_let_pending_signals_in), CASE(interrupted_sleeps),
          CASE(ignored_signals_end_nothing), CASE(alarms_read_back), CASE(jump_out_of_a_read),
          CASE(waiting_for_signals), CASE(signal_timers), CASE(timer_descriptors),
          CASE(children_get_their_time))
