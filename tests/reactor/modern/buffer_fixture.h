// An evbuffer and a file for a test to own.
#pragma once

#include <sys/mman.h>

#include <memory>

#include "configured.h"

namespace loopscope::testing {

using Buffer = std::unique_ptr<evbuffer, void (*)(evbuffer*)>;

inline Buffer buffer_with(const std::string& text) {
  Buffer buf(evbuffer_new(), evbuffer_free);
  REQUIRE(evbuffer_add(buf.get(), text.data(), text.size()) == 0);
  return buf;
}

inline std::string contents_of(evbuffer* buf) {
  std::string text(evbuffer_get_length(buf), ' ');
  REQUIRE(evbuffer_copyout(buf, text.data(), text.size()) == std::ssize(text));
  return text;
}

inline int file_with(const std::string& text) {
  const int fd = memfd_create("test", 0);
  REQUIRE(write(fd, text.data(), text.size()) == std::ssize(text));
  return fd;
}

}  // namespace loopscope::testing
