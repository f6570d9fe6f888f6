/* A bufferevent is to have a lock, but threads were never enabled. */
#include <event2/thread.h>

#include "../common.h"

int main(void) {
#ifdef FIXED
  evthread_use_pthreads();
#endif
  struct event_base* base = event_base_new();
  struct bufferevent* peer = bufferevent_socket_new(base, -1, BEV_OPT_THREADSAFE); /* HERE */
  if (peer) bufferevent_free(peer);
  event_base_free(base);
}
