#include "evbuffer_calls.h"

#include <event2/buffer_compat.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "world.h"

enum { most_vectors = 5, most_chains = 12 };

struct evbuffer* own_buffers[own_buffer_count];
static char scratch[most_bytes];
static int channel[2];
static int references_made;
static int callbacks_may_change; /* not in remove_buffer (B6), nor within each other */

size_t some_size(void) {
  static const int edges[] = {122, 488, 976, 976, 1024, 2000, 2048, 4048, 4096, 8144, 16384};
  switch (below(10)) {
    case 0: return (size_t)below(3);
    case 1:
    case 2: return (size_t)ANY_OF(edges);
    case 3: return (size_t)(ANY_OF(edges) - 1);
    case 4: return (size_t)below(one_in(4) ? most_bytes : 5000);
    case 5:
    case 6: return (size_t)below(1200);
    default: return (size_t)below(90);
  }
}

/* Often exactly to the end of the first chain, or of the data. */
static size_t some_part_of(struct evbuffer* buf) {
  const size_t length = evbuffer_get_length(buf);
  size_t size = some_size();
  if (one_in(3)) size = (size_t)below((int)length + 1);
  if (one_in(6)) size = evbuffer_get_contiguous_space(buf) + (size_t)below(2);
  if (one_in(10)) size = length;
  return size < most_bytes ? size : most_bytes;
}

void observe_buffer(struct evbuffer* buf) {
  struct iovec vec[most_chains];
  const int chains = evbuffer_peek(buf, -1, NULL, vec, most_chains);
  observe("  holds %zu", evbuffer_get_length(buf));
  for (int i = 0; i < chains; ++i) {
    const long size = (long)vec[i].iov_len;
    observe("    chain of %ld: %x", size, checksum(vec[i].iov_base, size < 16 ? size : 16));
  }
}

static void on_change(struct evbuffer* buf, const struct evbuffer_cb_info* info, void* name) {
  observe("  buffer %d changed: %zu +%zu -%zu", (int)(intptr_t)name, info->orig_size, info->n_added,
          info->n_deleted);
  if ((intptr_t)name >= own_buffer_count || !callbacks_may_change) return;
  callbacks_may_change = 0;
  if (one_in(8)) evbuffer_drain(buf, some_size());
  if (one_in(8)) evbuffer_add(buf, "more", 4);
  if (one_in(12)) evbuffer_remove_cb(buf, on_change, name);
  callbacks_may_change = 1;
}

void observe_changes(struct evbuffer* buf, int name) {
  evbuffer_add_cb(buf, on_change, (void*)(intptr_t)name);
}

static void on_release(const void* data, size_t size, void* name) {
  (void)data;
  observe("  reference %d of %zu released", (int)(intptr_t)name, size);
}

void make_own_buffers(struct event_base* base) {
  references_made = 0;
  callbacks_may_change = 1;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, channel) != 0) abort();
  for (int i = 0; i < own_buffer_count; ++i) {
    own_buffers[i] = evbuffer_new();
    if (one_in(3)) evbuffer_enable_locking(own_buffers[i], NULL);
    if (one_in(3)) evbuffer_defer_callbacks(own_buffers[i], base);
    if (one_in(2)) observe_changes(own_buffers[i], i);
  }
}

void free_own_buffers(void) {
  callbacks_may_change = 0;
  for (int i = 0; i < own_buffer_count; ++i) evbuffer_free(own_buffers[i]);
  close(channel[0]);
  close(channel[1]);
}

static void reserve_and_commit(struct evbuffer* buf) {
  struct iovec vec[most_vectors];
  const size_t size = 1 + some_size(); /* not 0 (B1) */
  const int wanted = below(most_vectors + 1);
  const int got = evbuffer_reserve_space(buf, (ev_ssize_t)size, vec, wanted);
  observe("reserve %zu in %d -> %d", size, wanted, got);
  for (int i = 0; i < got; ++i) {
    observe("  room %zu", vec[i].iov_len);
    if (vec[i].iov_len > most_bytes) vec[i].iov_len = most_bytes;
    if (one_in(2)) vec[i].iov_len = (size_t)below((int)vec[i].iov_len + 1);
    memcpy(vec[i].iov_base, some_bytes(), vec[i].iov_len);
  }
  if (got < 1 || one_in(4)) return;
  if (one_in(10)) vec[0].iov_base = scratch;
  const int committed = one_in(4) ? below(got + 1) : got;
  observe("commit %d -> %d", committed, evbuffer_commit_space(buf, vec, committed));
}

static void add_somehow(struct evbuffer* buf) {
  const size_t size = some_size();
  const char* bytes = some_bytes();
  struct iovec vec[] = {{(void*)bytes, size}, {(void*)bytes, some_size()}};
  switch (below(12)) {
    case 0:
    case 1: observe("prepend %zu -> %d", size, evbuffer_prepend(buf, bytes, size)); break;
    case 2: observe("printf -> %d", evbuffer_add_printf(buf, "%*s", (int)size, "")); break;
    case 3: observe("iovec -> %zu", evbuffer_add_iovec(buf, vec, below(3))); break;
    case 4: observe("expand %zu -> %d", size, evbuffer_expand(buf, size)); break;
    case 5:
    case 6: reserve_and_commit(buf); break;
    case 7:
      observe(
          "reference %zu -> %d", size,
          evbuffer_add_reference(buf, bytes, size, on_release, (void*)(intptr_t)++references_made));
      break;
    default: observe("add %zu -> %d", size, evbuffer_add(buf, bytes, size));
  }
}

