// Making room before the data is there, so that read, printf or the
// program can write straight into a chain. Some callers need the
// room in one piece, which may mean moving data. Others can use
// several pieces, and for them nothing moves. In libevent:
// buffer.c.
#include <cstring>

#include "modern/buffers/evbuffer.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Moving or copying more data than this costs more than it saves.
constexpr size_t MAX_TO_REALIGN_IN_EXPAND = 2048;
constexpr size_t MAX_TO_COPY_IN_EXPAND = 4096;

// Links a new chain for `size` bytes at the end. Returns it, or
// null.
evbuffer_chain* evbuffer_chain_insert_new(evbuffer& buf,
                                          size_t size) {
  const TraceFrame frame;
  evbuffer_chain* chain = evbuffer_chain_new(size);
  if (chain) evbuffer_chain_insert(buf, *chain);
  return chain;
}

// Replaces a chain by a larger copy, which has room for `size` more
// bytes. Returns the copy, or null.
evbuffer_chain* enlarge_chain(evbuffer& buf, evbuffer_chain*& link,
                              size_t size) {
  const TraceFrame frame;
  evbuffer_chain& old = *link;
  evbuffer_chain* copy = evbuffer_chain_new(old.off + size);
  trace_if<-1>(copy, Step::chain_outgrown, buf, size,
               traced_position(buf, old));
  if (!copy) return nullptr;
  link_chain(buf, old.next, *copy);
  fill_chain(buf, *copy, old.data(), old.off);
  evbuffer_chain_free(buf, link);
  return copy;
}

// Returns the first chain that the vectors describe, or null unless
// each one starts at a chain's room and fits in it.
evbuffer_chain* chain_to_commit(evbuffer& buf,
                                std::span<const iovec> vec) {
  const bool is_last = vec.size() == 1 && buf.last &&
                       vec[0].iov_base == buf.last->data_end();
  evbuffer_chain* const first = is_last ? buf.last : open_link(buf);
  const evbuffer_chain* chain = first;
  for (const iovec& piece : vec) {
    if (!chain || piece.iov_base != chain->data_end() ||
        piece.iov_len > chain->room())
      return nullptr;
    chain = chain->next;
  }
  return first;
}

}  // namespace

// Returns the link to the open chain, where the next byte would go:
// the tail if that has room, and otherwise the chain after it. The
// link is null if there is no such chain.
evbuffer_chain*& open_link(evbuffer& buf) {
  evbuffer_chain*& tail = *buf.last_with_datap;
  return tail && tail->room() == 0 ? tail->next : tail;
}

// Returns true if moving a chain's data to its start would make
// room for `size` bytes, and there is little enough data to move.
bool evbuffer_chain_should_realign(const evbuffer_chain& chain,
                                   size_t size) {
  return chain.buffer_len - chain.off >= size &&
         chain.off < chain.buffer_len / 2 &&
         chain.off <= MAX_TO_REALIGN_IN_EXPAND;
}

// Moves a chain's data to its start, so that the drained bytes
// become room again.
void evbuffer_chain_align(evbuffer& buf, evbuffer_chain& chain) {
  std::memmove(chain.buffer, chain.data(), chain.off);
  trace(Step::chain_slid, buf, chain.misalign,
        traced_position(buf, chain));
  chain.misalign = 0;
}

