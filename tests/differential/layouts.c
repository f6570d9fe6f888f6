/* Prints the layout of the buffers' public structs and the values of their enumerations, which a
 * program that was built against libevent has compiled into it. */
#include <event.h>
#include <stddef.h>
#include <stdio.h>

#define SIZE(type) printf(#type " %zu %zu\n", sizeof(struct type), _Alignof(struct type))
#define FIELD(type, name) \
  printf("  " #name " %zu %zu\n", offsetof(struct type, name), sizeof(((struct type*)0)->name))
#define VALUE(name) printf(#name " %d\n", name)

static void print_bufferevent(void) {
  SIZE(bufferevent);
  FIELD(bufferevent, ev_base);
  FIELD(bufferevent, be_ops);
  FIELD(bufferevent, ev_read);
  FIELD(bufferevent, ev_write);
  FIELD(bufferevent, input);
  FIELD(bufferevent, output);
  FIELD(bufferevent, wm_read.low);
  FIELD(bufferevent, wm_read.high);
  FIELD(bufferevent, wm_write);
  FIELD(bufferevent, readcb);
  FIELD(bufferevent, writecb);
  FIELD(bufferevent, errorcb);
  FIELD(bufferevent, cbarg);
  FIELD(bufferevent, timeout_read);
  FIELD(bufferevent, timeout_write);
  FIELD(bufferevent, enabled);
}

static void print_small_structs(void) {
  SIZE(evbuffer_ptr);
  FIELD(evbuffer_ptr, pos);
  FIELD(evbuffer_ptr, internal_.chain);
  FIELD(evbuffer_ptr, internal_.pos_in_chain);
  SIZE(evbuffer_cb_info);
  FIELD(evbuffer_cb_info, orig_size);
  FIELD(evbuffer_cb_info, n_added);
  FIELD(evbuffer_cb_info, n_deleted);
  SIZE(evbuffer_iovec);
  FIELD(evbuffer_iovec, iov_base);
  FIELD(evbuffer_iovec, iov_len);
}

static void print_enumerations(void) {
  VALUE(EVBUFFER_EOL_ANY);
  VALUE(EVBUFFER_EOL_CRLF);
  VALUE(EVBUFFER_EOL_CRLF_STRICT);
  VALUE(EVBUFFER_EOL_LF);
  VALUE(EVBUFFER_EOL_NUL);
  VALUE(EVBUFFER_PTR_SET);
  VALUE(EVBUFFER_PTR_ADD);
  VALUE(BEV_OPT_CLOSE_ON_FREE);
  VALUE(BEV_OPT_THREADSAFE);
  VALUE(BEV_OPT_DEFER_CALLBACKS);
  VALUE(BEV_OPT_UNLOCK_CALLBACKS);
  VALUE(BEV_NORMAL);
  VALUE(BEV_FLUSH);
  VALUE(BEV_FINISHED);
  VALUE(BEV_TRIG_DEFER_CALLBACKS);
  VALUE(BEV_TRIG_IGNORE_WATERMARKS);
}

int main(void) {
  print_bufferevent();
  print_small_structs();
  print_enumerations();
}
