/* The usual set-up of a server's socket. */
#include <arpa/inet.h>
#include <err.h>

/* Port 0 lets the kernel choose a free one. Each connection
   gets a small send buffer, which a slow client soon fills. */
static int listen_on_loopback(int flags) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  int fd = socket(AF_INET, SOCK_STREAM | flags, 0);
  int room = 4096;
  setsockopt(fd, SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
  if (bind(fd, (struct sockaddr *)&at, sizeof at) < 0 ||
      listen(fd, 16) < 0)
    err(1, "cannot listen");
  return fd;
}
