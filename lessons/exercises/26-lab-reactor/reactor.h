/* A reactor: it waits for descriptors and for timers, and
   calls their handlers. A handler may call any of these
   functions but reactor_run. */
#pragma once

/* Descriptors are below the one number, and no more timers than
   the other are set at once. */
enum { MOST_FDS = 64, MOST_TIMERS = 32 };

typedef void fd_handler(int fd, void *arg);
typedef void timer_handler(void *arg);

/* Has the handler called whenever fd is readable. */
void reactor_add(int fd, fd_handler *handler, void *arg);

/* Stops that at once. The caller may close fd afterwards. */
void reactor_remove(int fd);

/* Has the handler called once, ms from now. Returns a number
   above zero that stands for the timer until then. */
int reactor_after(int ms, timer_handler *handler, void *arg);

/* Stops a timer whose handler has not yet been called. */
void reactor_cancel(int timer);

/* Returns when no descriptor and no timer is left. */
void reactor_run(void);
