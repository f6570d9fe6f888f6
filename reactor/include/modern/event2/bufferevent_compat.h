/* The bufferevent calls of libevent 1.4, on top of 2.1. */
#ifndef LOOPSCOPE_EVENT2_BUFFEREVENT_COMPAT_H
#define LOOPSCOPE_EVENT2_BUFFEREVENT_COMPAT_H

#include <event2/bufferevent.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

#define evbuffercb bufferevent_data_cb
#define everrorcb bufferevent_event_cb

/* A socket bufferevent for the base that event_init made last. */
struct bufferevent* bufferevent_new(evutil_socket_t fd,
                                    evbuffercb readcb,
                                    evbuffercb writecb,
                                    everrorcb errorcb, void* arg);
/* In seconds; 0 means no timeout. */
void bufferevent_settimeout(struct bufferevent* bev, int read,
                            int write);

#define EVBUFFER_INPUT(bev) bufferevent_get_input(bev)
#define EVBUFFER_OUTPUT(bev) bufferevent_get_output(bev)

#define EVBUFFER_READ BEV_EVENT_READING
#define EVBUFFER_WRITE BEV_EVENT_WRITING
#define EVBUFFER_EOF BEV_EVENT_EOF
#define EVBUFFER_ERROR BEV_EVENT_ERROR
#define EVBUFFER_TIMEOUT BEV_EVENT_TIMEOUT

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
