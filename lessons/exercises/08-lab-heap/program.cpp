// Pushes and erases that take every path through the heap.
#include <event.h>
#include <loopscope.h>
#include <stdio.h>

static event timers[20];

static void ring(int, short, void*) {}

static void add(char name, long tenths) {
  timeval delay = {tenths / 10, tenths % 10 * 100000};
  event_add(&timers[name - 'a'], &delay);
}

static void erase(char name) {
  event_del(&timers[name - 'a']);
}

int main() {
  event_init();
  for (int i = 0; i < 20; i++) {
    const char name[] = {char('a' + i), 0};
    loopscope_name(&timers[i], name);
    evtimer_set(&timers[i], ring, nullptr);
  }

  add('b', 50), add('c', 20), add('a', 10), add('d', 60);
  add('e', 70), add('f', 30), add('g', 25);
  puts("pushed");

  erase('d');  // the last event has to rise to fill this hole
  erase('a');  // and to sink to fill this one
  erase('g');
  puts("erased");
  event_dispatch();

  for (int i = 0; i < 50; i++) add('a' + i * 7 % 20, i * 11 % 13);
  puts("shuffled");
  event_dispatch();
}
