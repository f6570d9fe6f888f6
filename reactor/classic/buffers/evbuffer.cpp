// A queue of bytes in one array. Adding copies bytes behind the
// data. Draining moves nothing: it only advances the start, and so
// leaves unused bytes in front. The data is moved back, or the
// array is made larger, only when the room behind the data runs
// out. In libevent: buffer.c.
#include <event.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstring>

#include "support/memory.h"
#include "trace/buffers.h"
#include "trace/classic.h"

using namespace loopscope;

namespace {

constexpr size_t smallest_array = 256;
constexpr size_t EVBUFFER_MAX_READ = 4096;

// Returns how many bytes fit behind the data.
size_t room_of(const evbuffer& buf) {
  return buf.totallen - buf.misalign - buf.off;
}

// Calls the buffer's callback, if it has one.
void tell_callback(evbuffer& buf, size_t old_length) {
  const TraceFrame frame;
  if (!buf.cb) return;
  const TraceCall call(buf, buf.cb, 0, author_of(buf));
  buf.cb(&buf, old_length, buf.off, buf.cbarg);
}

// Moves the data to the start of the array, so that the drained
// bytes become room again.
void evbuffer_align(evbuffer& buf) {
  std::memmove(buf.orig_buffer, buf.buffer, buf.off);
  trace(Step::array_realigned, buf, buf.misalign);
  buf.buffer = buf.orig_buffer;
  buf.misalign = 0;
}

// Doubles the array until it has `needed` bytes. Returns 0 or -1.
// With doubling, many small additions cause only a few copies.
int double_array(evbuffer& buf, size_t needed) {
  size_t size = std::max(buf.totallen, smallest_array);
  while (size < needed) size *= 2;
  void* array = mm_realloc(buf.orig_buffer, size);
  if (!array) return -1;
  buf.orig_buffer = buf.buffer = static_cast<unsigned char*>(array);
  buf.totallen = size;
  trace(Step::array_grown, buf, size);
  return 0;
}

// Gives each buffer the other's array. No byte is copied.
void swap_arrays(evbuffer& dst, evbuffer& src) {
  trace<1>(Step::array_offered, src);
  std::swap(dst.orig_buffer, src.orig_buffer);
  std::swap(dst.buffer, src.buffer);
  std::swap(dst.misalign, src.misalign);
  std::swap(dst.totallen, src.totallen);
  std::swap(dst.off, src.off);
  trace(Step::arrays_swapped, dst);
}

// Returns how many bytes to ask the kernel for. That is as many as
// are waiting, but a flood may only make the array four times as
// large as it is.
size_t bytes_to_read(const evbuffer& buf, int fd, int limit) {
  int waiting = 0;
  size_t size = EVBUFFER_MAX_READ;
  if (ioctl(fd, FIONREAD, &waiting) == 0 && waiting > 0)
    size = waiting;
  if (size > EVBUFFER_MAX_READ && waiting > limit)
    size = std::max(std::min(size, 4 * buf.totallen),
                    EVBUFFER_MAX_READ);
  return limit < 0 ? size : std::min<size_t>(size, limit);
}

}  // namespace

// Returns an empty buffer, or null. It has no array yet.
evbuffer* evbuffer_new() {
  const TraceFrame frame;
  evbuffer* buf = mm_new<evbuffer>();
  if (!buf) return nullptr;
  trace_object(*buf, "evbuffer");
  trace<1>(Step::buffer_made, *buf, true);
  return buf;
}

// Frees the buffer and its array. The callback is not called.
void evbuffer_free(evbuffer* buf) {
  const TraceFrame frame;
  mm_free(buf->orig_buffer);
  trace<1>(Step::object_freed, *buf);
  mm_delete(buf);
}

// Sets the function that is called when the length changes.
void evbuffer_setcb(evbuffer* buf,
                    void (*cb)(evbuffer*, size_t, size_t, void*),
                    void* arg) {
  const TraceFrame frame;
  trace_if(buf->cb, Step::buffer_callback_removed, *buf);
  buf->cb = cb;
  trace_if<-1>(cb, Step::buffer_callback_added, *buf);
  buf->cbarg = arg;
}

// Makes room for `size` bytes behind the data. Returns 0 or -1.
int evbuffer_expand(evbuffer* buf, size_t size) {
  const TraceFrame frame;
  if (room_of(*buf) >= size) return 0;
  if (size > SSIZE_MAX / 2 - buf->off) return -1;
  if (buf->misalign > 0) evbuffer_align(*buf);
  if (room_of(*buf) >= size) return 0;
  return double_array(*buf, buf->off + size);
}

