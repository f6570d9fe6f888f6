/* The evbuffer calls of libevent 1.4, on top of 2.1. */
#ifndef LOOPSCOPE_EVENT2_BUFFER_COMPAT_H
#define LOOPSCOPE_EVENT2_BUFFER_COMPAT_H

#include <event2/buffer.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* evbuffer_readln with EVBUFFER_EOL_ANY. */
char* evbuffer_readline(struct evbuffer* buf);

/* The address of the first match, or null. */
unsigned char* evbuffer_find(struct evbuffer* buf,
                             const unsigned char* what,
                             size_t size);

/* Removes ALL the buffer's callbacks, even a bufferevent's own, and
 * then adds `cb` unless it is null. */
typedef void (*evbuffer_cb)(struct evbuffer* buf, size_t old_length,
                            size_t new_length, void* arg);
int evbuffer_setcb(struct evbuffer* buf, evbuffer_cb cb, void* arg);

#define EVBUFFER_LENGTH(buf) evbuffer_get_length(buf)
#define EVBUFFER_DATA(buf) evbuffer_pullup((buf), -1)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
