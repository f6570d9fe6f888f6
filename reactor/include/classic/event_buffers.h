/* The buffers of libevent 1.4. A program gets them from event.h.
 *
 * An evbuffer is a queue of bytes. A bufferevent fills one from a
 * descriptor and empties another into it, so the program never
 * calls read or write. Unless said otherwise, an int result is 0,
 * or -1 for failure. */
#ifndef LOOPSCOPE_CLASSIC_EVENT_BUFFERS_H
#define LOOPSCOPE_CLASSIC_EVENT_BUFFERS_H

#include "event.h"

/* One array: `misalign` drained bytes, then `off` bytes of data,
 * and then free room. */
struct evbuffer {
  unsigned char* buffer;      /* the first byte of the data */
  unsigned char* orig_buffer; /* the start of the array */
  size_t misalign;
  size_t totallen; /* the size of the array */
  size_t off;

  /* Called with the old and the new length, if it is not null. */
  void (*cb)(struct evbuffer* buf, size_t old, size_t now,
             void* arg);
  void* cbarg;
};
#define EVBUFFER_LENGTH(buf) (buf)->off
#define EVBUFFER_DATA(buf) (buf)->buffer

enum evbuffer_eol_style {
  EVBUFFER_EOL_ANY,         /* any run of CR and LF */
  EVBUFFER_EOL_CRLF,        /* LF, with or without CR before it */
  EVBUFFER_EOL_CRLF_STRICT, /* exactly CR LF */
  EVBUFFER_EOL_LF
};

/* What the error callback is told: a direction, and what happened.
 */
#define EVBUFFER_READ 0x01
#define EVBUFFER_WRITE 0x02
#define EVBUFFER_EOF 0x10
#define EVBUFFER_ERROR 0x20 /* errno says which */
#define EVBUFFER_TIMEOUT 0x40

struct bufferevent;
typedef void (*evbuffercb)(struct bufferevent* bev, void* arg);
typedef void (*everrorcb)(struct bufferevent* bev, short what,
                          void* arg);

/* Two lengths of a buffer at which something happens. */
struct event_watermark {
  size_t low;
  size_t high;
};

struct bufferevent {
  struct event_base* ev_base; /* null until bufferevent_base_set */

  /* Ordinary events. They are all that the loop knows of it. */
  struct event ev_read;
  struct event ev_write;

  struct evbuffer* input;  /* read, and not yet taken */
  struct evbuffer* output; /* added, and not yet written */
  struct event_watermark wm_read;
  struct event_watermark wm_write;

  evbuffercb readcb;
  evbuffercb writecb;
  everrorcb errorcb;
  void* cbarg; /* the program's, passed to all three */

  int timeout_read; /* in seconds; 0 means none */
  int timeout_write;
  short enabled; /* EV_READ and EV_WRITE */
};
#define EVBUFFER_INPUT(bev) (bev)->input
#define EVBUFFER_OUTPUT(bev) (bev)->output

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Returns an empty buffer, or null. */
struct evbuffer* evbuffer_new(void);
void evbuffer_free(struct evbuffer* buf);
void evbuffer_setcb(struct evbuffer* buf,
                    void (*cb)(struct evbuffer*, size_t, size_t,
                               void*),
                    void* arg);

/* Makes room for `size` more bytes. The data may move. */
int evbuffer_expand(struct evbuffer* buf, size_t size);
int evbuffer_add(struct evbuffer* buf, const void* data,
                 size_t size);
/* These two return the length of the text. */
int evbuffer_add_printf(struct evbuffer* buf, const char* format,
                        ...) __attribute__((format(printf, 2, 3)));
int evbuffer_add_vprintf(struct evbuffer* buf, const char* format,
                         va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Moves all of `src` to the back of `dst`. */
int evbuffer_add_buffer(struct evbuffer* dst, struct evbuffer* src);

/* Discards up to `size` bytes from the front. */
void evbuffer_drain(struct evbuffer* buf, size_t size);
/* Copies up to `size` bytes out, drains them, and returns the
 * count. */
int evbuffer_remove(struct evbuffer* buf, void* data, size_t size);

/* Remove one whole line, and return it without its end, in memory
 * that the caller must free. Null if no line is complete yet. */
char* evbuffer_readline(struct evbuffer* buf);
char* evbuffer_readln(struct evbuffer* buf, size_t* length,
                      enum evbuffer_eol_style style);
/* Returns the address of the first match, or null. */
unsigned char* evbuffer_find(struct evbuffer* buf,
                             const unsigned char* what,
                             size_t size);

/* One system call each. They return its result. A negative limit
 * means none. */
int evbuffer_read(struct evbuffer* buf, int fd, int limit);
int evbuffer_write(struct evbuffer* buf, int fd);

/* Returns a bufferevent for the current base, or null. Only writing
 * is enabled at first. Any callback may be null. */
struct bufferevent* bufferevent_new(int fd, evbuffercb readcb,
                                    evbuffercb writecb,
                                    everrorcb errorcb, void* arg);
/* Unsent output is lost, and the descriptor stays open. */
void bufferevent_free(struct bufferevent* bev);

void bufferevent_setcb(struct bufferevent* bev, evbuffercb readcb,
                       evbuffercb writecb, everrorcb errorcb,
                       void* arg);
void bufferevent_setfd(struct bufferevent* bev, int fd);
int bufferevent_base_set(struct event_base* base,
                         struct bufferevent* bev);
int bufferevent_priority_set(struct bufferevent* bev, int priority);

/* A direction is EV_READ or EV_WRITE. */
int bufferevent_enable(struct bufferevent* bev, short directions);
int bufferevent_disable(struct bufferevent* bev, short directions);

/* These add to the output, which the loop writes later. */
int bufferevent_write(struct bufferevent* bev, const void* data,
                      size_t size);
int bufferevent_write_buffer(struct bufferevent* bev,
                             struct evbuffer* buf);
/* Takes up to `size` bytes from the input, and returns the count.
 */
size_t bufferevent_read(struct bufferevent* bev, void* data,
                        size_t size);

/* How many seconds each direction may wait in vain; 0 is for ever.
 */
void bufferevent_settimeout(struct bufferevent* bev, int read,
                            int write);

/* The read callback needs at least `low` bytes of input, and
 * reading pauses at `high`, unless that is 0. The write callback
 * needs at most `low` bytes of output. */
void bufferevent_setwatermark(struct bufferevent* bev,
                              short directions, size_t low,
                              size_t high);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
