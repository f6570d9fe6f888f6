/* An evbuffer is a queue of bytes: add at the back, remove from the
 * front. The bytes are kept in a list of blocks, called chains, so
 * moving them to another evbuffer copies almost nothing.
 *
 * A function that returns an int gives 0 or, on failure, -1, unless
 * its comment says otherwise. */
#ifndef LOOPSCOPE_EVENT2_BUFFER_H
#define LOOPSCOPE_EVENT2_BUFFER_H

#include <event2/util.h>
#include <sys/uio.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct evbuffer;
struct evbuffer_cb_entry;
struct event_base;

/* One run of bytes: iov_base and iov_len. */
#define evbuffer_iovec iovec
#define EVBUFFER_IOVEC_IS_NATIVE_

/* Null on failure. */
struct evbuffer* evbuffer_new(void);
void evbuffer_free(struct evbuffer* buf);

size_t evbuffer_get_length(const struct evbuffer* buf);
/* How many of those bytes are in the first chain. */
size_t evbuffer_get_contiguous_space(const struct evbuffer* buf);

/* ---- Adding ---- */

int evbuffer_add(struct evbuffer* buf, const void* data,
                 size_t size);
int evbuffer_prepend(struct evbuffer* buf, const void* data,
                     size_t size);
/* These three return how many bytes they added. */
int evbuffer_add_printf(struct evbuffer* buf, const char* format,
                        ...) __attribute__((format(printf, 2, 3)));
int evbuffer_add_vprintf(struct evbuffer* buf, const char* format,
                         va_list arguments)
    __attribute__((format(printf, 2, 0)));
size_t evbuffer_add_iovec(struct evbuffer* buf,
                          struct evbuffer_iovec* vec, int n_vec);

/* Adds the caller's memory without copying it. `cleanup`, unless it
 * is null, is called when no buffer needs that memory any more. */
typedef void (*evbuffer_ref_cleanup_cb)(const void* data,
                                        size_t size, void* arg);
int evbuffer_add_reference(struct evbuffer* buf, const void* data,
                           size_t size,
                           evbuffer_ref_cleanup_cb cleanup,
                           void* arg);
/* Adds part of a file; a length of -1 means up to its end. After a
 * success the buffer owns the descriptor, and will close it. */
int evbuffer_add_file(struct evbuffer* buf, int fd, ev_off_t offset,
                      ev_off_t length);

/* Makes room for `size` more bytes in one chain. */
int evbuffer_expand(struct evbuffer* buf, size_t size);
/* To write straight into the buffer: reserve room, fill it, set
 * each iov_len to what was used, and commit. Reserving returns how
 * many vectors it filled in. */
int evbuffer_reserve_space(struct evbuffer* buf, ev_ssize_t size,
                           struct evbuffer_iovec* vec, int n_vec);
int evbuffer_commit_space(struct evbuffer* buf,
                          struct evbuffer_iovec* vec, int n_vec);

/* ---- Removing and moving ---- */

/* Discards up to `size` bytes from the front. */
int evbuffer_drain(struct evbuffer* buf, size_t size);
/* Copies up to `size` bytes out, drains them, and returns the
 * count. */
int evbuffer_remove(struct evbuffer* buf, void* data, size_t size);

/* Moves all of `src` to the back, or to the front, of `dst`. */
int evbuffer_add_buffer(struct evbuffer* dst, struct evbuffer* src);
int evbuffer_prepend_buffer(struct evbuffer* dst,
                            struct evbuffer* src);
/* Moves up to `size` bytes, and returns the count. The source comes
 * first here. */
int evbuffer_remove_buffer(struct evbuffer* src,
                           struct evbuffer* dst, size_t size);

/* One system call each. They return its result. A negative limit
 * means none. */
int evbuffer_read(struct evbuffer* buf, evutil_socket_t fd,
                  int limit);
int evbuffer_write(struct evbuffer* buf, evutil_socket_t fd);
int evbuffer_write_atmost(struct evbuffer* buf, evutil_socket_t fd,
                          ev_ssize_t limit);

/* ---- Looking without removing ---- */

/* A position in a buffer. Any change to the buffer invalidates it.
 */
struct evbuffer_ptr {
  ev_ssize_t pos; /* bytes from the front, or -1 for "not found" */
  struct {
    void* chain;
    size_t pos_in_chain;
  } internal_;
};
enum evbuffer_ptr_how { EVBUFFER_PTR_SET, EVBUFFER_PTR_ADD };
int evbuffer_ptr_set(struct evbuffer* buf, struct evbuffer_ptr* ptr,
                     size_t position, enum evbuffer_ptr_how how);

