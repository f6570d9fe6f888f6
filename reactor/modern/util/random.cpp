// Random bytes that nobody can predict (evutil_rand.c). They come
// straight from the kernel, so there is no generator here to seed.
#include <event2/util.h>
#include <sys/random.h>

#include <cstdlib>

// A signal can cut a large request short, so it asks for the rest.
// The caller cannot be told of a failure, and would use whatever
// was in its buffer as a secret. So a failure ends the program.
void evutil_secure_rng_get_bytes(void* bytes, size_t count) {
  for (size_t filled = 0; filled < count;) {
    const ssize_t got = getrandom(
        static_cast<char*>(bytes) + filled, count - filled, 0);
    if (got < 0 && errno != EINTR) std::abort();
    if (got > 0) filled += static_cast<size_t>(got);
  }
}

// Lets a program find out early whether the kernel will answer.
int evutil_secure_rng_init() {
  char byte = 0;
  return getrandom(&byte, 1, 0) == 1 ? 0 : -1;
}

// The kernel gathers its own randomness, and needs none of these.
void evutil_secure_rng_add_bytes(const char*, size_t) {}

// No file is read, so no other can be chosen.
int evutil_secure_rng_set_urandom_device_file(char*) {
  return -1;
}
