/* Helpers for sockets and time. libevent has them to hide the
 * differences between systems; here most are thin. */
#ifndef LOOPSCOPE_EVENT2_UTIL_H
#define LOOPSCOPE_EVENT2_UTIL_H

#include <errno.h>
#include <event2/event-config.h>
#include <netdb.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define evutil_socket_t int
#define EVUTIL_INVALID_SOCKET (-1)

#define ev_int8_t int8_t
#define ev_int16_t int16_t
#define ev_int32_t int32_t
#define ev_int64_t int64_t
#define ev_uint8_t uint8_t
#define ev_uint16_t uint16_t
#define ev_uint32_t uint32_t
#define ev_uint64_t uint64_t
#define ev_intptr_t intptr_t
#define ev_uintptr_t uintptr_t
#define ev_ssize_t ssize_t
#define ev_socklen_t socklen_t

/* ---- Sockets. Each function gives 0, or -1 with errno set. ----
 */

int evutil_socketpair(int family, int type, int protocol,
                      evutil_socket_t pair[2]);
/* Do this to every descriptor that the loop watches: a callback
 * that blocks holds up all the others. */
int evutil_make_socket_nonblocking(evutil_socket_t fd);
int evutil_make_socket_closeonexec(evutil_socket_t fd);
/* Lets a restarted server bind its address again at once. */
int evutil_make_listen_socket_reuseable(evutil_socket_t fd);
/* Lets several sockets listen on one port. */
int evutil_make_listen_socket_reuseable_port(evutil_socket_t fd);
int evutil_make_listen_socket_ipv6only(evutil_socket_t fd);
/* The listener is ready only once a client has sent data. */
int evutil_make_tcp_listen_socket_deferred(evutil_socket_t fd);
int evutil_closesocket(evutil_socket_t fd);

#define EVUTIL_CLOSESOCKET(fd) evutil_closesocket(fd)
#define EVUTIL_SOCKET_ERROR() (errno)
#define EVUTIL_SET_SOCKET_ERROR(code) ((void)(errno = (code)))
#define evutil_socket_geterror(fd) (errno)
#define evutil_socket_error_to_string(code) (strerror(code))

/* As the C library's functions of these names. */
const char* evutil_inet_ntop(int family, const void* address,
                             char* text, size_t room);
int evutil_inet_pton(int family, const char* text, void* address);
ev_int64_t evutil_strtoll(const char* text, char** end, int radix);
int evutil_snprintf(char* text, size_t room, const char* format,
                    ...) __attribute__((format(printf, 3, 4)));
int evutil_vsnprintf(char* text, size_t room, const char* format,
                     va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* ---- Time ---- */

#define evutil_gettimeofday(tv, zone) gettimeofday((tv), (zone))

#define evutil_timerclear(tv) \
  ((void)((tv)->tv_sec = 0, (tv)->tv_usec = 0))
#define evutil_timerisset(tv) ((tv)->tv_sec || (tv)->tv_usec)
/* `op` is a comparison, such as < or >=. */
#define evutil_timercmp(a, b, op)                         \
  ((a)->tv_sec != (b)->tv_sec ? (a)->tv_sec op(b)->tv_sec \
                              : (a)->tv_usec op(b)->tv_usec)
#define evutil_timeradd(a, b, sum)                      \
  do {                                                  \
    const long ev_us_ = (a)->tv_usec + (b)->tv_usec;    \
    const long ev_up_ = ev_us_ >= 1000000;              \
    (sum)->tv_sec = (a)->tv_sec + (b)->tv_sec + ev_up_; \
    (sum)->tv_usec = ev_us_ - ev_up_ * 1000000;         \
  } while (0)
#define evutil_timersub(a, b, gap)                        \
  do {                                                    \
    const long ev_us_ = (a)->tv_usec - (b)->tv_usec;      \
    const long ev_down_ = ev_us_ < 0;                     \
    (gap)->tv_sec = (a)->tv_sec - (b)->tv_sec - ev_down_; \
    (gap)->tv_usec = ev_us_ + ev_down_ * 1000000;         \
  } while (0)

#define evutil_offsetof(type, field) offsetof(type, field)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
