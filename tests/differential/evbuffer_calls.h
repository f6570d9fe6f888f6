/* Random calls on evbuffers. They stay clear of the defects that docs/differences.md lists. */
#ifndef LOOPSCOPE_TESTS_EVBUFFER_CALLS_H
#define LOOPSCOPE_TESTS_EVBUFFER_CALLS_H

#include <event2/buffer.h>
#include <event2/event.h>

enum { own_buffer_count = 3 };

/* These belong to no bufferevent. */
extern struct evbuffer* own_buffers[own_buffer_count];
void make_own_buffers(struct event_base* base);
void free_own_buffers(void);

/* Mostly small, or near a size at which chains behave differently. */
size_t some_size(void);

/* Observes the length and each chain. */
void observe_buffer(struct evbuffer* buf);
void observe_changes(struct evbuffer* buf, int name);

void call_on_buffer(struct evbuffer* buf);
void call_on_own_buffer(void);
void move_between(struct evbuffer* src, struct evbuffer* dst, int may_be_partial);

#endif