// Copies bytes to the back of the buffer. Returns 0 or -1.
int evbuffer_add(evbuffer* buf, const void* data, size_t size) {
  const TraceFrame frame;
  if (size == 0) return 0;
  if (evbuffer_expand(buf, size) == -1) return -1;
  std::memcpy(buf->buffer + buf->off, data, size);
  buf->off += size;
  trace(Step::buffer_grew, *buf, buf->off, ByteFlow::copied);
  tell_callback(*buf, buf->off - size);
  return 0;
}

// Formats text straight into the room. Returns its length, or -1.
// The length is known only after one try, so there may be two.
int evbuffer_add_vprintf(evbuffer* buf, const char* format,
                         va_list arguments) {
  const TraceFrame frame;
  for (size_t wanted = 64; evbuffer_expand(buf, wanted) == 0;) {
    char* end = reinterpret_cast<char*>(buf->buffer + buf->off);
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(end, room_of(*buf), format, copy);
    va_end(copy);
    if (length < 0) return -1;
    wanted = static_cast<size_t>(length) + 1;
    if (wanted > room_of(*buf)) continue;
    buf->off += length;
    trace(Step::buffer_grew, *buf, buf->off, ByteFlow::committed);
    tell_callback(*buf, buf->off - length);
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

// Moves all the bytes of `src` to the back of `dst`. Returns 0 or
// -1. They must be copied, unless `dst` is empty.
int evbuffer_add_buffer(evbuffer* dst, evbuffer* src) {
  const TraceFrame frame;
  if (dst == src) return 0;
  const size_t size = src->off;
  if (dst->off > 0) {
    if (evbuffer_add(dst, src->buffer, size) == -1) return -1;
    evbuffer_drain(src, size);
    return 0;
  }
  swap_arrays(*dst, *src);
  if (size == 0) return 0;
  tell_callback(*src, size);
  tell_callback(*dst, 0);
  return 0;
}

// Discards up to `size` bytes from the front. An empty buffer
// starts again at the beginning of its array, which costs nothing.
void evbuffer_drain(evbuffer* buf, size_t size) {
  const TraceFrame frame;
  size = std::min(size, buf->off);
  if (size == 0) return;
  buf->off -= size;
  trace(Step::buffer_shrank, *buf, buf->off, ByteFlow::drained);
  buf->misalign = buf->off == 0 ? 0 : buf->misalign + size;
  trace(Step::array_advanced, *buf, buf->misalign);
  buf->buffer = buf->orig_buffer + buf->misalign;
  tell_callback(*buf, buf->off + size);
}

// Copies up to `size` bytes out, drains them, and returns the
// count.
int evbuffer_remove(evbuffer* buf, void* data, size_t size) {
  const TraceFrame frame;
  size = std::min(size, buf->off);
  trace_if(size == 0, Step::buffer_asked, *buf, buf->off, 1);
  if (size == 0) return 0;
  std::memcpy(data, buf->buffer, size);
  trace(Step::buffer_copied_out, *buf, size);
  evbuffer_drain(buf, size);
  return static_cast<int>(size);
}

// Reads from the descriptor once, straight into the room. Returns
// the count, 0 at the end of the file, or -1.
int evbuffer_read(evbuffer* buf, int fd, int limit) {
  const TraceFrame frame;
  const size_t size = bytes_to_read(*buf, fd, limit);
  if (evbuffer_expand(buf, size) == -1) return -1;
  const ssize_t count = read(fd, buf->buffer + buf->off, size);
  trace(Step::buffer_read, *buf, traced_result(count), fd);
  if (count <= 0) return static_cast<int>(count);
  buf->off += count;
  trace(Step::buffer_grew, *buf, buf->off, ByteFlow::read);
  tell_callback(*buf, buf->off - count);
  return static_cast<int>(count);
}

// Offers all the data to the descriptor once, and drains as much as
// the kernel took. Returns that count, or -1.
int evbuffer_write(evbuffer* buf, int fd) {
  const TraceFrame frame;
  const ssize_t count = write(fd, buf->buffer, buf->off);
  trace(Step::buffer_written, *buf, traced_result(count), fd);
  if (count > 0) evbuffer_drain(buf, count);
  return static_cast<int>(count);
}
