#include "course/queries/world_facts.h"

#include <fmt/format.h>

#include <algorithm>

#include "model/world/queries.h"
#include "trace/io_words.h"

namespace loopscope {
namespace {

// A number below zero is not known.
template <typename Subject>
struct WorldField {
  std::string_view words;
  Unit unit;
  std::int64_t (*read)(const Subject&);
};

constexpr auto kernel_fields = std::to_array<WorldField<Measurement>>({
    {"unread of", Unit::number, [](const auto& now) -> std::int64_t { return now.unread; }},
    {"unsent of", Unit::number, [](const auto& now) -> std::int64_t { return now.unsent; }},
    {"accept queue of", Unit::number, [](const auto& now) -> std::int64_t { return now.waiting; }},
    {"readable of", Unit::yes_or_no, [](const auto& now) -> std::int64_t { return now.readable; }},
    {"writable of", Unit::yes_or_no, [](const auto& now) -> std::int64_t { return now.writable; }},
    {"end of file of", Unit::yes_or_no,
     [](const auto& now) -> std::int64_t { return now.end_of_file; }},
});

struct ClientAtTime {
  const ClientState& client;
  Micros time;
};

constexpr auto client_fields = std::to_array<WorldField<ClientAtTime>>({
    {"bytes sent by", Unit::number, [](const auto& now) { return now.client.bytes_sent; }},
    {"bytes received by", Unit::number, [](const auto& now) { return now.client.bytes_received; }},
    {"wait of", Unit::time,
     [](const auto& now) -> std::int64_t {
       return (now.time - now.client.awaiting_since.value_or(now.time)).count();
     }},
});

// No answer is true of it.
Reading unknown_reading() {
  return reading_of_text("unknown");
}

// "fd 7", "stdin", or a client's name for the program's end of its connection.
std::function<int(const Moment&)> expect_descriptor(Phrase& phrase) {
  if (phrase.take("stdin")) return [](const Moment&) { return 0; };
  if (phrase.take("fd")) {
    const auto number = std::clamp<std::int64_t>(phrase.expect_number(), -1, descriptor_limit);
    return [number](const Moment&) { return static_cast<int>(number); };
  }
  return [name = phrase.expect_word("fd 7, stdin or a client's name")](const Moment& now) {
    return now.state.world.client(client_named(now.trace, now.state, name)).descriptor;
  };
}

std::optional<Fact> take_kernel_fact(Phrase& phrase) {
  for (const auto& field : kernel_fields) {
    if (!phrase.take(field.words)) continue;
    return Fact{field.unit, [&field, find = expect_descriptor(phrase)](const Evidence& seen) {
                  const Measurement* kernel = seen.now.state.measured(find(seen.now));
                  const std::int64_t number = kernel ? field.read(*kernel) : -1;
                  return number < 0 ? unknown_reading() : reading_of(field.unit, number);
                }};
  }
  return std::nullopt;
}

std::optional<Fact> take_client_fact(Phrase& phrase) {
  for (const auto& field : client_fields) {
    if (!phrase.take(field.words)) continue;
    return Fact{field.unit,
                [&field, name = phrase.expect_word("a client's name")](const Evidence& seen) {
                  const State& state = seen.now.state;
                  const ClientId id = client_named(seen.now.trace, state, name);
                  if (id == ClientId::none) return unknown_reading();
                  return reading_of(field.unit, field.read({state.world.client(id), state.time}));
                }};
  }
  return std::nullopt;
}

std::optional<Fact> take_call_fact(Phrase& phrase) {
  if (phrase.take("result")) {
    return Fact{Unit::number, [](const Evidence& seen) {
                  const auto result = call_result(seen.now.record);
                  return result ? reading_of(Unit::number, std::max<std::int64_t>(*result, -1))
                                : unknown_reading();
                }};
  }
  if (!phrase.take("error")) return std::nullopt;
  return Fact{Unit::text, [](const Evidence& seen) {
                const auto result = call_result(seen.now.record);
                if (!result) return unknown_reading();
                return reading_of_text(*result < 0 ? error_name(-(*result % 4096)) : "none");
              }};
}

}  // namespace

std::optional<Fact> take_world_fact(Phrase& phrase) {
  for (const auto take : {take_kernel_fact, take_client_fact, take_call_fact}) {
    if (std::optional<Fact> fact = take(phrase)) return fact;
  }
  return std::nullopt;
}

}  // namespace loopscope
