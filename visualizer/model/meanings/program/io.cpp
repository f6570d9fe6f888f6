// The program's own calls on descriptors. model/world changes the state for them.
#include <fmt/format.h>

#include "model/meanings/program/program.h"
#include "model/meanings/shared/phrases.h"
#include "model/world/queries.h"
#include "trace/io_words.h"

namespace loopscope {
namespace {

// What every sentence here is made of.
struct CallWords {
  explicit CallWords(const Moment& m)
      : call(IoCall::unpacked(m.record.value)),
        function(function_text(call.function)),
        descriptor(descriptor_text(m.trace, m.state, m.record.index)),
        error(call.result < 0 ? -std::int64_t{call.result} : 0),
        kernel(m.state.measured(m.record.index)),
        kind(m.state.world.descriptor(m.record.index).kind) {}

  IoCall call;
  std::string_view function;
  std::string descriptor;
  std::int64_t error;
  const Measurement* kernel;
  DescriptorKind kind;
};

std::string say_call_failed(const Moment& m, const CallWords& words) {
  return fmt::format("{} on {} fails with {}: {}.", words.function, words.descriptor,
                     error_name(words.error), m.trace.error_text(words.error));
}

// The kernel counts only the next datagram.
std::string left_unread_text(const CallWords& words) {
  if (!words.kernel || words.kernel->unread < 0 || words.kind == DescriptorKind::udp) return "";
  if (words.kernel->unread == 0) return " Nothing is left unread.";
  return fmt::format(" That leaves {} unread.", count_text(words.kernel->unread, "byte"));
}

std::string say_io_read(const Moment& m) {
  const CallWords words(m);
  const auto& [function, asked, result] = words.call;
  if (words.error == io_error::again) {
    return fmt::format("{} finds nothing in {}. It gives EAGAIN at once, and does not block.",
                       words.function, words.descriptor);
  }
  if (words.error != 0) return say_call_failed(m, words);
  if (result == 0 && asked != 0 && words.kind != DescriptorKind::udp) {
    const bool has_far_end =
        words.kind != DescriptorKind::file && words.kind != DescriptorKind::device;
    return fmt::format("{} gets 0 bytes from {}, which means end of file{}.", words.function,
                       words.descriptor, has_far_end ? ": no more will come" : "");
  }
  const std::string bytes = count_text(result, "byte");
  if (function == IoFunction::peek)
    return fmt::format("recv with MSG_PEEK copies {} from {}, and takes none.", bytes,
                       words.descriptor);
  if (function == IoFunction::stdio_read) {
    return fmt::format(
        "stdio reads {}, and gives the program {}. It keeps any more in its own buffer.",
        words.descriptor, bytes);
  }
  return fmt::format(
      "{} {}gets {} from {}.{}", words.function,
      asked > result ? fmt::format("asks for up to {} and ", number_text(asked)) : "", bytes,
      words.descriptor, left_unread_text(words));
}

std::string say_io_write(const Moment& m) {
  const CallWords words(m);
  const auto& [function, asked, result] = words.call;
  if (words.error == io_error::again) {
    return fmt::format("{} finds no room in {}. It gives EAGAIN at once, and takes {}.",
                       words.function, words.descriptor,
                       asked > 1 ? "none of the " + count_text(asked, "byte") : "nothing");
  }
  if (words.error != 0) return say_call_failed(m, words);
  if (function == IoFunction::sendmmsg)
    return fmt::format("sendmmsg puts {} into {}.", count_text(result, "message"),
                       words.descriptor);
  if (asked > result && function < IoFunction::sendfile) {
    return fmt::format("{} to {} takes only {} of {}. The other {} with the program.",
                       words.function, words.descriptor, number_text(result),
                       count_text(asked, "byte"),
                       asked - result == 1 ? "one stays" : number_text(asked - result) + " stay");
  }
  return fmt::format("{} puts {} into {}.", words.function, count_text(result, "byte"),
                     words.descriptor);
}

std::string say_io_accept(const Moment& m) {
  const CallWords words(m);
  if (words.error == io_error::again) {
    return fmt::format("accept finds nobody waiting on {}. It gives EAGAIN at once.",
                       words.descriptor);
  }
  if (words.error != 0) return say_call_failed(m, words);
  const int waiting = words.kernel ? words.kernel->waiting : 0;
  return fmt::format("accept takes a connection from the queue of {}: it is now {}.{}",
                     words.descriptor, descriptor_text(m.trace, m.state, words.call.result),
                     waiting > 0 ? fmt::format(" The queue holds {} more.", waiting) : "");
}

std::string say_io_connect(const Moment& m) {
  const CallWords words(m);
  if (words.error == io_error::in_progress) {
    return fmt::format(
        "connect on {} gives EINPROGRESS and does not wait. The socket is writable once the "
        "outcome is known.",
        words.descriptor);
  }
  if (words.error != 0) return say_call_failed(m, words);
  return fmt::format("connect succeeds on {}.", words.descriptor);
}

std::string say_io_shutdown(const Moment& m) {
  const CallWords words(m);
  if (words.error != 0) return say_call_failed(m, words);
  if (words.call.asked == 0)
    return fmt::format("shutdown ends reading on {}, which stays open.", words.descriptor);
  return fmt::format(
      "shutdown ends {} on {}, which stays open. The other end will read end of file.",
      words.call.asked == 1 ? "writing" : "reading and writing", words.descriptor);
}

std::string say_io_close(const Moment& m) {
  const CallWords words(m);
  if (words.error != 0) return say_call_failed(m, words);
  return fmt::format("The program closes {}. The number is free for the next descriptor.",
                     words.descriptor);
}

std::string say_io_watch(const Moment& m) {
  const CallWords words(m);
  if (words.error != 0) return say_call_failed(m, words);
  const int conditions = std::max(words.call.asked, 0);
  if ((conditions & (condition::read | condition::write | condition::closed)) == 0) {
    return fmt::format("With epoll_ctl, the program stops watching {} for reading or writing.",
                       words.descriptor);
  }
  return fmt::format("With epoll_ctl, the program has the kernel watch {} for {}{}.",
                     words.descriptor, directions_text(conditions),
                     (conditions & condition::edge) != 0 ? ", edge-triggered" : "");
}

constexpr auto io_table = std::to_array<Meaning>({
    {Step::io_read, Topic::descriptors, Detail::key, nullptr, say_io_read},
    {Step::io_write, Topic::descriptors, Detail::key, nullptr, say_io_write},
    {Step::io_accept, Topic::descriptors, Detail::key, nullptr, say_io_accept},
    {Step::io_connect, Topic::descriptors, Detail::key, nullptr, say_io_connect},
    {Step::io_shutdown, Topic::descriptors, Detail::key, nullptr, say_io_shutdown},
    {Step::io_close, Topic::descriptors, Detail::key, nullptr, say_io_close},
    {Step::io_watch, Topic::descriptors, Detail::key, nullptr, say_io_watch},
});

}  // namespace

MeaningTable io_meanings() {
  return io_table;
}

}  // namespace loopscope
