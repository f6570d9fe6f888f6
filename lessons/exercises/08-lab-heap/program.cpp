// Pushes and erases that take every path through the heap.
#include <event.h>
#include <loopscope.h>
#include <stdio.h>
#include <stdlib.h>

static event timers[20];

static void ring(int, short, void*) {}

static void add(char name, long tenths) {
  timeval delay = {tenths / 10, tenths % 10 * 100000};
  event_add(&timers[name - 'a'], &delay);
}

static void erase(char name) {
  event_del(&timers[name - 'a']);
}

// The same numbers for the same seed.
static unsigned seed;
static int below(int limit) {
  seed = seed * 1103515245 + 12345;
  return (seed >> 8) % limit;
}

// event_add calls this in place of min_heap_reserve.
#define RESERVE "_ZN9loopscope16min_heap_reserveERNS_8min_heapEj"
int reserve(void* heap, unsigned size) asm("__real_" RESERVE);
int maybe_reserve(void*, unsigned) asm("__wrap_" RESERVE);
int maybe_reserve(void* heap, unsigned size) {
  return seed ? 0 : reserve(heap, size);
}

static int change_at_random() {
  for (int i = 0; i < 300; i++) {
    const char name = 'a' + below(20);
    if (below(i < 150 ? 5 : 2) == 0) erase(name);
    else add(name, below(4) * 7 + below(2));
  }
  event_dispatch();
  puts("emptied");
  return 0;
}

int main(int count, char** words) {
  event_init();
  for (int i = 0; i < 20; i++) {
    const char name[] = {char('a' + i), 0};
    loopscope_name(&timers[i], name);
    evtimer_set(&timers[i], ring, nullptr);
  }
  if (count > 1) return seed = atoi(words[1]), change_at_random();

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
