/* The main of a program that is run as: PROGRAM WORKLOAD OPERATIONS. It prints the CPU time of one
 * operation in nanoseconds. */
#ifndef LOOPSCOPE_TESTS_WORKLOAD_H
#define LOOPSCOPE_TESTS_WORKLOAD_H

#include <event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct workload {
  const char* name;
  void (*set_up)(void), (*run)(void);
};

/* `run` counts its operations in `done`, until that is `wanted`. */
static long done, wanted;

static double cpu_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static int time_workload(int argc, char** argv, const struct workload* workloads, size_t count) {
  for (size_t i = 0; argc == 3 && i < count; i++) {
    if (strcmp(argv[1], workloads[i].name) != 0) continue;
    event_init();
    workloads[i].set_up();
    wanted = atol(argv[2]);
    const double began = cpu_nanoseconds();
    workloads[i].run();
    printf("%.1f\n", (cpu_nanoseconds() - began) / (double)done);
    return done == wanted ? 0 : 1;
  }
  fprintf(stderr, "usage: %s WORKLOAD OPERATIONS, where WORKLOAD is one of:\n", argv[0]);
  for (size_t i = 0; i < count; i++) fprintf(stderr, "  %s\n", workloads[i].name);
  return 2;
}

#endif
