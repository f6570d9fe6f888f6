/* Keeps one `get` in flight on each of 16 connections to a memcached on loopback, and prints how many
 * were answered a second. Usage: load PORT REQUESTS */
#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { CLIENTS = 16 };

static void require(int succeeded) {
  if (!succeeded) perror("load"), exit(1);
}

static void say(int fd, const char *text) { require(write(fd, text, strlen(text)) > 0); }

static void hear(int fd, const char *wanted) {
  char reply[64] = "";
  require(recv(fd, reply, strlen(wanted), MSG_WAITALL) > 0 && strcmp(reply, wanted) == 0);
}

static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  const struct sockaddr_in server = {AF_INET, htons(atoi(argv[1])), {htonl(INADDR_LOOPBACK)}};
  struct pollfd clients[CLIENTS];
  for (int i = 0; i < CLIENTS; i++) {
    clients[i] = (struct pollfd){socket(AF_INET, SOCK_STREAM, 0), POLLIN};
    require(connect(clients[i].fd, (const struct sockaddr *)&server, sizeof server) == 0);
    say(clients[i].fd, "set k 0 0 2\r\nhi\r\n");
    hear(clients[i].fd, "STORED\r\n");
  }

  const double began = seconds();
  long answered = 0;
  for (int i = 0; i < CLIENTS; i++) say(clients[i].fd, "get k\r\n");
  while (answered < atol(argv[2])) {
    require(poll(clients, CLIENTS, 10000) > 0);
    for (int i = 0; i < CLIENTS; i++) {
      if (!clients[i].revents) continue;
      hear(clients[i].fd, "VALUE k 0 2\r\nhi\r\nEND\r\n");
      answered++;
      say(clients[i].fd, "get k\r\n");
    }
  }
  printf("%.0f\n", (double)answered / (seconds() - began));
}
