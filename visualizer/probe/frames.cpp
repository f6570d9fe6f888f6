#include "probe/frames.h"

#include <link.h>
#include <sys/auxv.h>
#include <unwind.h>

#include <algorithm>
#include <utility>

#include "probe/engine_calls.h"
#include "probe/recorder.h"
#include "probe/system.h"

namespace loopscope::probe {
namespace {

struct Range {
  std::uint64_t start = UINT64_MAX;
  std::uint64_t end = 0;

  [[nodiscard]] bool holds(std::uint64_t address) const {
    return address >= start && address < end;
  }
};

// The executable comes first. The loader's lock, held while it lists modules, guards additions.
constinit std::array<Range, 256> modules{};
constinit std::atomic<std::size_t> module_count{0};
constinit Range engine_module;

bool is_described(std::uint64_t address) {
  return std::any_of(modules.begin(), modules.begin() + module_count,
                     [address](const Range& range) { return range.holds(address); });
}

int describe_module(dl_phdr_info* module, std::size_t, void*) {
  Range range;
  for (int i = 0; i < module->dlpi_phnum; ++i) {
    const auto& segment = module->dlpi_phdr[i];
    if (segment.p_type != PT_LOAD) continue;
    range.start = std::min(range.start, module->dlpi_addr + segment.p_vaddr);
    range.end = std::max(range.end, module->dlpi_addr + segment.p_vaddr + segment.p_memsz);
  }
  if (module_count == modules.size() || is_described(range.start)) return 0;

  std::array<char, PATH_MAX> path{};
  const bool is_executable = module_count == 0;
  if (is_executable && readlink("/proc/self/exe", path.data(), path.size() - 1) < 0) path[0] = 0;
  record_text(is_executable ? path.data() : module->dlpi_name);
  note(Note::module, 0,
       {static_cast<std::int64_t>(module->dlpi_addr), is_executable, range.start, range.end});
  modules[module_count] = range;
  ++module_count;
  return 0;
}

_Unwind_Reason_Code stop_in_executable(_Unwind_Context* context, void* found) {
  int interrupted_here = 0;
  const std::uint64_t address = _Unwind_GetIPInfo(context, &interrupted_here);
  if (!modules[0].holds(address)) return _URC_NO_REASON;
  // Inside the engine only a crash's own instruction says more, as it does in a lab.
  if (self.in_engine && interrupted_here == 0) return _URC_END_OF_STACK;
  *static_cast<std::uint64_t*>(found) = interrupted_here != 0 ? address : address - 1;
  return _URC_END_OF_STACK;
}

// Unwinding costs microseconds, so later stacks have only the program's innermost function.
constexpr std::uint32_t steps_with_whole_stacks = 100'000;

// The program's calls, from an innermost one outwards to its callback, its thread's start or main.
struct Calls {
  std::uint64_t innermost = 0;
  std::uint64_t callback = 0;
  std::array<std::uint64_t, 48> addresses{};
  std::size_t count = 0;
  bool in_library = false;  // the walk has left the executable
  bool whole = true;
};

_Unwind_Reason_Code collect_call(_Unwind_Context* context, void* found) {
  Calls& calls = *static_cast<Calls*>(found);
  const std::uint64_t address = _Unwind_GetIP(context) - 1;
  if (calls.count == 0 && address != calls.innermost) return _URC_NO_REASON;
  if (!modules[0].holds(address)) {
    calls.in_library = true;
    return _URC_NO_REASON;
  }
  const std::uint64_t function = _Unwind_GetRegionStart(context);
  if (function == getauxval(AT_ENTRY)) return _URC_END_OF_STACK;
  if (calls.in_library || calls.count == calls.addresses.size()) {
    calls.whole = false;
    return _URC_END_OF_STACK;
  }
  calls.addresses[calls.count++] = address;
  return function == calls.callback ? _URC_END_OF_STACK : _URC_NO_REASON;
}

[[gnu::noinline]] FrameId unwound_calls(FrameId parent, std::uint64_t innermost) {
  const ErrnoKept kept;
  Calls calls{.innermost = innermost, .callback = frames[parent].code};
  _Unwind_Backtrace(collect_call, &calls);
  if (calls.count == 0) return program_frame(parent, FrameKind::distant_call, innermost);
  FrameKind kind = calls.whole ? FrameKind::call : FrameKind::distant_call;
  while (calls.count > 0)
    parent =
        program_frame(parent, std::exchange(kind, FrameKind::call), calls.addresses[--calls.count]);
  return parent;
}

}  // namespace

void set_top(FrameId frame) {
  self.top = frame;
  self.in_engine = frame != 0 && kind_of(frame) <= FrameKind::step;
}

FrameId program_calls(FrameId parent, std::uint64_t innermost) {
  if (steps_taken() < steps_with_whole_stacks && modules[0].holds(innermost))
    return unwound_calls(parent, innermost);
  return program_frame(parent, FrameKind::distant_call, innermost);
}

FrameId frame_of_call(const void* caller) {
  if (!channel) return 0;
  notice_jumps(number_of(__builtin_frame_address(0)));
  std::uint64_t address = number_of(caller) - 1;
  if (!modules[0].holds(address)) {
    if (self.in_engine && caller) return self.top;
    const ErrnoKept kept;
    address = 0;
    _Unwind_Backtrace(stop_in_executable, &address);
  }
  return address == 0 ? self.top : program_calls(self.top, address);
}

bool is_in_executable(std::uint64_t address) {
  return modules[0].holds(address);
}

bool is_beside_engine(std::uint64_t address) {
  return engine_module.holds(address);
}

void note_engine_module(std::uint64_t address) {
  for (const Range& range : modules) {
    if (range.holds(address)) engine_module = range;
  }
}

void describe_modules() {
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  dl_iterate_phdr(describe_module, nullptr);
}

void describe_module_of(std::uint64_t address) {
  if (address != 0 && !is_described(address)) describe_modules();
}

}  // namespace loopscope::probe
