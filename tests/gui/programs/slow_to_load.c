/* Takes a second to load, as any program may on a busy machine. */
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static void dawdle(void) {
  const struct timespec second = {1, 0};
  syscall(SYS_nanosleep, &second, NULL);
}

/* This runs before any library's constructor, and so before the probe's. */
__attribute__((used, section(".preinit_array"))) static void (*const early)(void) = dawdle;

int main(void) { return 0; }
