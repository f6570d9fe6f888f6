/* The one header of libevent 1.4, for programs written then. */
#ifndef LOOPSCOPE_MODERN_EVENT_H
#define LOOPSCOPE_MODERN_EVENT_H

#include <event2/buffer.h>
#include <event2/buffer_compat.h>
#include <event2/bufferevent.h>
#include <event2/bufferevent_compat.h>
#include <event2/bufferevent_struct.h>
#include <event2/event.h>
#include <event2/event_compat.h>
#include <event2/event_struct.h>
#include <evutil.h>
#include <sys/uio.h>

#endif