// Returns a chain that has `size` bytes of room in one piece, and
// no data after it. Returns null if there is no memory.
evbuffer_chain* evbuffer_expand_singlechain(evbuffer& buf,
                                            size_t size) {
  const TraceFrame frame;
  evbuffer_chain*& link = open_link(buf);
  evbuffer_chain* chain = link;
  if (!chain || !chain->is_mutable())
    return evbuffer_chain_insert_new(buf, size);
  if (chain->room() >= size) return chain;
  if (chain->off == 0) return evbuffer_chain_insert_new(buf, size);
  if (evbuffer_chain_should_realign(*chain, size)) {
    evbuffer_chain_align(buf, *chain);
    return chain;
  }

  // Going on to another chain wastes this one's room. A copy avoids
  // that, but is worth it only for much room and little data.
  if (chain->room() >= chain->buffer_len / 8 &&
      chain->off <= MAX_TO_COPY_IN_EXPAND && size <= EV_SSIZE_MAX)
    return enlarge_chain(buf, link, size);
  if (chain->next && chain->next->room() >= size)
    return chain->next;
  return evbuffer_chain_insert_new(buf, size);
}

// Makes `size` bytes of room in at most `pieces` chains, which must
// be 2 or more. Returns false if there is no memory.
bool evbuffer_expand_fast_(evbuffer& buf, size_t size, int pieces) {
  const TraceFrame frame;
  if (!buf.last || !buf.last->is_mutable())
    return evbuffer_chain_insert_new(buf, size);

  size_t room = 0;
  int used = 0;
  for (auto* chain = open_link(buf); chain && used < pieces;
       chain = chain->next, ++used)
    room += chain->room();
  if (room >= size) return true;

  // No more pieces are allowed, so one chain replaces the spares.
  if (used == pieces) {
    room = buf.total_len > 0 ? (*buf.last_with_datap)->room() : 0;
    return evbuffer_chain_insert_new(buf, size - room);
  }
  evbuffer_chain* chain = evbuffer_chain_new(size - room);
  if (chain) link_chain(buf, buf.last->next, *chain);
  return chain;
}

// Points vectors at the room of the open chain and of those after
// it, until they cover `size` bytes. Returns how many it used.
int list_room(evbuffer& buf, size_t size, std::span<iovec> vec) {
  size_t used = 0;
  size_t room = 0;
  for (auto* chain = open_link(buf);
       chain && room < size && used < vec.size();
       chain = chain->next) {
    vec[used++] = {chain->data_end(), chain->room()};
    room += chain->room();
  }
  return static_cast<int>(used);
}

}  // namespace loopscope

using namespace loopscope;

// Makes room for `size` bytes in one piece. Returns 0 or -1.
int evbuffer_expand(evbuffer* buf, size_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  return evbuffer_expand_singlechain(*buf, size) ? 0 : -1;
}

// Makes room for `size` bytes and points vectors at it. Returns how
// many it used, or -1. The length does not change until the commit.
int evbuffer_reserve_space(evbuffer* buf, ev_ssize_t size,
                           iovec* vec, int n_vec) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (back_refuses(*buf) || n_vec < 1) return -1;
  if (n_vec > 1) {
    if (!evbuffer_expand_fast_(*buf, size, n_vec)) return -1;
    return list_room(*buf, size, std::span(vec, n_vec));
  }
  const evbuffer_chain* chain =
      evbuffer_expand_singlechain(*buf, size);
  if (!chain) return -1;
  vec[0] = {chain->data_end(), chain->room()};
  return 1;
}

// Counts what the program wrote into reserved room as data. Returns
// 0, or -1 if the vectors do not describe that room.
int evbuffer_commit_space(evbuffer* buf, iovec* vec, int n_vec) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (back_refuses(*buf) || n_vec < 0) return -1;
  if (n_vec == 0) return 0;
  const std::span<const iovec> pieces(vec, n_vec);
  evbuffer_chain* chain = chain_to_commit(*buf, pieces);
  if (!chain) return -1;

  size_t size = 0;
  for (const iovec& piece : pieces) {
    fill_chain(*buf, *chain, nullptr, piece.iov_len);
    size += piece.iov_len;
    chain = chain->next;
  }
  advance_last_with_data(*buf);
  count_added(*buf, size);
  trace(Step::buffer_grew, *buf, buf->total_len,
        ByteFlow::committed);
  evbuffer_invoke_callbacks_(*buf);
  return 0;
}
