#include "trace/probe/frames.h"

#include <link.h>
#include <unwind.h>

#include <algorithm>
#include <cstring>

#include "trace/probe/recorder.h"
#include "trace/probe/system.h"

namespace loopscope::probe {
namespace {

struct Key {
  std::uint64_t code;  // the address of the function, or of its name
  FrameId parent;
  std::uint32_t line_and_kind;

  bool operator==(const Key&) const = default;
};

struct Frame {
  Key key;
  FrameId next_in_bucket;
};

constexpr int kind_bits = 2;
constexpr int bucket_bits = 14;

constinit std::array<Frame, frame_limit> frames{};
constinit std::array<std::atomic<FrameId>, 1 << bucket_bits> buckets{};
constinit std::atomic<FrameId> frame_count{0};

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

// Two threads may add the same frame at once. That only wastes an id.
[[gnu::cold, gnu::noinline]] FrameId add_frame(std::atomic<FrameId>& bucket, const Key& key,
                                               const Site* site) {
  if (frame_count >= frame_limit - 1) return key.parent;
  const SignalsBlocked blocked;
  const FrameId id = ++frame_count;
  if (id >= frame_limit) return key.parent;
  frames[id] = {key, bucket};
  if (site) {
    spell({site->file, std::strlen(site->file) + 1});
    spell(site->function);
  }
  note(Note::frame, id,
       {.value = site ? site->line : static_cast<std::int64_t>(key.code),
        .index = static_cast<int>(kind_of(id)),
        .base = key.parent});
  while (!bucket.compare_exchange_weak(frames[id].next_in_bucket, id)) {
  }
  return id;
}

[[gnu::always_inline]] inline FrameId intern(const Key& key, const Site* site) {
  const std::uint64_t mixed =
      key.code ^ (std::uint64_t{key.parent} << 40) ^ (std::uint64_t{key.line_and_kind} << 22);
  std::atomic<FrameId>& bucket = buckets[mixed * 0x9e3779b97f4a7c15 >> (64 - bucket_bits)];
  for (FrameId id = bucket.load(std::memory_order_acquire); id != 0;
       id = frames[id].next_in_bucket) {
    if (frames[id].key == key) return id;
  }
  return add_frame(bucket, key, site);
}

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
  spell(is_executable ? path.data() : module->dlpi_name);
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
  std::array<std::uint64_t, 16> addresses{};
  std::size_t count = 0;
};

_Unwind_Reason_Code collect_call(_Unwind_Context* context, void* found) {
  Calls& calls = *static_cast<Calls*>(found);
  const std::uint64_t address = _Unwind_GetIP(context) - 1;
  if (calls.count == 0 && address != calls.innermost) return _URC_NO_REASON;
  if (!modules[0].holds(address)) return _URC_END_OF_STACK;
  calls.addresses[calls.count++] = address;
  const bool done =
      calls.count == calls.addresses.size() || _Unwind_GetRegionStart(context) == calls.callback;
  return done ? _URC_END_OF_STACK : _URC_NO_REASON;
}

}  // namespace

FrameId engine_frame(FrameId parent, FrameKind kind, const Site& site) {
  const auto line = static_cast<std::uint32_t>(site.line);
  return intern({number_of(site.function), parent, line << kind_bits | static_cast<unsigned>(kind)},
                &site);
}

FrameId program_frame(FrameId parent, FrameKind kind, std::uint64_t address) {
  return intern({address, parent, static_cast<unsigned>(kind)}, nullptr);
}

FrameId program_calls(FrameId parent, std::uint64_t innermost) {
  if (steps_of(channel->cursor.load(std::memory_order_relaxed)) < steps_with_whole_stacks &&
      modules[0].holds(innermost)) {
    const ErrnoKept kept;
    Calls calls{.innermost = innermost, .callback = frames[parent].key.code};
    _Unwind_Backtrace(collect_call, &calls);
    while (calls.count > 1)
      parent = program_frame(parent, FrameKind::call, calls.addresses[--calls.count]);
  }
  return program_frame(parent, FrameKind::call, innermost);
}

FrameId parent_of(FrameId frame) {
  return frames[frame].key.parent;
}

FrameKind kind_of(FrameId frame) {
  return static_cast<FrameKind>(frames[frame].key.line_and_kind & ((1 << kind_bits) - 1));
}

FrameId frame_of_call(const void* caller) {
  if (!channel) return 0;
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

void describe_modules() {
  const ErrnoKept kept;
  const SignalsBlocked blocked;
  dl_iterate_phdr(describe_module, nullptr);
}

void describe_module_of(std::uint64_t address) {
  if (address != 0 && !is_described(address)) describe_modules();
}

}  // namespace loopscope::probe
