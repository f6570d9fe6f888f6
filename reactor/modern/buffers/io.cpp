// Between a buffer and a descriptor. readv and writev take a list
// of pieces, so the kernel copies straight into the chains or out
// of them, in one system call. In libevent: buffer.c.
#include <sys/ioctl.h>

#include <array>

#include "modern/buffers/evbuffer.h"
#include "trace/chains.h"

namespace loopscope {
namespace {

// One read takes at most this much, so that a fast sender cannot
// keep the loop from its other connections.
constexpr int EVBUFFER_MAX_READ = 4096;
// How many pieces one system call is given, at most.
constexpr int NUM_READ_IOVEC = 4;
constexpr int NUM_WRITE_IOVEC = 128;

// Returns how many bytes to ask for. The kernel says how many are
// waiting, so that a short message needs only a small chain.
size_t bytes_to_read(int fd, int limit) {
  int size = 0;
  if (ioctl(fd, FIONREAD, &size) == -1 || size <= 0 ||
      size > EVBUFFER_MAX_READ)
    size = EVBUFFER_MAX_READ;
  return limit < 0 ? size : std::min(size, limit);
}

// Shortens the vectors so that they cover at most `size` bytes.
void trim(std::span<iovec> vec, size_t size) {
  for (iovec& piece : vec) {
    piece.iov_len = std::min(piece.iov_len, size);
    size -= piece.iov_len;
  }
}

// Counts the `size` bytes that readv has put in the room as data.
void keep_read_bytes(evbuffer& buf, size_t size) {
  const TraceFrame frame;
  size_t remaining = size;
  for (auto* chain = open_link(buf); remaining > 0;
       chain = chain->next) {
    const size_t part = std::min(remaining, chain->room());
    fill_chain(buf, *chain, nullptr, part);
    remaining -= part;
  }
  advance_last_with_data(buf);
  count_added(buf, size);
  trace(Step::buffer_grew, buf, buf.total_len, ByteFlow::read);
}

}  // namespace
}  // namespace loopscope

using namespace loopscope;

// Reads from the descriptor once. Returns the count, 0 at the end
// of the file, or -1.
int evbuffer_read(evbuffer* buf, int fd, int limit) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (back_refuses(*buf)) return -1;
  const size_t size = bytes_to_read(fd, limit);
  if (!evbuffer_expand_fast_(*buf, size, NUM_READ_IOVEC)) return -1;
  std::array<iovec, NUM_READ_IOVEC> vec;
  const int pieces = list_room(*buf, size, vec);
  trim(std::span(vec).first(pieces), size);

  const ssize_t count = readv(fd, vec.data(), pieces);
  trace(Step::buffer_read, *buf, traced_result(count), fd);
  if (count <= 0) return static_cast<int>(count);
  keep_read_bytes(*buf, count);
  evbuffer_invoke_callbacks_(*buf);
  return static_cast<int>(count);
}

// Offers up to `limit` bytes to the descriptor once, and drains as
// many as the kernel took. Returns that count. Returns -1 on
// failure, and also if there is nothing to write.
int evbuffer_write_atmost(evbuffer* buf, int fd, ev_ssize_t limit) {
  const TraceFrame frame;
  const Locked locked(buf->lock);
  if (front_refuses(*buf)) return -1;
  size_t remaining = buf->total_len;
  if (limit >= 0) remaining = std::min<size_t>(remaining, limit);
  if (remaining == 0) return -1;

  std::array<iovec, NUM_WRITE_IOVEC> vec;
  int pieces = 0;
  for (auto* chain = buf->first;
       remaining > 0 && pieces < NUM_WRITE_IOVEC;
       chain = chain->next) {
    const size_t part = std::min(remaining, chain->off);
    vec[pieces++] = {chain->data(), part};
    remaining -= part;
  }
  const ssize_t count = writev(fd, vec.data(), pieces);
  trace(Step::buffer_written, *buf, traced_result(count), fd);
  if (count > 0) evbuffer_drain(buf, count);
  return static_cast<int>(count);
}

// Like evbuffer_write_atmost, with no limit.
int evbuffer_write(evbuffer* buf, int fd) {
  const TraceFrame frame;
  return evbuffer_write_atmost(buf, fd, -1);
}
