/* Prints what each function of event2/util.h makes of many inputs, for comparison with libevent's.
 * It looks up only numbers and localhost. */
#include <event2/util.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const char* const hosts[] = {
    "", "127.0.0.1", "127.0.0.2", "127.1", "127.0.0.256", "0127.0.0.1", " 127.0.0.1", "localhost",
    "::", "::1", "0:0::1", "::ffff:127.0.0.1", ":::", "::1%lo", "::1%7", "::1%", "::1%no-such",
    "127.0.0.1%lo", "127.0.0.1.", "127.0.0.1 ", "::127.0.0.1", "::0:1", "::1:0:0:1", "fe80::",
    "FE80:0:0:1::1", "fe80:0:1:2:3:4:5:6", "1::2::3", "::12345", "::g"};
static const char* const shapes[] = {
    "%s", "%s:80", "%s:65535", "%s:65536", "%s:0", "%s:-1", "%s:", "%s:80x", "%s: 81", "%s:http",
    "[%s]", "[%s]:80", "[%s]:0", "[%s]80", "[%s", "%s]:80", "[%200s]", "%200s:80"};

static void print_bytes(const void* bytes, size_t count) {
  for (size_t i = 0; i < count; ++i) printf("%02x", ((const unsigned char*)bytes)[i]);
  puts("");
}

static void parse_addresses(void) {
  static struct sockaddr_storage parsed[COUNT(hosts) * COUNT(shapes)];
  size_t count = 0;
  for (size_t i = 0; i < COUNT(hosts) * COUNT(shapes); ++i) {
    char text[256];
    snprintf(text, sizeof text, shapes[i % COUNT(shapes)], hosts[i / COUNT(shapes)]);
    for (int room = 8; room <= 32; room += 8) {
      int size = room;
      memset(&parsed[count], 0xee, sizeof *parsed);
      const int result = evutil_parse_sockaddr_port(text, (struct sockaddr*)&parsed[count], &size);
      printf("parse '%s' in %d: %d %d ", text, room, result, size);
      print_bytes(&parsed[count], 36);
      count += result == 0 && room == 32;
    }
  }
  /* The order of unequal addresses is not promised, only that there is one. */
  for (size_t i = 0; i < count * count * 2; ++i) {
    const struct sockaddr* a = (struct sockaddr*)&parsed[i / 2 / count];
    const struct sockaddr* b = (struct sockaddr*)&parsed[i / 2 % count];
    const int there = evutil_sockaddr_cmp(a, b, i % 2), back = evutil_sockaddr_cmp(b, a, i % 2);
    printf("compare %zu: %d %d\n", i, there == 0, (there < 0) == (back > 0));
  }
}

static void convert_addresses(void) {
  for (size_t i = 0; i < COUNT(hosts) * 2; ++i) {
    const int family = i % 2 ? AF_INET : AF_INET6;
    char address[16] = {0}, text[64];
    unsigned scope = 99;
    printf("pton '%s': %d", hosts[i / 2], evutil_inet_pton(family, hosts[i / 2], address));
    printf(" %d", evutil_inet_pton_scope(family, hosts[i / 2], address, &scope));
    printf(" %u %s\n", scope, evutil_inet_ntop(family, address, text, sizeof text));
  }
}

static void look_up(const char* host, const char* service, const struct evutil_addrinfo* hints) {
  struct evutil_addrinfo* found = NULL;
  const int error = evutil_getaddrinfo(host, service, hints, &found);
  printf("look up %s %s: %d %s\n", host ? host : "-", service ? service : "-", error,
         evutil_gai_strerror(error));
  for (const struct evutil_addrinfo* one = found; one; one = one->ai_next) {
    printf("%d %d %d %d %s ", one->ai_flags, one->ai_family, one->ai_socktype, one->ai_protocol,
           one->ai_canonname ? one->ai_canonname : "-");
    print_bytes(one->ai_addr, one->ai_addrlen);
  }
  if (found) evutil_freeaddrinfo(found);
}

