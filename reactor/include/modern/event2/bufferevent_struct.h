/* The public part of a bufferevent. Programs read these fields, so
 * the layout is exactly libevent 2.1's. */
#ifndef LOOPSCOPE_EVENT2_BUFFEREVENT_STRUCT_H
#define LOOPSCOPE_EVENT2_BUFFEREVENT_STRUCT_H

#include <event2/bufferevent.h>
#include <event2/event_struct.h>

struct bufferevent_ops;

/* Two lengths of a buffer at which something happens. */
struct event_watermark {
  size_t low;
  size_t high;
};

struct bufferevent {
  struct event_base* ev_base;
  const struct bufferevent_ops* be_ops; /* a socket's or a pair's */

  /* Ordinary events. They are all that the loop knows of it. */
  struct event ev_read;
  struct event ev_write;

  struct evbuffer* input;  /* read, and not yet taken */
  struct evbuffer* output; /* added, and not yet written */
  struct event_watermark wm_read;
  struct event_watermark wm_write;

  bufferevent_data_cb readcb;
  bufferevent_data_cb writecb;
  bufferevent_event_cb errorcb;
  void* cbarg; /* the program's, passed to all three */

  struct timeval timeout_read; /* zero means none */
  struct timeval timeout_write;
  short enabled; /* EV_READ and EV_WRITE */
};

#endif
