// What the trace points of the modern buffers need to work out. A
// reader of the engine can skip this.
#pragma once

#include "modern/buffers/evbuffer.h"
#include "trace/buffers.h"
#include "trace/values.h"

namespace loopscope {

// Returns a chain's position as its steps give it. Chains change
// only near the two ends of a list, so this never walks far.
inline int traced_position(const evbuffer& buf,
                           const evbuffer_chain& chain) {
  if (&chain == buf.first) return 0;
  if (&chain == buf.first->next) return 1;
  int position = -1;
  for (const auto* at = chain.next; at; at = at->next) --position;
  return position;
}

// Returns how many chains there are, from `first` to `last`.
inline int traced_count(const evbuffer_chain* first,
                        const evbuffer_chain* last) {
  int count = 1;
  for (; first != last; first = first->next) ++count;
  return count;
}

// Returns the step for linking this kind of chain.
inline Step traced_linking(const evbuffer_chain& chain) {
  if (chain.flags & EVBUFFER_FILE) return Step::file_linked;
  return chain.flags & EVBUFFER_REFERENCE ? Step::reference_linked
                                          : Step::chain_linked;
}

// The callbacks that bufferevents put on their buffers.
void bufferevent_inbuf_wm_cb(evbuffer*, const evbuffer_cb_info*,
                             void*);
void bufferevent_socket_outbuf_cb(evbuffer*,
                                  const evbuffer_cb_info*, void*);
void be_pair_outbuf_cb(evbuffer*, const evbuffer_cb_info*, void*);

// Returns whose code a buffer's callback is.
inline Author author_of(evbuffer_cb_func callback) {
  const bool ours = callback == bufferevent_inbuf_wm_cb ||
                    callback == bufferevent_socket_outbuf_cb ||
                    callback == be_pair_outbuf_cb;
  return ours ? Author::helper : Author::program;
}

// Returns a bufferevent's timeout without its common-timeout tag.
inline Duration traced_timeout(const event& ev, timeval timeout) {
  return ev.ev_base ? traced_time(ev, &timeout)
                    : to_duration(timeout);
}

// Returns why one end of a pair does not send to the other.
Hindrance traced_hindrance(const auto& sender) {
  if (sender.output->total_len == 0) return Hindrance::no_output;
  if (!(sender.enabled & EV_WRITE))
    return Hindrance::writing_disabled;
  if (!sender.partner) return Hindrance::no_partner;
  if (!(sender.partner->enabled & EV_READ))
    return Hindrance::reading_disabled;
  return sender.partner->read_suspended
             ? Hindrance::reading_suspended
             : Hindrance::none;
}

// Returns the event of one direction.
const event& traced_event(const auto& bev, short direction) {
  return direction == EV_READ ? bev.ev_read : bev.ev_write;
}

// Returns the Notice bits for which a listener has a callback.
int traced_listener_callbacks(const auto& lev) {
  return (lev.cb ? 1 : 0) | (lev.errorcb ? 4 : 0);
}

// Names a listener after its callback.
void trace_listener_name(const auto& lev) {
  if (!lev.cb) return;
  trace_alias(&lev.listener, lev.cb);
  trace_alias(object_address(lev), lev.cb);
}

// Returns a deferred callback as the subject of a step.
inline Subject traced_entry(const event_callback& evcb) {
  return {&evcb, nullptr};
}

}  // namespace loopscope
