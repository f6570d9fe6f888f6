// Calls in which the program blocks, past the engine.
#include <fmt/format.h>

#include "model/meanings/program/program.h"
#include "model/world/queries.h"
#include "trace/io_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

// Linux's numbers, whatever system the trace is opened on.
constexpr std::int64_t interrupted = -4;
constexpr std::int64_t timed_out = -11;

// What it costs to block here.
std::string cost_text(const Moment& m) {
  const auto& callbacks = m.state.threads[index_of(m.record.thread)].callbacks;
  if (callbacks.empty()) return "Meanwhile this thread can do nothing else.";
  return fmt::format("This is inside the callback of {}, so the whole loop stands still.",
                     m.name(callbacks.back()));
}

std::string blocked_on_text(const Moment& m) {
  return descriptor_text(m.trace, m.state, m.record.index);
}

// It starts a sentence.
std::string blocked_call(const Moment& m) {
  std::string call(blocking_call_text(m.state.threads[index_of(m.record.thread)].doing));
  if (call.starts_with("a ")) call[0] = 'A';
  return call;
}

std::string_view resumed_call(const Moment& m) {
  const OpenDescriptor& known = m.state.world.descriptor(m.record.index);
  return known.last_call_at == m.state.step() ? function_text(known.last_call.function)
                                              : "the call";
}

// The same, to start a sentence.
std::string_view resuming_call(const Moment& m) {
  return resumed_call(m) == "the call" ? "The call" : resumed_call(m);
}

std::string failure_text(std::string_view call, std::int64_t result) {
  if (result == interrupted) return fmt::format("A signal interrupts {}, which gives EINTR.", call);
  if (result == timed_out) return fmt::format("The socket's time limit ends {} with EAGAIN.", call);
  return fmt::format("The wait is over, but {} fails with {}.", call, error_name(-(result % 4096)));
}

std::string say_sleep(const Moment& m) {
  return fmt::format(
      "The program sleeps {}. {}",
      m.record.value < 0 ? "until a signal arrives" : "for " + time_text(Micros{m.record.value}),
      cost_text(m));
}

std::string say_sleep_ends(const Moment& m) {
  if (m.record.value < 0) return failure_text("the sleep", m.record.value);
  return fmt::format("The sleep is over, at {}.", time_text(m.record.time()));
}

std::string say_read(const Moment& m) {
  return fmt::format("{} blocks, since {} has no data yet. {}", blocked_call(m), blocked_on_text(m),
                     cost_text(m));
}

std::string say_read_resumes(const Moment& m) {
  if (m.record.value < 0) return failure_text(resumed_call(m), m.record.value);
  if (m.record.value == 0) {
    return fmt::format("{} returns 0 at {}: the other end of {} has closed.", resuming_call(m),
                       time_text(m.record.time()), blocked_on_text(m));
  }
  return fmt::format("{} returns at {}, with {} from {}.", resuming_call(m),
                     time_text(m.record.time()), count_text(m.record.value, "byte"),
                     blocked_on_text(m));
}

std::string say_write(const Moment& m) {
  if (m.record.value == 0) {
    return fmt::format("{} blocks, since the buffer of {} is full. {}", blocked_call(m),
                       blocked_on_text(m), cost_text(m));
  }
  return fmt::format("{} blocks with {} to go, since the buffer of {} is full. {}", blocked_call(m),
                     count_text(m.record.value, "byte"), blocked_on_text(m), cost_text(m));
}

std::string say_write_resumes(const Moment& m) {
  if (m.record.value < 0) return failure_text(resumed_call(m), m.record.value);
  return fmt::format("{} returns at {}, having put {} into {}.", resuming_call(m),
                     time_text(m.record.time()), count_text(m.record.value, "byte"),
                     blocked_on_text(m));
}

std::string say_accept(const Moment& m) {
  return fmt::format("accept blocks, since no client is waiting on {}. {}", blocked_on_text(m),
                     cost_text(m));
}

