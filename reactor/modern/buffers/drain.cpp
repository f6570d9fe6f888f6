// Taking bytes from the front of a buffer, or looking at them.
// In libevent: buffer.c.
#include <cstring>

#include "modern/buffers/evbuffer.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Copies `size` bytes, starting `skip` bytes into a chain's data.
// The chains must hold that many.
void copy_from_chains(const evbuffer_chain* chain, size_t skip,
                      void* data, size_t size) {
  for (auto* to = static_cast<char*>(data); size > 0;
       chain = chain->next, skip = 0) {
    const size_t part = std::min(size, chain->off - skip);
    if (part > 0) std::memcpy(to, chain->data() + skip, part);
    to += part;
    size -= part;
  }
}

// Copies data into the first chain, from those after it, until it
// holds `size` bytes. It must have the room.
void gather(evbuffer& buf, size_t size) {
  const TraceFrame frame;
  evbuffer_chain& first = *buf.first;
  while (first.next && first.next->off <= size - first.off) {
    fill_chain(buf, first, first.next->data(), first.next->off);
    evbuffer_chain_free(buf, first.next);
  }
  if (const size_t rest = size - first.off; rest > 0) {
    fill_chain(buf, first, first.next->data(), rest);
    drain_chain(buf, *first.next, rest);
  }
  if (size == buf.total_len) buf.last_with_datap = &buf.first;
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Discards up to `size` bytes from the front. Returns 0 or -1. A
// chain is freed as soon as all its data is gone.
int evbuffer_drain(evbuffer* buf, size_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (buf->total_len == 0) return 0;
  if (front_refuses(*buf)) return -1;
  size = std::min(size, buf->total_len);

  size_t remaining = size;
  while (buf->first && buf->first->off <= remaining) {
    remaining -= buf->first->off;
    evbuffer_chain_free(*buf, buf->first);
  }
  if (buf->first) drain_chain(*buf, *buf->first, remaining);
  count_deleted(*buf, size);
  trace(Step::buffer_shrank, *buf, buf->total_len,
        ByteFlow::drained);
  evbuffer_invoke_callbacks_(*buf);
  return 0;
}

// Copies up to `size` bytes from a position, or from the front if
// that is null. Returns the count, or -1. The buffer keeps them.
ev_ssize_t evbuffer_copyout_from(evbuffer* buf,
                                 const evbuffer_ptr* start,
                                 void* data, size_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  const evbuffer_ptr from =
      start ? *start : evbuffer_ptr{0, {buf->first, 0}};
  if (from.pos < 0) return -1;
  size = std::min(size, buf->total_len - from.pos);
  trace_if(size == 0, Step::buffer_asked, *buf, buf->total_len, 1);
  if (size == 0) return 0;
  if (front_refuses(*buf)) return -1;
  const auto* chain =
      static_cast<evbuffer_chain*>(from.internal_.chain);
  copy_from_chains(chain, from.internal_.pos_in_chain, data, size);
  trace(Step::buffer_copied_out, *buf, size);
  return static_cast<ev_ssize_t>(size);
}

// Like evbuffer_copyout_from, from the front.
ev_ssize_t evbuffer_copyout(evbuffer* buf, void* data,
                            size_t size) {
  const TraceFrame frame;
  return evbuffer_copyout_from(buf, nullptr, data, size);
}

// Copies up to `size` bytes out and drains them. Returns the count,
// or -1.
int evbuffer_remove(evbuffer* buf, void* data, size_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  const ev_ssize_t count = evbuffer_copyout(buf, data, size);
  if (count > 0) evbuffer_drain(buf, count);
  return static_cast<int>(count);
}

// Returns the address of the first `size` bytes, or of all if
// `size` is negative. Returns null if there are too few. Bytes that
// lie in several chains are first copied into one, so ask for only
// as many as are needed.
unsigned char* evbuffer_pullup(evbuffer* buf, ev_ssize_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  const size_t wanted = size < 0 ? buf->total_len : size;
  trace(Step::buffer_asked, *buf, buf->total_len,
        wanted == 0 || wanted > buf->total_len);
  if (wanted == 0 || wanted > buf->total_len) return nullptr;
  if (buf->first->off >= wanted) return buf->first->data();

  if (buf->first->off + buf->first->room() < wanted) {
    evbuffer_chain* chain = evbuffer_chain_new(wanted);
    if (!chain) return nullptr;
    link_chain(*buf, buf->first, *chain);
  }
  trace<1>(Step::buffer_gathers, *buf, wanted);
  gather(*buf, wanted);
  return buf->first->data();
}

// Points vectors at the data of whole chains, until they cover
// `size` bytes. Returns how many that takes, even if fewer were
// given. A negative size means as much as the vectors can cover.
int evbuffer_peek(evbuffer* buf, ev_ssize_t size,
                  evbuffer_ptr* start, iovec* vec, int n_vec) {
  const Locked locked(buf->lock);
  const evbuffer_ptr from =
      start ? *start : evbuffer_ptr{0, {buf->first, 0}};
  if (size < 0 && n_vec == 0)
    size = static_cast<ev_ssize_t>(buf->total_len) - from.pos;

  int count = 0;
  size_t covered = 0;
  size_t skip = from.internal_.pos_in_chain;
  auto* chain = static_cast<evbuffer_chain*>(from.internal_.chain);
  for (; chain; chain = chain->next, skip = 0, ++count) {
    const bool enough = size < 0
                            ? count >= n_vec
                            : covered >= static_cast<size_t>(size);
    // The chain that holds the start is always counted.
    if (enough && !(start && count == 0)) break;
    if (count < n_vec)
      vec[count] = {chain->data() + skip, chain->off - skip};
    covered += chain->off - skip;
  }
  return count;
}