static void look_up_all(void) {
  const char* const names[] = {NULL, "127.0.0.1", "::1", "localhost"};
  const char* const services[] = {NULL, "80", "http", "no-such"};
  const int families[] = {AF_UNSPEC, AF_INET, AF_INET6, AF_UNIX};
  const int kinds[][2] = {{0, 0}, {SOCK_STREAM, 0}, {0, IPPROTO_UDP}, {SOCK_DGRAM, IPPROTO_TCP}};
  const int flags[] = {0, EVUTIL_AI_PASSIVE, EVUTIL_AI_CANONNAME, EVUTIL_AI_NUMERICSERV,
                       EVUTIL_AI_V4MAPPED | EVUTIL_AI_ALL};
  for (size_t i = 0; i < 256 * COUNT(flags); ++i) {
    struct evutil_addrinfo hints = {.ai_family = families[i / 16 % 4],
                                    .ai_socktype = kinds[i / 64 % 4][0],
                                    .ai_protocol = kinds[i / 64 % 4][1],
                                    .ai_flags = flags[i / 256]};
    /* Every hosts file has localhost for IPv4. Any other question might go to a server. */
    if (i % 4 == 3 && hints.ai_family != AF_INET) hints.ai_flags |= EVUTIL_AI_NUMERICHOST;
    look_up(names[i % 4], services[i / 4 % 4], &hints);
    if (i < 16 && i % 4 != 3) look_up(names[i % 4], services[i / 4], NULL);
  }
  for (int error = -12; error < 2; ++error) puts(evutil_gai_strerror(error));
  puts(evutil_gai_strerror(EVUTIL_EAI_CANCEL));
}

static void handle_text(void) {
  const char* const words[] = {"", "a", "A", "ab", "AC", "Z", "_", "[", "@", "`", "\xc9", "\xe9"};
  for (size_t i = 0; i < COUNT(words) * COUNT(words); ++i) {
    const char *a = words[i / COUNT(words)], *b = words[i % COUNT(words)];
    printf("case %zu: %d", i, evutil_ascii_strcasecmp(a, b));
    for (size_t most = 0; most < 4; ++most) printf(" %d", evutil_ascii_strncasecmp(a, b, most));
    puts("");
  }
  char text[40] = "";
  for (time_t moment = 0; moment < 2000000000; moment += 17777777) {
    const int length = evutil_date_rfc1123(text, moment % sizeof text, gmtime(&moment));
    printf("date %d %s\n", length, text);
  }
  printf("today %d\n", evutil_date_rfc1123(text, sizeof text, NULL));
}

static void read_clocks(void) {
  for (int flags = 0; flags < 4; ++flags) {
    struct evutil_monotonic_timer* timer = evutil_monotonic_timer_new();
    struct timeval first, later, gap;
    printf("timer %d", evutil_configure_monotonic_time(timer, flags));
    printf(" %d", evutil_gettime_monotonic(timer, &first));
    nanosleep(&(struct timespec){0, 30000000}, NULL);
    evutil_gettime_monotonic(timer, &later);
    evutil_timersub(&later, &first, &gap);
    printf(" %d\n", evutil_timercmp(&gap, &((struct timeval){0, 10000}), >));
    evutil_monotonic_timer_free(timer);
  }
}

static void draw_random_bytes(void) {
  static unsigned char bytes[100001];
  int seen[256] = {0}, kinds = 0;
  printf("random %d", evutil_secure_rng_init());
  evutil_secure_rng_add_bytes("seed", 4);
  evutil_secure_rng_get_bytes(bytes, sizeof bytes - 1);
  for (size_t i = sizeof bytes / 2; i < sizeof bytes; ++i) kinds += !seen[bytes[i]]++;
  printf(" %d %d\n", kinds, bytes[sizeof bytes - 1]);
}

int main(void) {
  parse_addresses();
  convert_addresses();
  look_up_all();
  handle_text();
  read_clocks();
  draw_random_bytes();
}
