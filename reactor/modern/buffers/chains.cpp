// The list of chains. Every other file changes it through these
// functions, which keep `first`, `last` and `last_with_datap`
// right. None changes total_len. A link is a pointer to a chain:
// `first`, or the `next` of another chain. In libevent: buffer.c.
#include <unistd.h>

#include <bit>
#include <cstring>

#include "modern/buffers/evbuffer.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// A chain and its block are one allocation, of at least this size.
constexpr size_t MIN_BUFFER_SIZE = 1024;
constexpr size_t EVBUFFER_CHAIN_SIZE = 48;
static_assert(sizeof(evbuffer_chain) <= EVBUFFER_CHAIN_SIZE);

// Returns the chain that this link is in, or null if it is `first`.
// A chain's `next` is its first member, and so has its address.
evbuffer_chain* chain_before(evbuffer& buf, evbuffer_chain*& link) {
  if (&link == &buf.first) return nullptr;
  return reinterpret_cast<evbuffer_chain*>(&link);
}

// Gives back what an immutable chain has borrowed: it closes the
// file, or tells the program that its memory is no longer needed.
void release_source(evbuffer& buf, evbuffer_chain& chain) {
  const TraceFrame frame;
  if (chain.flags & EVBUFFER_FILE) {
    close(static_cast<file_chain&>(chain).fd);
    return;
  }
  const auto& ref = static_cast<reference_chain&>(chain);
  if (!ref.cleanupfn) return;
  const TraceCall call(buf, ref.cleanupfn, 0);
  ref.cleanupfn(ref.buffer, ref.buffer_len, ref.extra);
}

}  // namespace

// Returns an empty chain that holds at least `size` bytes, or null.
// The allocation is a power of two, which suits malloc. So blocks
// have 976 bytes, or 2000, 4048, 8144 and so on.
evbuffer_chain* evbuffer_chain_new(size_t size) {
  if (size > EV_SSIZE_MAX / 4) return nullptr;
  const size_t whole = std::bit_ceil(
      std::max(size + EVBUFFER_CHAIN_SIZE, MIN_BUFFER_SIZE));
  auto* memory = static_cast<unsigned char*>(mm_malloc(whole));
  if (!memory) return nullptr;
  return new (memory)
      evbuffer_chain{.buffer_len = whole - EVBUFFER_CHAIN_SIZE,
                     .buffer = memory + EVBUFFER_CHAIN_SIZE};
}

// Inserts a chain before the one that `link` points at.
void link_chain(evbuffer& buf, evbuffer_chain*& link,
                evbuffer_chain& chain) {
  chain.next = link;
  link = &chain;
  trace(traced_linking(chain), buf, chain.buffer_len,
        traced_position(buf, chain));
  if (!chain.next) {
    buf.last = &chain;
  } else if (buf.last_with_datap == &link && chain.next->off > 0) {
    buf.last_with_datap = &chain.next;
  }
}

// Links a chain at the end. The spares are freed first, so that no
// empty chain is left in the middle of the data.
void evbuffer_chain_insert(evbuffer& buf, evbuffer_chain& chain) {
  const TraceFrame frame;
  free_spares(buf);
  link_chain(buf, buf.last ? buf.last->next : buf.first, chain);
}

// Takes the chain that `link` points at off the list, and frees it.
void evbuffer_chain_free(evbuffer& buf, evbuffer_chain*& link) {
  const TraceFrame frame;
  evbuffer_chain& chain = *link;
  trace<2>(Step::chain_freed, buf, chain.off,
           traced_position(buf, chain));
  link = chain.next;
  if (buf.last == &chain) buf.last = chain_before(buf, link);
  if (buf.last_with_datap == &chain.next)
    buf.last_with_datap = &link;
  if (!chain.is_mutable()) release_source(buf, chain);
  mm_free(&chain);
}

// Frees the chains that have no data in them or after them.
void free_spares(evbuffer& buf) {
  const TraceFrame frame;
  evbuffer_chain* tail = *buf.last_with_datap;
  evbuffer_chain*& link =
      tail && tail->off > 0 ? tail->next : buf.first;
  while (link) evbuffer_chain_free(buf, link);
}

// Finds the tail again, after chains behind it were given data.
void advance_last_with_data(evbuffer& buf) {
  for (auto** link = buf.last_with_datap; *link;
       link = &(*link)->next) {
    if ((*link)->off > 0) buf.last_with_datap = link;
  }
}

// Counts `size` bytes of a chain's room as data. They are copied
// from `data`, unless that is null because they are there already.
void fill_chain(evbuffer& buf, evbuffer_chain& chain,
                const void* data, size_t size) {
  if (size == 0) return;
  if (data) std::memcpy(chain.data_end(), data, size);
  chain.off += size;
  trace(Step::chain_filled, buf, size, traced_position(buf, chain));
}

// Discards the first `size` bytes of a chain's data. No byte moves:
// they only become part of `misalign`.
void drain_chain(evbuffer& buf, evbuffer_chain& chain,
                 size_t size) {
  if (size == 0) return;
  chain.off -= size;
  chain.misalign += size;
  trace(Step::chain_drained, buf, size,
        traced_position(buf, chain));
}

}  // namespace loopscope
