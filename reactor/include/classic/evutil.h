/* Small helpers for sockets and time, with the names that libevent
 * 1.4 gives them. */
#ifndef LOOPSCOPE_CLASSIC_EVUTIL_H
#define LOOPSCOPE_CLASSIC_EVUTIL_H

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/time.h>
#include <sys/types.h>

#define ev_uint8_t uint8_t
#define ev_uint16_t uint16_t
#define ev_uint32_t uint32_t
#define ev_uint64_t uint64_t
#define ev_int64_t int64_t

/* Sockets are ordinary descriptors here, though not everywhere. */
#define EVUTIL_CLOSESOCKET(fd) close(fd)
#define EVUTIL_SOCKET_ERROR() (errno)
#define EVUTIL_SET_SOCKET_ERROR(code) ((void)(errno = (code)))

/* Arithmetic on pointers to struct timeval. */
#define evutil_timerclear(tv) \
  ((void)((tv)->tv_sec = 0, (tv)->tv_usec = 0))
#define evutil_timerisset(tv) ((tv)->tv_sec || (tv)->tv_usec)

/* `op` is a comparison, as in evutil_timercmp(&a, &b, <=). */
#define evutil_timercmp(a, b, op)                           \
  ((a)->tv_sec != (b)->tv_sec ? ((a)->tv_sec op(b)->tv_sec) \
                              : ((a)->tv_usec op(b)->tv_usec))

#define evutil_timeradd(a, b, sum)                             \
  do {                                                         \
    (sum)->tv_sec = (a)->tv_sec + (b)->tv_sec;                 \
    (sum)->tv_usec = (a)->tv_usec + (b)->tv_usec;              \
    (sum)->tv_sec += (sum)->tv_usec >= 1000000;                \
    (sum)->tv_usec -= (sum)->tv_usec >= 1000000 ? 1000000 : 0; \
  } while (0)

#define evutil_timersub(a, b, gap)                      \
  do {                                                  \
    (gap)->tv_sec = (a)->tv_sec - (b)->tv_sec;          \
    (gap)->tv_usec = (a)->tv_usec - (b)->tv_usec;       \
    (gap)->tv_sec -= (gap)->tv_usec < 0;                \
    (gap)->tv_usec += (gap)->tv_usec < 0 ? 1000000 : 0; \
  } while (0)

#define evutil_gettimeofday(tv, zone) gettimeofday((tv), (zone))

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Makes two connected sockets. Gives 0 or -1. */
int evutil_socketpair(int family, int type, int protocol,
                      int pair[2]);

/* Makes reads and writes fail instead of waiting. Gives 0 or -1. */
int evutil_make_socket_nonblocking(int fd);

/* As the C library's functions of the same names. */
int64_t evutil_strtoll(const char* text, char** end, int radix);
int evutil_snprintf(char* buffer, size_t size, const char* format,
                    ...) __attribute__((format(printf, 3, 4)));
int evutil_vsnprintf(char* buffer, size_t size, const char* format,
                     va_list arguments);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
