// An evbuffer is a queue of bytes, kept in a list of blocks that
// libevent calls chains. Adding fills the last chain or links a new
// one, and draining frees chains from the front. So, unlike in 1.4,
// the data is hardly ever moved, and a whole chain can pass to
// another buffer without a copy. In libevent: evbuffer-internal.h.
#pragma once

#include <event2/buffer.h>
#include <event2/buffer_compat.h>

#include <span>

#include "modern/buffers/recursive_lock.h"
#include "modern/internal/events.h"

namespace loopscope {

enum ChainFlag : unsigned {
  EVBUFFER_IMMUTABLE = 1,  // its bytes must not be written
  EVBUFFER_REFERENCE = 2,  // it is a reference_chain
  EVBUFFER_FILE = 4,       // it is a file_chain
};

// One block: `misalign` unused bytes, then `off` bytes of data, and
// then free room. The block usually follows this struct in memory.
struct evbuffer_chain {
  evbuffer_chain* next = nullptr;
  size_t buffer_len = 0;  // the size of the block
  size_t misalign = 0;
  size_t off = 0;
  unsigned flags = 0;  // ChainFlag bits
  unsigned char* buffer = nullptr;

  [[nodiscard]] unsigned char* data() const {
    return buffer + misalign;
  }
  [[nodiscard]] unsigned char* data_end() const {
    return data() + off;
  }
  // An immutable chain is always full, so it has no room.
  [[nodiscard]] size_t room() const {
    return buffer_len - misalign - off;
  }
  [[nodiscard]] bool is_mutable() const {
    return !(flags & EVBUFFER_IMMUTABLE);
  }
};

// A chain whose block is the program's own memory.
struct reference_chain : evbuffer_chain {
  evbuffer_ref_cleanup_cb cleanupfn = nullptr;
  void* extra = nullptr;  // the argument for that function
};

// A chain that holds part of a file, and owns its descriptor.
struct file_chain : evbuffer_chain {
  int fd = -1;
};

// An entry with this flag is called at once even in a buffer whose
// callbacks are deferred.
inline constexpr ev_uint32_t EVBUFFER_CB_NODEFER = 2;

}  // namespace loopscope

// One of a buffer's callbacks. It has one of the two functions, or
// neither when it has been removed and is not yet freed.
struct evbuffer_cb_entry {
  struct {
    evbuffer_cb_entry* tqe_next;
    evbuffer_cb_entry** tqe_prev;
  } next;
  evbuffer_cb_func cb_func;
  evbuffer_cb cb_obsolete;  // 1.4's kind
  void* cbarg;
  ev_uint32_t flags;  // EVBUFFER_CB_ bits
};

struct evbuffer {
  // ---- The data ----

  loopscope::evbuffer_chain* first = nullptr;
  loopscope::evbuffer_chain* last = nullptr;
  // The link to the tail: the last chain that has data, or the
  // first chain if none has. Chains with no data in or after them
  // are called spares.
  loopscope::evbuffer_chain** last_with_datap = &first;
  size_t total_len = 0;       // the sum of every chain's `off`
  bool freeze_start = false;  // the front refuses changes
  bool freeze_end = false;    // the back refuses changes
  ev_uint64_t flags = 0;      // EVBUFFER_FLAG_ bits

  // ---- Callbacks ----

  loopscope::TailQueue<evbuffer_cb_entry, &evbuffer_cb_entry::next>
      callbacks;
  // The changes that the callbacks have not yet been told about.
  size_t n_add_for_cb = 0;
  size_t n_del_for_cb = 0;
  // How many walks through `callbacks` are in progress.
  int callback_runs = 0;
  // If true, the loop of cb_queue runs them, through `deferred`.
  bool deferred_cbs = false;
  event_base* cb_queue = nullptr;
  event_callback deferred{};

  // ---- Ownership ----

  int refcnt = 1;  // the owner, and `deferred` while it is queued
  bufferevent* parent = nullptr;  // if it is an input or an output
  void* lock = nullptr;           // null in a buffer for one thread
  bool own_lock = false;          // it is freed with the buffer
};

namespace loopscope {

// Returns true if the front, or the back, is frozen.
inline bool front_refuses(const evbuffer& buf) {
  trace_if(buf.freeze_start, Step::freeze_refuses, buf, {}, true);
  return buf.freeze_start;
}
inline bool back_refuses(const evbuffer& buf) {
  trace_if(buf.freeze_end, Step::freeze_refuses, buf, {}, false);
  return buf.freeze_end;
}

// Counts bytes that the chains have gained. The callbacks are told
// later, by evbuffer_invoke_callbacks_.
inline void count_added(evbuffer& buf, size_t size) {
  buf.n_add_for_cb += size;
  buf.total_len += size;
}

// Counts bytes that the chains have lost.
inline void count_deleted(evbuffer& buf, size_t size) {
  buf.n_del_for_cb += size;
  buf.total_len -= size;
}

// Each function below is described where it is defined. The caller
// holds the buffer's lock.

// ---- chains.cpp ----

evbuffer_chain* evbuffer_chain_new(size_t size);
void link_chain(evbuffer& buf, evbuffer_chain*& link,
                evbuffer_chain& chain);
void evbuffer_chain_insert(evbuffer& buf, evbuffer_chain& chain);
void evbuffer_chain_free(evbuffer& buf, evbuffer_chain*& link);
void free_spares(evbuffer& buf);
void advance_last_with_data(evbuffer& buf);
void fill_chain(evbuffer& buf, evbuffer_chain& chain,
                const void* data, size_t size);
void drain_chain(evbuffer& buf, evbuffer_chain& chain, size_t size);

// ---- room.cpp ----

evbuffer_chain*& open_link(evbuffer& buf);
bool evbuffer_chain_should_realign(const evbuffer_chain& chain,
                                   size_t size);
void evbuffer_chain_align(evbuffer& buf, evbuffer_chain& chain);
evbuffer_chain* evbuffer_expand_singlechain(evbuffer& buf,
                                            size_t size);
bool evbuffer_expand_fast_(evbuffer& buf, size_t size, int pieces);
int list_room(evbuffer& buf, size_t size, std::span<iovec> vec);

// ---- add.cpp ----

bool copy_to_back(evbuffer& buf, const void* data, size_t size);

// ---- callbacks.cpp ----

void evbuffer_invoke_callbacks_(evbuffer& buf);
evbuffer_cb_entry* find_callback(evbuffer& buf, evbuffer_cb_func cb,
                                 void* arg);
void evbuffer_remove_all_callbacks(evbuffer& buf);

}  // namespace loopscope