static void read_line(struct evbuffer* buf) {
  size_t length = 99;
  const int style = below(5);
  char* line = evbuffer_readln(buf, &length, style);
  observe("readln %d -> %d of %zu: %x", style, !!line, length,
          line ? checksum(line, (long)length + 1) : 0);
  free(line);
}

static void take_somehow(struct evbuffer* buf) {
  const size_t size = some_part_of(buf);
  const int how = below(7);
  if (how < 2) {
    observe("drain %zu -> %d", size, evbuffer_drain(buf, size));
  } else if (how < 4) {
    const int count = evbuffer_remove(buf, scratch, size);
    observe("remove %zu -> %d: %x", size, count, checksum(scratch, count));
  } else if (how < 5) {
    const unsigned char* data = evbuffer_pullup(buf, one_in(8) ? -1 : (ev_ssize_t)size);
    observe("pullup %zu -> %x", size,
            data && size <= evbuffer_get_length(buf) ? checksum(data, (long)size) : 1);
  } else {
    read_line(buf);
  }
}

static void look_somehow(struct evbuffer* buf) {
  struct evbuffer_ptr at, end;
  struct iovec vec[most_vectors];
  const size_t position = some_part_of(buf);
  int result = evbuffer_ptr_set(buf, &at, position, EVBUFFER_PTR_SET);
  if (one_in(3)) result = evbuffer_ptr_set(buf, &at, (size_t)below(50), EVBUFFER_PTR_ADD);
  observe("position %zu -> %d at %zd", position, result, at.pos);
  struct evbuffer_ptr* start = result == 0 && !one_in(4) ? &at : NULL;
  const int has_end = evbuffer_ptr_set(buf, &end, some_part_of(buf), EVBUFFER_PTR_SET) == 0;

  const char* wanted = some_bytes();
  size_t size = (size_t)below(7);
  ev_ssize_t found = evbuffer_search_range(buf, wanted, size, start, has_end ? &end : NULL).pos;
  observe("search %zu -> %zd", size, found);
  const int style = below(5);
  found = evbuffer_search_eol(buf, start, &size, style).pos;
  observe("search_eol %d -> %zd of %zu", style, found, size);
  found = evbuffer_copyout_from(buf, start, scratch, some_size());
  observe("copyout -> %zd: %x", found, checksum(scratch, found));

  const ev_ssize_t extent = one_in(3) ? -1 : (ev_ssize_t)some_size();
  const int given = below(most_vectors);
  const int needed = evbuffer_peek(buf, extent, start, vec, given);
  observe("peek %zd with %d -> %d", extent, given, needed);
  for (int i = 0; i < needed && i < given; ++i) observe("  piece of %zu", vec[i].iov_len);
}

void call_on_buffer(struct evbuffer* buf) {
  const int choice = below(10);
  if (choice < 5) {
    add_somehow(buf);
  } else if (choice < 9) {
    take_somehow(buf);
  } else {
    look_somehow(buf);
  }
  observe_buffer(buf);
}

/* A range inside the file, to a buffer that takes it (B3). */
static void add_file(struct evbuffer* buf) {
  const size_t size = 1 + some_size() % 9000;
  const int offset = below((int)size);
  const int fd = memfd_create("random", 0);
  if (write(fd, some_bytes(), size) != (ssize_t)size) abort();
  evbuffer_unfreeze(buf, 0);
  observe("file -> %d", evbuffer_add_file(buf, fd, offset, 1 + below((int)size - offset)));
}

void call_on_own_buffer(void) {
  const int which = below(own_buffer_count);
  struct evbuffer* buf = own_buffers[which];
  const int limit = one_in(2) ? -1 : 1 + (int)some_size(); /* not 0 (B1) */
  observe("buffer %d", which);
  switch (below(30)) {
    case 0: evbuffer_freeze(buf, below(2)); break;
    case 1:
    case 2:
    case 3: evbuffer_unfreeze(buf, 0), evbuffer_unfreeze(buf, 1); break;
    case 4: observe("write %d -> %d", limit, evbuffer_write_atmost(buf, channel[0], limit)); break;
    case 5:
    case 6: observe("read %d -> %d", limit, evbuffer_read(buf, channel[1], limit)); break;
    case 7:
      if (one_in(3)) add_file(buf);
      break;
    case 8: observe("find -> %d", !!evbuffer_find(buf, (const void*)some_bytes(), 4)); break;
    default: call_on_buffer(buf); return;
  }
  observe_buffer(buf);
}

void move_between(struct evbuffer* src, struct evbuffer* dst, int may_be_partial) {
  const int how = below(may_be_partial ? 5 : 3);
  if (how < 2) {
    observe("add_buffer -> %d", evbuffer_add_buffer(dst, src));
  } else if (how < 3) {
    observe("prepend_buffer -> %d", evbuffer_prepend_buffer(dst, src));
  } else {
    const size_t size = some_part_of(src);
    callbacks_may_change = 0;
    observe("remove_buffer %zu -> %d", size, evbuffer_remove_buffer(src, dst, size));
    callbacks_may_change = 1;
  }
  observe_buffer(src);
  observe_buffer(dst);
}
