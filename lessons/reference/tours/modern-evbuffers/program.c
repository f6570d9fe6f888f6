/* Every call on an evbuffer. */
#include <event2/buffer.h>
#include <event2/buffer_compat.h>
#include <event2/event.h>
#include <event2/thread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Prints a call and what it gives. */
#define SHOW(call) printf("%s gives %ld\n", #call, (long)(call))

static char block[3000];

static void on_change(struct evbuffer *buf,
                      const struct evbuffer_cb_info *info,
                      void *arg) {
  printf("on_change: %zu added\n", info->n_added);
}

static void add(struct evbuffer *buf) {
  struct evbuffer_iovec vec = {"four\n", 5};
  evbuffer_add(buf, "two\r\n", 5);
  evbuffer_prepend(buf, "one\n", 4);
  evbuffer_add_printf(buf, "%d\n", 3);
  evbuffer_add_iovec(buf, &vec, 1);
  evbuffer_reserve_space(buf, 2000, &vec, 1);
  memset(vec.iov_base, 'x', vec.iov_len = 600);
  evbuffer_commit_space(buf, &vec, 1);
  evbuffer_add_reference(buf, block, 500, NULL, NULL);
  FILE *file = tmpfile();
  fputs("from a file", file);
  fflush(file);
  evbuffer_add_file(buf, dup(fileno(file)), 0, -1);
  fclose(file);
}

static void look(struct evbuffer *buf) {
  char text[8];
  struct evbuffer_ptr at;
  SHOW(evbuffer_get_length(buf));
  SHOW(evbuffer_get_contiguous_space(buf));
  SHOW(evbuffer_ptr_set(buf, &at, 4, EVBUFFER_PTR_SET));
  evbuffer_copyout(buf, text, 3);
  evbuffer_copyout_from(buf, &at, text, 3);
  SHOW(evbuffer_peek(buf, -1, NULL, NULL, 0));
  SHOW(evbuffer_search(buf, "two", 3, NULL).pos);
  SHOW(evbuffer_search_range(buf, "two", 3, NULL, &at).pos);
  SHOW(evbuffer_search_eol(buf, &at, 0, EVBUFFER_EOL_LF).pos);
  SHOW(!evbuffer_find(buf, (unsigned char *)"five", 4));
}

static void move(struct evbuffer *from, struct evbuffer *to) {
  char text[2];
  free(evbuffer_readline(from));
  free(evbuffer_readln(from, NULL, EVBUFFER_EOL_CRLF));
  evbuffer_remove(from, text, sizeof text);
  evbuffer_remove_buffer(from, to, 700);
  evbuffer_add_buffer(to, from);
  evbuffer_prepend_buffer(from, to);
  evbuffer_pullup(from, -1);
  evbuffer_drain(from, 1000);
  evbuffer_expand(from, 3500);
  evbuffer_expand(from, 5000);
}

static void send_through_pipe(struct evbuffer *from,
                              struct evbuffer *to) {
  int ends[2];
  if (pipe(ends) < 0) exit(1);
  evbuffer_write_atmost(from, ends[1], 10);
  evbuffer_write(from, ends[1]);
  evbuffer_read(to, ends[0], -1);
  close(ends[0]);
  close(ends[1]);
}

static void watch(struct evbuffer *buf) {
  struct event_base *base = event_base_new();
  struct evbuffer_cb_entry *entry =
      evbuffer_add_cb(buf, on_change, NULL);
  evbuffer_add(buf, "a", 1);
  SHOW(evbuffer_cb_clear_flags(buf, entry, EVBUFFER_CB_ENABLED));
  SHOW(evbuffer_cb_set_flags(buf, entry, EVBUFFER_CB_ENABLED));
  SHOW(evbuffer_defer_callbacks(buf, base));
  evbuffer_add(buf, "b", 1);
  evbuffer_add(buf, "c", 1);
  event_base_dispatch(base);
  evbuffer_remove_cb_entry(buf, entry);
  evbuffer_add_cb(buf, on_change, NULL);
  evbuffer_remove_cb(buf, on_change, NULL);
  SHOW(evbuffer_setcb(buf, NULL, NULL));
  evbuffer_free(buf);
  event_base_free(base);
}

static void guard(struct evbuffer *buf) {
  evbuffer_freeze(buf, 0);
  evbuffer_add(buf, "refused", 7);
  evbuffer_unfreeze(buf, 0);
  SHOW(evbuffer_set_flags(buf, EVBUFFER_FLAG_DRAINS_TO_FD));
  SHOW(evbuffer_clear_flags(buf, EVBUFFER_FLAG_DRAINS_TO_FD));
  evthread_use_pthreads();
  SHOW(evbuffer_enable_locking(buf, NULL));
  evbuffer_lock(buf);
  puts("evbuffer_lock holds the lock until evbuffer_unlock");
  evbuffer_unlock(buf);
}

int main(void) {
  struct evbuffer *first = evbuffer_new();
  struct evbuffer *second = evbuffer_new();
  add(first);
  look(first);
  move(first, second);
  send_through_pipe(first, second);
  watch(second);
  guard(first);
  evbuffer_free(first);
  return 0;
}
