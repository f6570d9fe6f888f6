/* A bufferevent does the reading and writing for a connection. It
 * reads into an input buffer and calls the program when data has
 * come. It writes whatever the program adds to an output buffer.
 *
 * A direction is EV_READ or EV_WRITE. A function that returns an
 * int gives 0 or, on failure, -1, unless its comment says
 * otherwise. */
#ifndef LOOPSCOPE_EVENT2_BUFFEREVENT_H
#define LOOPSCOPE_EVENT2_BUFFEREVENT_H

#include <event2/util.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct bufferevent;
struct evbuffer;
struct event_base;
struct sockaddr;

/* ---- Making and freeing ---- */

enum bufferevent_options {
  BEV_OPT_CLOSE_ON_FREE = 1, /* it owns the socket */
  BEV_OPT_THREADSAFE = 2,    /* it has a lock */
  BEV_OPT_DEFER_CALLBACKS =
      4, /* callbacks wait in an active queue */
  BEV_OPT_UNLOCK_CALLBACKS = 8 /* and then run without the lock */
};

/* Null on failure. The socket must be non-blocking, or -1 for one
 * that comes later. Only writing is enabled at first. */
struct bufferevent* bufferevent_socket_new(struct event_base* base,
                                           evutil_socket_t fd,
                                           int options);
/* Begins to connect. The event callback receives the outcome. */
int bufferevent_socket_connect(struct bufferevent* bev,
                               const struct sockaddr* address,
                               int size);

/* Two ends with no socket: what one writes, the other reads. */
int bufferevent_pair_new(struct event_base* base, int options,
                         struct bufferevent* pair[2]);
struct bufferevent* bufferevent_pair_get_partner(
    struct bufferevent* bev);

/* No callback runs afterwards, and unsent output is lost. The loop
 * frees the memory, and closes the socket, a little later. */
void bufferevent_free(struct bufferevent* bev);
/* A reference keeps it in use. Dropping the last one returns 1. */
void bufferevent_incref(struct bufferevent* bev);
int bufferevent_decref(struct bufferevent* bev);
void bufferevent_lock(struct bufferevent* bev);
void bufferevent_unlock(struct bufferevent* bev);

/* ---- Callbacks ---- */

/* What the event callback is told: a direction, and what happened.
 */
#define BEV_EVENT_READING 0x01
#define BEV_EVENT_WRITING 0x02
#define BEV_EVENT_EOF 0x10
#define BEV_EVENT_ERROR 0x20 /* errno says which */
#define BEV_EVENT_TIMEOUT 0x40
#define BEV_EVENT_CONNECTED 0x80

typedef void (*bufferevent_data_cb)(struct bufferevent* bev,
                                    void* arg);
typedef void (*bufferevent_event_cb)(struct bufferevent* bev,
                                     short what, void* arg);

/* Any callback may be null. */
void bufferevent_setcb(struct bufferevent* bev,
                       bufferevent_data_cb readcb,
                       bufferevent_data_cb writecb,
                       bufferevent_event_cb eventcb, void* arg);
void bufferevent_getcb(struct bufferevent* bev,
                       bufferevent_data_cb* readcb,
                       bufferevent_data_cb* writecb,
                       bufferevent_event_cb* eventcb, void** arg);

/* These call the callbacks as if something had happened. */
enum bufferevent_trigger_options {
  BEV_TRIG_IGNORE_WATERMARKS = 0x10000,
  BEV_TRIG_DEFER_CALLBACKS = BEV_OPT_DEFER_CALLBACKS
};
void bufferevent_trigger(struct bufferevent* bev, short directions,
                         int options);
void bufferevent_trigger_event(struct bufferevent* bev, short what,
                               int options);

/* ---- Data ---- */

struct evbuffer* bufferevent_get_input(struct bufferevent* bev);
struct evbuffer* bufferevent_get_output(struct bufferevent* bev);

/* These only add to the output. The loop writes it later. */
int bufferevent_write(struct bufferevent* bev, const void* data,
                      size_t size);
int bufferevent_write_buffer(struct bufferevent* bev,
                             struct evbuffer* buf);
/* These only take from the input. The first returns the count. */
size_t bufferevent_read(struct bufferevent* bev, void* data,
                        size_t size);
int bufferevent_read_buffer(struct bufferevent* bev,
                            struct evbuffer* buf);

/* Makes a pair move its data now. It does nothing to a socket. */
enum bufferevent_flush_mode {
  BEV_NORMAL,
  BEV_FLUSH,
  BEV_FINISHED /* the partner is also told BEV_EVENT_EOF */
};
int bufferevent_flush(struct bufferevent* bev, short directions,
                      enum bufferevent_flush_mode mode);

/* ---- Settings ---- */

int bufferevent_enable(struct bufferevent* bev, short directions);
int bufferevent_disable(struct bufferevent* bev, short directions);
short bufferevent_get_enabled(struct bufferevent* bev);

/* The read callback needs at least `low` bytes of input, and
 * reading is suspended at `high`, unless that is 0. The write
 * callback needs at most `low` bytes of output. */
void bufferevent_setwatermark(struct bufferevent* bev,
                              short directions, size_t low,
                              size_t high);
int bufferevent_getwatermark(struct bufferevent* bev,
                             short direction, size_t* low,
                             size_t* high);

/* How long each direction may wait in vain. Null means for ever. */
int bufferevent_set_timeouts(struct bufferevent* bev,
                             const struct timeval* read,
                             const struct timeval* write);

/* The most that one system call is asked to move; 0 means 16384. */
int bufferevent_set_max_single_read(struct bufferevent* bev,
                                    size_t size);
int bufferevent_set_max_single_write(struct bufferevent* bev,
                                     size_t size);
ev_ssize_t bufferevent_get_max_single_read(struct bufferevent* bev);
ev_ssize_t bufferevent_get_max_single_write(
    struct bufferevent* bev);
ev_ssize_t bufferevent_get_max_to_read(struct bufferevent* bev);
ev_ssize_t bufferevent_get_max_to_write(struct bufferevent* bev);

/* The setters fail for a pair. */
int bufferevent_setfd(struct bufferevent* bev, evutil_socket_t fd);
evutil_socket_t bufferevent_getfd(struct bufferevent* bev);
int bufferevent_base_set(struct event_base* base,
                         struct bufferevent* bev);
struct event_base* bufferevent_get_base(struct bufferevent* bev);
int bufferevent_priority_set(struct bufferevent* bev, int priority);
int bufferevent_get_priority(const struct bufferevent* bev);
/* Always null, since there are no filters. */
struct bufferevent* bufferevent_get_underlying(
    struct bufferevent* bev);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
