// Adding bytes to a buffer. Each function checks that its end of
// the buffer is not frozen, changes the chains, counts the bytes,
// and then tells the callbacks. In libevent: buffer.c.
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "modern/buffers/evbuffer.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// Chains double in size until they reach about this.
constexpr size_t EVBUFFER_CHAIN_MAX_AUTO_SIZE = 4096;

// Fills the tail's room, and puts the rest in a new chain. Returns
// false, with nothing changed, if there is no memory.
bool spill_into_new_chain(evbuffer& buf, evbuffer_chain* tail,
                          const char* data, size_t size) {
  const TraceFrame frame;
  size_t capacity = tail ? tail->buffer_len : 0;
  if (capacity <= EVBUFFER_CHAIN_MAX_AUTO_SIZE / 2) capacity *= 2;
  evbuffer_chain* chain =
      evbuffer_chain_new(std::max(capacity, size));
  if (!chain) return false;

  const size_t fitting = tail ? tail->room() : 0;
  if (tail) fill_chain(buf, *tail, data, fitting);
  evbuffer_chain_insert(buf, *chain);
  fill_chain(buf, *chain, data + fitting, size - fitting);
  advance_last_with_data(buf);
  return true;
}

// Returns how many bytes fit before a chain's data. An empty chain
// is filled from its far end, so that more can be put in front.
size_t room_in_front(const evbuffer_chain* chain) {
  if (!chain || !chain->is_mutable()) return 0;
  return chain->off == 0 ? chain->buffer_len : chain->misalign;
}

// Copies bytes to just before the first chain's data.
void fill_front(evbuffer& buf, const char* data, size_t size) {
  if (size == 0) return;
  evbuffer_chain& chain = *buf.first;
  chain.misalign = room_in_front(&chain) - size;
  std::memcpy(chain.data(), data, size);
  chain.off += size;
  trace(Step::chain_front_filled, buf, size, 0);
}

// Links a chain that is full from the start, and counts its bytes.
void append_immutable(evbuffer& buf, evbuffer_chain& chain) {
  const TraceFrame frame;
  chain.flags |= EVBUFFER_IMMUTABLE;
  chain.off = chain.buffer_len;
  evbuffer_chain_insert(buf, chain);
  advance_last_with_data(buf);
  count_added(buf, chain.off);
  trace(Step::buffer_grew, buf, buf.total_len,
        chain.flags & EVBUFFER_FILE ? ByteFlow::loaded
                                    : ByteFlow::referenced);
  evbuffer_invoke_callbacks_(buf);
}

// Returns a chain that holds a copy of part of a file. Returns null
// if the file is too short or cannot be read. libevent maps the
// file into memory instead.
file_chain* load_file(int fd, ev_off_t offset, size_t size) {
  void* memory = mm_malloc(sizeof(file_chain) + size);
  if (!memory) return nullptr;
  auto* chain = new (memory)
      file_chain{{.buffer_len = size, .flags = EVBUFFER_FILE}, fd};
  chain->buffer = reinterpret_cast<unsigned char*>(chain + 1);
  for (size_t done = 0; done < size;) {
    const ssize_t count =
        pread(fd, chain->buffer + done, size - done, offset + done);
    if (count <= 0) {
      mm_free(chain);
      return nullptr;
    }
    done += count;
  }
  return chain;
}

}  // namespace

// Copies bytes behind the data, without counting them. Returns
// false if there is no memory. Most calls need only the one memcpy.
bool copy_to_back(evbuffer& buf, const void* data, size_t size) {
  const TraceFrame frame;
  evbuffer_chain* tail = *buf.last_with_datap;
  const bool usable = tail && tail->is_mutable();
  if (!usable || tail->room() < size) {
    if (!usable || !evbuffer_chain_should_realign(*tail, size))
      return spill_into_new_chain(
          buf, tail, static_cast<const char*>(data), size);
    evbuffer_chain_align(buf, *tail);
  }
  fill_chain(buf, *tail, data, size);
  return true;
}

}  // namespace loopscope

using namespace loopscope;

// Copies bytes to the back of the buffer. Returns 0 or -1.
int evbuffer_add(evbuffer* buf, const void* data, size_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (back_refuses(*buf) || !copy_to_back(*buf, data, size))
    return -1;
  count_added(*buf, size);
  trace(Step::buffer_grew, *buf, buf->total_len, ByteFlow::copied);
  evbuffer_invoke_callbacks_(*buf);
  return 0;
}

