/* What surrounds a random program: its random numbers, a fake clock, sockets and signals. */
#ifndef LOOPSCOPE_TESTS_WORLD_H
#define LOOPSCOPE_TESTS_WORLD_H

enum { socket_count = 4 };

/* Calls `run` for each seed that main's arguments name, and returns main's result. `stop` is called
 * when the loop would otherwise wait, or spin, for ever. */
int run_seeds(int argc, char** argv, void (*run)(void), void (*stop)(void));

/* Adds a line to what this seed has observed. */
void observe(const char* format, ...) __attribute__((format(printf, 1, 2)));

int below(int limit);
int one_in(int odds);
#define ANY_OF(array) (array)[below(sizeof(array) / sizeof *(array))]

/* The bytes of a text with many line ends. Each call gives another part of it. */
enum { most_bytes = 40000 };
const char* some_bytes(void);
unsigned checksum(const void* bytes, long size);

int watched_socket(int which);
void drain(int fd);
int some_signal(void);

/* Sends a byte, hangs up, raises a signal or lets time pass. */
void disturb(void);

#endif
