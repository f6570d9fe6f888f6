#include "model/diagrams/calls.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/call_stack.h"
#include "trace/io_words.h"
#include "trace/program_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

struct PartyFrame {
  PartyFunction where;
  int line = 0;  // that it has reached; 0 in the engine
};

PartyFunction party_of(const std::string& name) {
  const std::size_t split = name.rfind("::");
  if (split == std::string::npos) return {name, name};
  return {name.substr(0, split), name.substr(split + 2)};
}

// Steps of the world outside carry the stack of whatever they interrupted.
bool is_from_outside(Step kind) {
  return kind == Step::outside_action || kind == Step::client_received ||
         kind == Step::client_saw_close;
}

std::vector<PartyFrame> party_frames(const Trace& trace, const Record& record) {
  std::vector<PlaceId> stack = call_stack(trace, record);
  if (record.kind == Step::callback) stack.push_back(static_cast<PlaceId>(record.value));
  std::vector<PartyFrame> frames;
  for (const PlaceId id : stack) {
    const Place& place = trace.place(id);
    if (place.after_gap) frames.push_back({{std::string(unknown_party), "?"}});
    if (place.function.starts_with("std::")) continue;
    if (place.in_program) {
      frames.push_back({party_of(place.function), place.line});
    } else if (frames.empty() || frames.back().where.party != engine_party) {
      frames.push_back({{std::string(engine_party), place.function}});
    }
  }
  return frames;
}

std::vector<PartyFunction> outermost(const std::vector<PartyFrame>& frames, std::size_t count) {
  std::vector<PartyFunction> stack(count);
  for (std::size_t depth = 0; depth < count; ++depth) stack[depth] = frames[depth].where;
  return stack;
}

// How many of the calls in progress before are still so. One whose caller has moved on is not.
std::size_t calls_continued(const std::vector<PartyFrame>& before,
                            const std::vector<PartyFrame>& now, Step kind) {
  const bool enters = kind == Step::function_entered || kind == Step::callback;
  const std::size_t most = std::min(before.size(), now.size() - (enters ? 1 : 0));
  std::size_t depth = 0;
  while (depth < most && before[depth].where == now[depth].where &&
         (depth == 0 || before[depth - 1].line == now[depth - 1].line)) {
    ++depth;
  }
  return depth;
}

// Empty if the step is no call of the kernel's.
std::string kernel_call_words(const Record& record) {
  switch (record.kind) {
    case Step::io_read:
    case Step::io_write:
    case Step::io_accept:
    case Step::io_connect: {
      const IoCall call = IoCall::unpacked(record.value);
      return fmt::format(
          "{} = {}", function_text(call.function),
          call.result < 0 ? error_name(-std::int64_t{call.result}) : std::to_string(call.result));
    }
    case Step::io_shutdown:
    case Step::io_close:
    case Step::io_watch: return std::string(function_text(IoCall::unpacked(record.value).function));
    case Step::poll_blocks:
    case Step::poll_returned: return std::string(wait_call_text(static_cast<Method>(record.index)));
    case Step::wait_begins: return "wait";
    case Step::sleep_begins: return "sleep";
    case Step::read_blocks: return "read";
    case Step::write_blocks: return "write";
    case Step::accept_blocks: return "accept";
    default: return {};
  }
}

bool stays_in_kernel(Step kind) {
  return kind == Step::poll_blocks || kind == Step::wait_begins || kind == Step::sleep_begins ||
         kind == Step::read_blocks || kind == Step::write_blocks || kind == Step::accept_blocks;
}

}  // namespace

std::vector<PartyFunction> parties_at(const Trace& trace, StepIndex step) {
  const ThreadId thread = trace.records[step].thread;
  while (step > 0 &&
         (is_from_outside(trace.records[step].kind) || trace.records[step].thread != thread)) {
    --step;
  }
  const std::vector<PartyFrame> frames = party_frames(trace, trace.records[step]);
  return outermost(frames, frames.size());
}

std::vector<SeenCall> calls_between(const Trace& trace, StepIndex first, StepIndex last) {
  std::vector<SeenCall> calls;
  std::vector<std::size_t> open;  // positions in `calls`, outermost first
  std::vector<PartyFrame> before;
  const auto return_to = [&](std::size_t depth) {
    for (; !open.empty() && calls[open.back()].stack.size() > depth; open.pop_back())
      calls[open.back()].returned = true;
  };
  for (StepIndex step = first; step <= last; ++step) {
    const Record& record = trace.records[step];
    if (record.kind == Step::outside_action)
      calls.push_back({.step = step, .words = outside_text(trace, record)});
    if (record.kind == Step::program_ended) return_to(0);
    if (is_from_outside(record.kind) || record.thread != trace.records[last].thread) continue;
    std::vector<PartyFrame> now = party_frames(trace, record);
    if (now.empty()) continue;

    // What was in progress at `first` began earlier.
    const std::size_t kept =
        first > 0 && before.empty() ? now.size() : calls_continued(before, now, record.kind);
    return_to(kept);
    for (std::size_t depth = std::max<std::size_t>(kept, 1); depth < now.size(); ++depth) {
      open.push_back(calls.size());
      calls.push_back({step, outermost(now, depth + 1), now[depth].where.function});
    }
    if (const std::string words = kernel_call_words(record); !words.empty()) {
      if (stays_in_kernel(record.kind)) open.push_back(calls.size());
      calls.push_back({step, outermost(now, now.size()), words, !stays_in_kernel(record.kind)});
      calls.back().stack.push_back({std::string(kernel_party), words});
    }
    before = std::move(now);
  }
  return calls;
}

}  // namespace loopscope
