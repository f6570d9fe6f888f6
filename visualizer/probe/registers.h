// The registers of a thread that a signal took out of a system call. The kernel has either set them
// to make the call again, or given it the result EINTR.
#pragma once

#include <ucontext.h>

#include <algorithm>
#include <cerrno>
#include <optional>

#include "probe/lookout.h"

namespace loopscope::probe {

class Registers {
 public:
  explicit Registers(ucontext_t& context) : saved_(context.uc_mcontext) {}

  // Nothing unless the thread has only just returned from the call.
  [[nodiscard]] std::optional<long> result_of(const SystemCall& call) const {
    const Arguments held = arguments();
    if (stack() != call.stack || counter() != call.next_instruction ||
        !std::equal(held.begin() + 1, held.end(), call.arguments.begin() + 1)) {
      return std::nullopt;
    }
    return static_cast<long>(result());
  }

  // False if the thread woke and went on before the signal came.
  [[nodiscard]] bool are_in(const SystemCall& call) const {
    return result_of(call) == -EINTR ||
           (stack() == call.stack && counter() == call.next_instruction - instruction_size &&
            number() == call.number && arguments() == call.arguments);
  }

  // The thread goes on as if the kernel had given this, which is minus errno for a failure.
  void return_from(const SystemCall& call, long value) {
    counter() = static_cast<Word>(call.next_instruction);
    result() = static_cast<Word>(value);
  }

  void repeat(const SystemCall& call) {
    counter() = static_cast<Word>(call.next_instruction - instruction_size);
    result() = result_is_first_argument ? static_cast<Word>(call.arguments[0])
                                        : static_cast<Word>(call.number);
  }

 private:
  using Arguments = decltype(SystemCall::arguments);

#if defined(__x86_64__)
  using Word = unsigned long long;
  static constexpr std::uint64_t instruction_size = 2;
  static constexpr bool result_is_first_argument = false;
  [[nodiscard]] Word& at(int name) const { return reinterpret_cast<Word&>(saved_.gregs[name]); }
  [[nodiscard]] Word& counter() const { return at(REG_RIP); }
  [[nodiscard]] Word& result() const { return at(REG_RAX); }
  [[nodiscard]] Word stack() const { return at(REG_RSP); }
  [[nodiscard]] long number() const { return static_cast<long>(at(REG_RAX)); }
  [[nodiscard]] Arguments arguments() const {
    return {at(REG_RDI), at(REG_RSI), at(REG_RDX), at(REG_R10), at(REG_R8), at(REG_R9)};
  }
#elif defined(__aarch64__)
  using Word = unsigned long long;
  static constexpr std::uint64_t instruction_size = 4;
  static constexpr bool result_is_first_argument = true;
  [[nodiscard]] Word& counter() const { return saved_.pc; }
  [[nodiscard]] Word& result() const { return saved_.regs[0]; }
  [[nodiscard]] Word stack() const { return saved_.sp; }
  [[nodiscard]] long number() const { return static_cast<long>(saved_.regs[8]); }
  [[nodiscard]] Arguments arguments() const {
    const Word* x = saved_.regs;
    return {x[0], x[1], x[2], x[3], x[4], x[5]};
  }
#else
#error "Name this processor's registers here."
#endif

  mcontext_t& saved_;
};

}  // namespace loopscope::probe