std::string say_accept_resumes(const Moment& m) {
  if (m.record.value < 0) return failure_text("accept", m.record.value);
  return fmt::format("accept returns at {}: the new connection is {}.", time_text(m.record.time()),
                     descriptor_text(m.trace, m.state, static_cast<int>(m.record.value)));
}

std::string_view poll_call(const Moment& m) {
  const bool known = m.record.index > 0 && m.record.index <= static_cast<int>(Method::select);
  return wait_call_text(known ? static_cast<Method>(m.record.index) : Method::poll);
}

std::string say_poll(const Moment& m) {
  return fmt::format(
      "The program calls {} itself. No descriptor is ready, so it blocks {}.", poll_call(m),
      m.record.value < 0 ? "until one is" : "for up to " + time_text(Micros{m.record.value}));
}

std::string say_poll_resumes(const Moment& m) {
  if (m.record.value < 0) return failure_text(poll_call(m), m.record.value);
  return fmt::format("{} returns at {}, with {} ready.", poll_call(m), time_text(m.record.time()),
                     m.record.value == 0 ? "nothing" : count_text(m.record.value, "descriptor"));
}

std::string say_poll_returned(const Moment& m) {
  if (m.record.value < 0)
    return fmt::format("{} fails with {}.", poll_call(m), error_name(-(m.record.value % 4096)));
  return fmt::format("The program calls {} itself. It returns at once, with {} ready.",
                     poll_call(m), count_text(m.record.value, "descriptor"));
}

std::string say_thread_blocks(const Moment& m) {
  const ThreadActivity& doing = m.state.threads[index_of(m.record.thread)].doing;
  if (doing.blocker == Blocker::connect) {
    return fmt::format("connect on fd {} blocks until the other end answers. {}", doing.descriptor,
                       cost_text(m));
  }
  if (doing.awaited) {
    return fmt::format("Thread {} blocks until {} {}. {}", index_of(m.record.thread),
                       thread_text(*doing.awaited),
                       doing.blocker == Blocker::join ? "ends" : "lets go of a lock", cost_text(m));
  }
  const std::string_view until = doing.blocker == Blocker::lock   ? "until a lock is free"
                                 : doing.blocker == Blocker::join ? "until another thread ends"
                                 : doing.blocker == Blocker::condition
                                     ? "until a condition variable is signalled"
                                     : "until a semaphore is posted";
  return fmt::format("Thread {} blocks {}. {}", index_of(m.record.thread), until, cost_text(m));
}

std::string say_thread_resumes(const Moment& m) {
  return fmt::format(
      "Thread {} runs again at {}{}.", index_of(m.record.thread), time_text(m.record.time()),
      m.record.value < 0 ? ": its call gives " + error_name(-(m.record.value % 4096)) : "");
}

constexpr Meaning blocking(Step kind, std::string (*say)(const Moment&)) {
  return {kind, Topic::program, Detail::key, nullptr, say};
}

constexpr std::array table{
    blocking(Step::sleep_begins, say_sleep),
    blocking(Step::sleep_ends, say_sleep_ends),
    blocking(Step::read_blocks, say_read),
    blocking(Step::read_resumes, say_read_resumes),
    blocking(Step::write_blocks, say_write),
    blocking(Step::write_resumes, say_write_resumes),
    blocking(Step::accept_blocks, say_accept),
    blocking(Step::accept_resumes, say_accept_resumes),
    blocking(Step::poll_blocks, say_poll),
    blocking(Step::poll_resumes, say_poll_resumes),
    blocking(Step::poll_returned, say_poll_returned),
    blocking(Step::thread_blocks, say_thread_blocks),
    blocking(Step::thread_resumes, say_thread_resumes),
};

}  // namespace

MeaningTable blocking_meanings() {
  return table;
}

}  // namespace loopscope