// Copies bytes to the front of the buffer. Returns 0 or -1. Their
// end goes into the first chain, and the rest into a new one.
int evbuffer_prepend(evbuffer* buf, const void* data, size_t size) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (size == 0) return 0;
  if (front_refuses(*buf)) return -1;
  const size_t rest =
      size - std::min(size, room_in_front(buf->first));
  evbuffer_chain* chain =
      rest > 0 ? evbuffer_chain_new(rest) : nullptr;
  if (rest > 0 && !chain) return -1;

  const char* bytes = static_cast<const char*>(data);
  fill_front(*buf, bytes + rest, size - rest);
  if (chain) link_chain(*buf, buf->first, *chain);
  fill_front(*buf, bytes, rest);
  count_added(*buf, size);
  trace(Step::buffer_grew, *buf, buf->total_len,
        ByteFlow::prepended);
  evbuffer_invoke_callbacks_(*buf);
  return 0;
}

// Adds several runs of bytes, and returns how many bytes it added.
size_t evbuffer_add_iovec(evbuffer* buf, iovec* vec, int n_vec) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  size_t size = 0;
  for (int i = 0; i < n_vec; ++i) size += vec[i].iov_len;
  if (!evbuffer_expand_fast_(*buf, size, 2)) return 0;

  size_t added = 0;
  for (int i = 0; i < n_vec; ++i) {
    if (evbuffer_add(buf, vec[i].iov_base, vec[i].iov_len) == -1)
      break;
    added += vec[i].iov_len;
  }
  return added;
}

// Formats text straight into a chain. Returns its length, or -1.
// The length is known only after one try, so there may be two.
int evbuffer_add_vprintf(evbuffer* buf, const char* format,
                         va_list arguments) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (back_refuses(*buf)) return -1;
  size_t wanted = 64;
  while (auto* chain = evbuffer_expand_singlechain(*buf, wanted)) {
    char* end = reinterpret_cast<char*>(chain->data_end());
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(end, chain->room(), format, copy);
    va_end(copy);
    if (length < 0) return -1;
    wanted = static_cast<size_t>(length) + 1;
    if (wanted > chain->room()) continue;

    fill_chain(*buf, *chain, nullptr, length);
    advance_last_with_data(*buf);
    count_added(*buf, length);
    trace(Step::buffer_grew, *buf, buf->total_len,
          ByteFlow::committed);
    evbuffer_invoke_callbacks_(*buf);
    return length;
  }
  return -1;
}

// Like evbuffer_add_vprintf, with the arguments of printf.
int evbuffer_add_printf(evbuffer* buf, const char* format, ...) {
  const TraceFrame frame;
  va_list arguments;
  va_start(arguments, format);
  const int length = evbuffer_add_vprintf(buf, format, arguments);
  va_end(arguments);
  return length;
}

// Adds the program's memory as a chain, without copying it. Returns
// 0 or -1. `cleanup` is called when that chain is freed.
int evbuffer_add_reference(evbuffer* buf, const void* data,
                           size_t size,
                           evbuffer_ref_cleanup_cb cleanup,
                           void* arg) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (back_refuses(*buf)) return -1;
  reference_chain* chain = mm_new<reference_chain>();
  if (!chain) return -1;
  chain->flags = EVBUFFER_REFERENCE;
  chain->buffer =
      static_cast<unsigned char*>(const_cast<void*>(data));
  chain->buffer_len = size;
  chain->cleanupfn = cleanup;
  chain->extra = arg;
  append_immutable(*buf, *chain);
  return 0;
}

// Adds part of a file as a chain, which closes the descriptor when
// it is freed. Returns 0, or -1 with the descriptor left open.
int evbuffer_add_file(evbuffer* buf, int fd, ev_off_t offset,
                      ev_off_t length) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  struct stat file{};
  if (back_refuses(*buf) || offset < 0 || fstat(fd, &file) == -1)
    return -1;
  const ev_off_t rest = file.st_size - offset;
  if (length < 0) length = rest;
  if (length < 0 || (S_ISREG(file.st_mode) && length > rest))
    return -1;
  file_chain* chain = load_file(fd, offset, length);
  if (!chain) return -1;
  append_immutable(*buf, *chain);
  return 0;
}
