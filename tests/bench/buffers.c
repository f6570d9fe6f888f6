/* Workloads on the buffers of libevent 2.1. */
#include <sys/socket.h>
#include <unistd.h>

#include "workload.h"

enum { BATCH = 100, PIECE = 32, MESSAGE = 64, CONNECTIONS = 1000 };

static const char bytes[4096];
static struct evbuffer *one, *other;

static void make_buffers(void) {
  one = evbuffer_new();
  other = evbuffer_new();
}

/* An operation adds one piece and drains one. */
static void add_and_drain(void) {
  for (; done < wanted; done += BATCH) {
    for (int i = 0; i < BATCH; i++) evbuffer_add(one, bytes, PIECE);
    for (int i = 0; i < BATCH; i++) evbuffer_drain(one, PIECE);
  }
}

/* An operation reads one line. The lines arrive a hundred at a time. */
static void read_lines(enum evbuffer_eol_style style) {
  static const char line[] = "Accept-Language: en-GB, en;q=0.9, zh\r\n";
  static char text[BATCH][sizeof line - 1];
  for (int i = 0; i < BATCH; i++) memcpy(text[i], line, sizeof text[i]);
  while (done < wanted) {
    evbuffer_add(one, text, sizeof text);
    for (char* taken; (taken = evbuffer_readln(one, NULL, style)); done++) free(taken);
  }
}

static void read_crlf_lines(void) {
  read_lines(EVBUFFER_EOL_CRLF);
}

static void read_any_lines(void) {
  read_lines(EVBUFFER_EOL_ANY);
}

/* An operation is one move: in turn, some of a buffer and then all the rest. */
static void move_to_and_fro(void) {
  for (; done < wanted; done += BATCH) {
    evbuffer_drain(one, evbuffer_get_length(one));
    for (int i = 0; i < 4; i++) evbuffer_add(one, bytes, sizeof bytes);
    for (int i = 0; i < BATCH / 4; i++) {
      evbuffer_remove_buffer(one, other, 10000);
      evbuffer_add_buffer(other, one);
      evbuffer_remove_buffer(other, one, 100);
      evbuffer_add_buffer(one, other);
    }
  }
}

static struct bufferevent* clients[CONNECTIONS];

static void echo(struct bufferevent* bev, void* arg) {
  bufferevent_write_buffer(bev, bufferevent_get_input(bev));
}

static void ask_again(struct bufferevent* bev, void* arg) {
  char reply[MESSAGE];
  if (bufferevent_read(bev, reply, sizeof reply) != sizeof reply) _exit(1);
  bufferevent_write(bev, reply, sizeof reply);
  if (++done == wanted) event_loopbreak();
}

static struct bufferevent* reader_of(int fd, bufferevent_data_cb on_read) {
  struct bufferevent* bev = bufferevent_new(fd, on_read, NULL, NULL, NULL);
  bufferevent_enable(bev, EV_READ);
  return bev;
}

static void connect_all(void) {
  for (int i = 0, ends[2]; i < CONNECTIONS; i++) {
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) != 0)
      perror("socketpair"), _exit(1);
    reader_of(ends[0], echo);
    clients[i] = reader_of(ends[1], ask_again);
  }
}

/* An operation is one message there and back. Every connection has one on its way. */
static void exchange_messages(void) {
  for (int i = 0; i < CONNECTIONS; i++) bufferevent_write(clients[i], bytes, MESSAGE);
  event_dispatch();
}

static const struct workload workloads[] = {
    {"pieces", make_buffers, add_and_drain},     {"crlf-lines", make_buffers, read_crlf_lines},
    {"any-lines", make_buffers, read_any_lines}, {"moves", make_buffers, move_to_and_fro},
    {"echo", connect_all, exchange_messages},
};

int main(int argc, char** argv) {
  return time_workload(argc, argv, workloads, sizeof workloads / sizeof *workloads);
}
