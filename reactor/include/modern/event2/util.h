/* Helpers for sockets, addresses, text and time. libevent has them
 * to hide the differences between systems; here most are thin. */
#ifndef LOOPSCOPE_EVENT2_UTIL_H
#define LOOPSCOPE_EVENT2_UTIL_H

#include <event2/visibility.h>
/* Exactly the headers that libevent's brings in: a program may rely
 * on these, and may use names that any other would take. */
#include <errno.h>
#include <netdb.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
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
#define ev_off_t int64_t
#define ev_socklen_t socklen_t

#define EV_INT8_MIN INT8_MIN
#define EV_INT8_MAX INT8_MAX
#define EV_UINT8_MAX UINT8_MAX
#define EV_INT16_MIN INT16_MIN
#define EV_INT16_MAX INT16_MAX
#define EV_UINT16_MAX UINT16_MAX
#define EV_INT32_MIN INT32_MIN
#define EV_INT32_MAX INT32_MAX
#define EV_UINT32_MAX UINT32_MAX
#define EV_INT64_MIN INT64_MIN
#define EV_INT64_MAX INT64_MAX
#define EV_UINT64_MAX UINT64_MAX
#define EV_SIZE_MAX SIZE_MAX
#define EV_SSIZE_MIN PTRDIFF_MIN
#define EV_SSIZE_MAX PTRDIFF_MAX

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

/* ---- Addresses ---- */

/* As the C library's functions of these names. */
const char* evutil_inet_ntop(int family, const void* address,
                             char* text, size_t room);
int evutil_inet_pton(int family, const char* text, void* address);
/* Also reads the interface in "fe80::1%eth0", as its number. */
int evutil_inet_pton_scope(int family, const char* text,
                           void* address, unsigned* scope);

/* Reads "1.2.3.4", "1.2.3.4:80", "::1", "[::1]" or "[::1]:80".
 * `size` holds the room in `address`, and then how much is used.
 * Gives 0 or -1. */
int evutil_parse_sockaddr_port(const char* text,
                               struct sockaddr* address, int* size);
/* Orders IPv4 and IPv6 addresses: 0 if they are the same. */
int evutil_sockaddr_cmp(const struct sockaddr* a,
                        const struct sockaddr* b, int include_port);

/* As getaddrinfo and its companions. Looking a name up blocks, and
 * so holds up the whole loop if a callback does it. */
#define evutil_addrinfo addrinfo
struct addrinfo;
int evutil_getaddrinfo(const char* host, const char* service,
                       const struct addrinfo* hints,
                       struct addrinfo** results);
void evutil_freeaddrinfo(struct addrinfo* results);
const char* evutil_gai_strerror(int error);

#define EVUTIL_AI_ADDRCONFIG AI_ADDRCONFIG
#define EVUTIL_AI_ALL AI_ALL
#define EVUTIL_AI_CANONNAME AI_CANONNAME
#define EVUTIL_AI_NUMERICHOST AI_NUMERICHOST
#define EVUTIL_AI_NUMERICSERV AI_NUMERICSERV
#define EVUTIL_AI_PASSIVE AI_PASSIVE
#define EVUTIL_AI_V4MAPPED AI_V4MAPPED

#define EVUTIL_EAI_AGAIN EAI_AGAIN
#define EVUTIL_EAI_BADFLAGS EAI_BADFLAGS
#define EVUTIL_EAI_FAIL EAI_FAIL
#define EVUTIL_EAI_FAMILY EAI_FAMILY
#define EVUTIL_EAI_MEMORY EAI_MEMORY
#define EVUTIL_EAI_NONAME EAI_NONAME
#define EVUTIL_EAI_SERVICE EAI_SERVICE
#define EVUTIL_EAI_SOCKTYPE EAI_SOCKTYPE
#define EVUTIL_EAI_SYSTEM EAI_SYSTEM
#define EVUTIL_EAI_CANCEL (-90001)
/* The C library shows these two only under _GNU_SOURCE. */
#ifdef EAI_NODATA
#define EVUTIL_EAI_ADDRFAMILY EAI_ADDRFAMILY
#define EVUTIL_EAI_NODATA EAI_NODATA
#else
#define EVUTIL_EAI_ADDRFAMILY (-901)
#define EVUTIL_EAI_NODATA (-907)
#endif

/* ---- Text ---- */

/* As strcasecmp and strncasecmp, but the same in every locale. */
int evutil_ascii_strcasecmp(const char* a, const char* b);
int evutil_ascii_strncasecmp(const char* a, const char* b,
                             size_t most);

/* Writes a date as HTTP does: "Thu, 01 Jan 1970 00:00:00 GMT". Null
 * means now. The result is as snprintf's. */
int evutil_date_rfc1123(char* text, size_t room,
                        const struct tm* date);

/* As the C library's functions of these names. */
ev_int64_t evutil_strtoll(const char* text, char** end, int radix);
int evutil_snprintf(char* text, size_t room, const char* format,
                    ...) __attribute__((format(printf, 3, 4)));
int evutil_vsnprintf(char* text, size_t room, const char* format,
                     va_list arguments)
    __attribute__((format(printf, 3, 0)));

/* ---- Random bytes, fit for secrets ---- */

void evutil_secure_rng_get_bytes(void* bytes, size_t count);
/* The bytes are the kernel's, so there is nothing to seed. The
 * first gives 0, the second does nothing and the third gives -1. */
int evutil_secure_rng_init(void);
void evutil_secure_rng_add_bytes(const char* bytes, size_t count);
int evutil_secure_rng_set_urandom_device_file(char* file);

/* ---- Time ---- */

/* A clock that never goes back, for use without a base. Make one,
 * configure it, then read it. Each int result is 0 or -1. */
struct evutil_monotonic_timer;
#define EV_MONOT_PRECISE 1 /* finer, and slower to read */
#define EV_MONOT_FALLBACK                 \
  2 /* here, the same as EV_MONOT_PRECISE \
     */
struct evutil_monotonic_timer* evutil_monotonic_timer_new(void);
void evutil_monotonic_timer_free(
    struct evutil_monotonic_timer* timer);
int evutil_configure_monotonic_time(
    struct evutil_monotonic_timer* timer, int flags);
int evutil_gettime_monotonic(struct evutil_monotonic_timer* timer,
                             struct timeval* now);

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
