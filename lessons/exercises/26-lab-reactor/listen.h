/* The usual set-up of a server's socket. */
#include <arpa/inet.h>
#include <err.h>

/* Port 0 lets the kernel choose a free one. */
static int listen_on_loopback(int flags) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, SOCK_STREAM | flags, 0);
  if (bind(fd, (struct sockaddr *)&at, sizeof at) < 0 ||
      listen(fd, 16) < 0)
    err(1, "cannot listen");
  return fd;
}
