/* Says which of these it can do. The test defines SECRET, a file of its own, and the connection is
 * to this program's own listener. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int main(void) {
  struct sockaddr_in at = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof at;
  int listener = socket(AF_INET, SOCK_STREAM, 0);
  int listens = bind(listener, (struct sockaddr*)&at, size) == 0 && listen(listener, 1) == 0;
  getsockname(listener, (struct sockaddr*)&at, &size);
  printf("listen %d connect %d read %d write %d chmod %d environment %d\n", listens,
         connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr*)&at, size) == 0,
         open(SECRET, O_RDONLY) >= 0, open(SECRET, O_WRONLY) >= 0, chmod(SECRET, 0600) == 0,
         getenv("TEST_TOKEN") != NULL);
}
