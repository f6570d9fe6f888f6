// The probe's own way to libc. It shares a process with a program that may define any function, so
// what it replaces it never calls by name.
#pragma once

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdint>

#include "probe/signal_set.h"

// libc runs a routine given to these if its frame is left by cancellation or by longjmp.
extern "C" {
void _pthread_cleanup_push(_pthread_cleanup_buffer* buffer, void (*routine)(void*), void* argument);
void _pthread_cleanup_pop(_pthread_cleanup_buffer* buffer, int execute);
}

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

// Refers to a function that outlives it.
template <typename Result>
class FunctionRef {
 public:
  FunctionRef() = default;
  template <typename Function>
  explicit FunctionRef(const Function& function)
      : function_(&function),
        call_([](const void* held) -> Result { return (*static_cast<const Function*>(held))(); }) {}

  explicit operator bool() const { return call_ != nullptr; }
  Result operator()() const { return call_(function_); }

 private:
  const void* function_ = nullptr;
  Result (*call_)(const void*) = nullptr;
};

// Runs a function however its scope is left. The probe has no exceptions, so a destructor alone
// would miss a cancellation, and a longjmp out of the program's signal handler.
template <typename Function>
class OnLeaving {
 public:
  explicit OnLeaving(Function function) : function_(function) {
    _pthread_cleanup_push(
        &buffer_, [](void* held) { (*static_cast<Function*>(held))(); }, &function_);
  }
  OnLeaving(const OnLeaving&) = delete;
  OnLeaving& operator=(const OnLeaving&) = delete;
  ~OnLeaving() { _pthread_cleanup_pop(&buffer_, 1); }

 private:
  Function function_;
  mutable _pthread_cleanup_buffer buffer_{};
};

// For the probe's own calls, where the program's call is no cancellation point.
class CancellationPutOff {
 public:
  explicit CancellationPutOff(bool put_off = true) : put_off_(put_off) {
    if (put_off_) pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &former_);
  }
  CancellationPutOff(const CancellationPutOff&) = delete;
  CancellationPutOff& operator=(const CancellationPutOff&) = delete;
  ~CancellationPutOff() {
    if (put_off_) pthread_setcancelstate(former_, nullptr);
  }

 private:
  bool put_off_;
  int former_ = 0;
};

// Whether the kernel could read these items, where the probe would crash if it could not. It is
// asked to change the signal mask in a way that does not exist, which it finds out after reading.
template <typename Item>
bool is_readable(const Item* items, std::size_t count = 1) {
  static_assert(sizeof(Item) >= sizeof(SignalSet));
  if (count == 0) return true;
  const ErrnoKept kept;
  const auto can_read = [](std::uint64_t address) {
    return syscall(SYS_rt_sigprocmask, -1, address, nullptr, sizeof(SignalSet)) < 0 &&
           errno != EFAULT;
  };
  constexpr std::uint64_t smallest_page = 4096;
  const std::uint64_t first = number_of(items);
  const std::uint64_t end = first + count * sizeof(Item);
  // What lies on the page of the probe's own frame needs no asking.
  if (first / smallest_page == number_of(&kept) / smallest_page &&
      (end - 1) / smallest_page == first / smallest_page) {
    return true;
  }
  return can_read(first) && can_read(end - sizeof(SignalSet));
}

}  // namespace loopscope::probe