/* Copies up to `size` bytes out, and returns the count. Wherever
 * there is a `start`, null means the front. */
ev_ssize_t evbuffer_copyout(struct evbuffer* buf, void* data,
                            size_t size);
ev_ssize_t evbuffer_copyout_from(struct evbuffer* buf,
                                 const struct evbuffer_ptr* start,
                                 void* data, size_t size);
/* Points `vec` at the chains that hold `size` bytes, and returns
 * how many those are, which may be more than `n_vec`. */
int evbuffer_peek(struct evbuffer* buf, ev_ssize_t size,
                  struct evbuffer_ptr* start,
                  struct evbuffer_iovec* vec, int n_vec);
/* Makes the first `size` bytes contiguous (-1: all), and returns
 * their address. Null if there are not so many. */
unsigned char* evbuffer_pullup(struct evbuffer* buf,
                               ev_ssize_t size);

/* The first match. It must not go past `end`, if that is given. */
struct evbuffer_ptr evbuffer_search(
    struct evbuffer* buf, const char* what, size_t size,
    const struct evbuffer_ptr* start);
struct evbuffer_ptr evbuffer_search_range(
    struct evbuffer* buf, const char* what, size_t size,
    const struct evbuffer_ptr* start,
    const struct evbuffer_ptr* end);

/* ---- Lines ---- */

enum evbuffer_eol_style {
  EVBUFFER_EOL_ANY,         /* any run of CR and LF */
  EVBUFFER_EOL_CRLF,        /* LF, with or without CR before it */
  EVBUFFER_EOL_CRLF_STRICT, /* exactly CR LF */
  EVBUFFER_EOL_LF,
  EVBUFFER_EOL_NUL
};
/* Removes one whole line, and returns it without its end, in memory
 * that the caller must free. Null if no line is complete yet. */
char* evbuffer_readln(struct evbuffer* buf, size_t* length,
                      enum evbuffer_eol_style style);
/* Finds the end of a line, and stores how long that end is. */
struct evbuffer_ptr evbuffer_search_eol(
    struct evbuffer* buf, struct evbuffer_ptr* start,
    size_t* eol_length, enum evbuffer_eol_style style);

/* ---- Callbacks for a change of length ---- */

struct evbuffer_cb_info {
  size_t orig_size; /* the length when callbacks last ran */
  size_t n_added;
  size_t n_deleted;
};
typedef void (*evbuffer_cb_func)(
    struct evbuffer* buf, const struct evbuffer_cb_info* info,
    void* arg);

/* Null on failure. The newest callback is called first. */
struct evbuffer_cb_entry* evbuffer_add_cb(struct evbuffer* buf,
                                          evbuffer_cb_func cb,
                                          void* arg);
int evbuffer_remove_cb(struct evbuffer* buf, evbuffer_cb_func cb,
                       void* arg);
int evbuffer_remove_cb_entry(struct evbuffer* buf,
                             struct evbuffer_cb_entry* entry);

#define EVBUFFER_CB_ENABLED 1
int evbuffer_cb_set_flags(struct evbuffer* buf,
                          struct evbuffer_cb_entry* entry,
                          ev_uint32_t flags);
int evbuffer_cb_clear_flags(struct evbuffer* buf,
                            struct evbuffer_cb_entry* entry,
                            ev_uint32_t flags);
/* From now on the loop calls the callbacks, once for many changes.
 */
int evbuffer_defer_callbacks(struct evbuffer* buf,
                             struct event_base* base);

/* ---- Freezing, locks and flags ---- */

/* A frozen end refuses every change. */
int evbuffer_freeze(struct evbuffer* buf, int at_front);
int evbuffer_unfreeze(struct evbuffer* buf, int at_front);

/* Every call then holds `lock`, or a new lock if that is null. */
int evbuffer_enable_locking(struct evbuffer* buf, void* lock);
/* These hold it over several calls. */
void evbuffer_lock(struct evbuffer* buf);
void evbuffer_unlock(struct evbuffer* buf);

#define EVBUFFER_FLAG_DRAINS_TO_FD 1 /* stored, and not used */
int evbuffer_set_flags(struct evbuffer* buf, ev_uint64_t flags);
int evbuffer_clear_flags(struct evbuffer* buf, ev_uint64_t flags);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
