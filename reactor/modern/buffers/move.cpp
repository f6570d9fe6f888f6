// Moving data from one buffer to another. Whole chains are only
// relinked, so a proxy can pass on megabytes without copying a
// byte. In libevent: buffer.c.
#include "modern/buffers/evbuffer.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Chains that are on their way from one buffer to another.
struct ChainRun {
  evbuffer_chain* first;
  evbuffer_chain* last;
  // The link to the last one with data, or null if that is `first`.
  evbuffer_chain** last_with_datap;
};

// Takes chains off the front of a buffer, up to and including
// `last`.
ChainRun unlink_chains(evbuffer& src, evbuffer_chain& last) {
  const ChainRun run{src.first, &last, nullptr};
  src.first = std::exchange(last.next, nullptr);
  trace(Step::chains_unlinked, src, traced_count(run.first, &last));
  if (src.last_with_datap == &last.next)
    src.last_with_datap = &src.first;
  return run;
}

// Takes all the chains off a buffer that has some.
ChainRun unlink_all_chains(evbuffer& src) {
  const TraceFrame frame;
  ChainRun run = unlink_chains(src, *src.last);
  if (src.last_with_datap != &src.first)
    run.last_with_datap = src.last_with_datap;
  src.last = nullptr;
  src.last_with_datap = &src.first;
  return run;
}

// Links chains at the end of a buffer that has no spares.
void relink_at_back(evbuffer& dst, const ChainRun& run) {
  evbuffer_chain*& link = dst.last ? dst.last->next : dst.first;
  link = run.first;
  trace(Step::chains_relinked, dst, {}, false);
  dst.last = run.last;
  if (run.last_with_datap)
    dst.last_with_datap = run.last_with_datap;
  advance_last_with_data(dst);
}

// Links chains at the front of a buffer that has data.
void relink_at_front(evbuffer& dst, const ChainRun& run) {
  run.last->next = std::exchange(dst.first, run.first);
  trace(Step::chains_relinked, dst, {}, true);
  if (dst.last_with_datap == &dst.first)
    dst.last_with_datap = &run.last->next;
}

// Counts bytes as having left one buffer and entered the other.
void count_moved(evbuffer& src, evbuffer& dst, size_t size) {
  count_deleted(src, size);
  trace(Step::buffer_shrank, src, src.total_len, ByteFlow::moved);
  count_added(dst, size);
  trace(Step::buffer_grew, dst, dst.total_len, ByteFlow::moved);
}

// Relinks every chain of `src`, and then tells both buffers'
// callbacks.
void move_all(evbuffer& src, evbuffer& dst, bool to_front) {
  const TraceFrame frame;
  if (to_front && dst.total_len > 0) {
    relink_at_front(dst, unlink_all_chains(src));
  } else {
    free_spares(dst);
    relink_at_back(dst, unlink_all_chains(src));
  }
  count_moved(src, dst, src.total_len);
  evbuffer_invoke_callbacks_(src);
  evbuffer_invoke_callbacks_(dst);
}

// Relinks the leading chains that lie wholly within `size` bytes,
// which must be fewer than `src` has. Returns how many they hold.
size_t move_whole_chains(evbuffer& src, evbuffer& dst,
                         size_t size) {
  const TraceFrame frame;
  size_t moved = 0;
  evbuffer_chain* last = nullptr;
  for (auto* chain = src.first; chain->off <= size - moved;
       chain = chain->next) {
    moved += chain->off;
    last = chain;
  }
  if (!last) return 0;
  free_spares(dst);
  relink_at_back(dst, unlink_chains(src, *last));
  return moved;
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Moves all the data of `src` to the back of `dst`. Returns 0 or
// -1.
int evbuffer_add_buffer(evbuffer* dst, evbuffer* src) {
  const TraceFrame frame;
  const BothLocked locked(dst->lock, src->lock);
  if (src->total_len == 0 || src == dst) return 0;
  if (back_refuses(*dst) || front_refuses(*src)) return -1;
  move_all(*src, *dst, false);
  return 0;
}

// Moves all the data of `src` to the front of `dst`. Returns 0 or
// -1.
int evbuffer_prepend_buffer(evbuffer* dst, evbuffer* src) {
  const TraceFrame frame;
  const BothLocked locked(dst->lock, src->lock);
  if (src->total_len == 0 || src == dst) return 0;
  if (front_refuses(*dst) || front_refuses(*src)) return -1;
  move_all(*src, *dst, true);
  return 0;
}

// Moves up to `size` bytes to the back of `dst`. Returns the count,
// or -1. A chain cannot be in two buffers, so if the bytes end
// inside one, that last part is copied.
int evbuffer_remove_buffer(evbuffer* src, evbuffer* dst,
                           size_t size) {
  const TraceFrame frame;
  const BothLocked locked(dst->lock, src->lock);
  if (size == 0 || src == dst) return 0;
  if (back_refuses(*dst) || front_refuses(*src)) return -1;
  if (size >= src->total_len) {
    size = src->total_len;
    if (size > 0) move_all(*src, *dst, false);
    return static_cast<int>(size);
  }

  size_t moved = move_whole_chains(*src, *dst, size);
  if (copy_to_back(*dst, src->first->data(), size - moved)) {
    drain_chain(*src, *src->first, size - moved);
    moved = size;
  }
  if (moved == 0) return -1;
  count_moved(*src, *dst, moved);
  evbuffer_invoke_callbacks_(*dst);
  evbuffer_invoke_callbacks_(*src);
  return static_cast<int>(moved);
}
