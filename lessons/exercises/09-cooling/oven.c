/* Stands for work that takes a while, and not always as long. */
#include "oven.h"

#include <unistd.h>

void bake(void) {
  static int cakes;
  usleep(++cakes == 1 ? 300000 : 200000);
}
