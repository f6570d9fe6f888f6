// What bufferevent.cpp uses of bufferevent_io.cpp. Each function is
// described where it is defined.
#pragma once

#include <event.h>

namespace loopscope {

int bufferevent_add(event& ev, int seconds);
void bufferevent_readcb(int fd, short what, void* arg);
void bufferevent_writecb(int fd, short what, void* arg);
void bufferevent_read_pressure_cb(evbuffer* input, size_t old,
                                  size_t now, void* arg);

}  // namespace loopscope
