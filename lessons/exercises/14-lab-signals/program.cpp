// A signal in the wait, one just before it, and a burst of 400.
#include <errno.h>
#include <event.h>
#include <loopscope.h>
#include <signal.h>

static event usr1, usr2, burst, finish;

static void on_signal(int, short, void*) {}

static void send_burst(int, short, void*) {
  for (int i = 0; i < 400; i++) {
    errno = EDOM;
    raise(SIGUSR2);
  }
}

static void stop(int, short, void*) {
  signal_del(&usr1);
  signal_del(&usr2);
}

namespace loopscope {
void evsignal_handler(int signal);
}

int main(int count, char**) {
  if (count > 1) loopscope::evsignal_handler(SIGUSR1);
  timeval three_seconds = {3, 0}, four_seconds = {4, 0};
  event_init();
  loopscope_name(&usr1, "usr1");
  signal_set(&usr1, SIGUSR1, on_signal, nullptr);
  signal_add(&usr1, nullptr);
  loopscope_name(&usr2, "usr2");
  signal_set(&usr2, SIGUSR2, on_signal, nullptr);
  signal_add(&usr2, nullptr);

  loopscope_name(&burst, "burst");
  evtimer_set(&burst, send_burst, nullptr);
  evtimer_add(&burst, &three_seconds);
  loopscope_name(&finish, "finish");
  evtimer_set(&finish, stop, nullptr);
  evtimer_add(&finish, &four_seconds);
  event_dispatch();
}
