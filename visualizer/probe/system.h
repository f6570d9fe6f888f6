// The probe's own way to libc. It shares a process with a program that may define any function, so
// what it replaces it never calls by name.
#pragma once

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>

// Marks a function that stands in for libc's.
#define REPLACES extern "C" [[gnu::visibility("default")]]

// The function that one of ours stands in for.
#define NEXT(name) NEXT_VERSION(name, nullptr)
#define NEXT_VERSION(name, version)                          \
  ([] {                                                      \
    static constinit std::atomic<void*> found{nullptr};      \
    return reinterpret_cast<decltype(&::name)>(              \
        loopscope::probe::find_next(found, #name, version)); \
  }())

#define CALLER __builtin_return_address(0)

namespace loopscope::probe {

inline void* find_next(std::atomic<void*>& found, const char* name, const char* version) {
  void* function = found.load(std::memory_order_relaxed);
  if (function) [[likely]]
    return function;
  if (version) function = dlvsym(RTLD_NEXT, name, version);
  if (!function) function = dlsym(RTLD_NEXT, name);
  found.store(function, std::memory_order_relaxed);
  return function;
}

inline std::uint64_t number_of(const auto* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

inline int fail_with(int error) {
  errno = error;
  return -1;
}

class ErrnoKept {
 public:
  ErrnoKept() = default;
  ErrnoKept(const ErrnoKept&) = delete;
  ErrnoKept& operator=(const ErrnoKept&) = delete;
  ~ErrnoKept() { errno = saved_; }

 private:
  int saved_ = errno;
};

class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &former_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &former_, nullptr); }

  [[nodiscard]] const sigset_t& former() const { return former_; }

 private:
  sigset_t former_{};
};

}  // namespace loopscope::probe
