/* Prints what it was started with, and what a child of its is. */
#include <event.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

extern char** environ;

int main(void) {
  char line[256];
  for (int fd = 0; fd < 200; fd++)
    if (fcntl(fd, F_GETFD) >= 0) printf("fd %d, flags %d\n", fd, fcntl(fd, F_GETFD));
  for (char** setting = environ; *setting; setting++) puts(*setting);
  FILE* status = fopen("/proc/self/status", "r");
  while (fgets(line, sizeof line, status))
    if (!strncmp(line, "SigIgn", 6) || !strncmp(line, "SigBlk", 6)) fputs(line, stdout);
  printf("next fd %d\n", fileno(status));
  fflush(stdout);
  return system("env; cat <&3; ls /proc/self/fd");
}
