#include "course/queries/verbs.h"

#include <fmt/format.h>

#include <utility>

#include "trace/words.h"

namespace loopscope {
namespace {

struct Verb {
  std::string_view words;
  std::vector<Step> kinds;
};

// Where one verb begins like another, the longer comes first.
const std::vector<Verb>& verbs() {
  using enum Step;
  static const std::vector<Verb> all = {
      {"start", {program_started}},
      {"end", {program_ended}},
      {"prints", {output}},
      {"program prints", {output}},
      {"program reads", {io_read, read_resumes}},
      {"program writes", {io_write, write_resumes}},
      {"program accepts", {io_accept, accept_resumes}},
      {"program connects", {io_connect}},
      {"program shuts down", {io_shutdown}},
      {"program closes", {io_close}},
      {"program blocks",
       {sleep_begins, read_blocks, write_blocks, accept_blocks, poll_blocks, thread_blocks}},
      {"outside action", {outside_action}},
      {"base is made", {base_new}},
      {"base is freed", {base_freed}},
      {"loop starts", {loop_entered}},
      {"loop returns", {loop_returned}},
      {"iteration begins", {iteration}},
      {"wait is chosen",
       {wait_chosen, wait_overdue, wait_unbounded, wait_zero_active, wait_zero_nonblock}},
      {"wait begins", {wait_begins}},
      {"wait ends", {wait_ended, wait_timed_out, wait_interrupted, wait_failed}},
      {"wait is interrupted", {wait_interrupted}},
      {"queue is chosen", {queue_chosen}},
      {"callback returns", {callback_returned}},
      {"is set up", {event_set}},
      {"gets a deadline", {deadline_set}},
      {"enters the heap", {heap_pushed}},
      {"leaves the heap", {heap_erased}},
      {"settles", {heap_settled}},
      {"is watched", {descriptor_watched}},
      {"is unwatched", {descriptor_unwatched}},
      {"is due", {timer_due}},
      {"is not due", {timer_not_due}},
      {"becomes active", {activated}},
      {"leaves its queue", {deactivated}},
      {"is called", {callback, library_callback}},
      {"returns", {callback_returned, library_callback_returned}},
      {"is freed", {event_freed, memory_freed}},
      {"step", {}},
  };
  return all;
}

// What a client does. The name before one of these is the client's.
struct ClientVerb {
  std::string_view words;
  Step kind;
  std::optional<Action::Kind> action;
};

constexpr auto client_verbs = std::to_array<ClientVerb>({
    {"connects", Step::outside_action, Action::Kind::client_connect},
    {"sends", Step::outside_action, Action::Kind::client_send},
    {"stalls", Step::outside_action, Action::Kind::client_stall},
    {"resumes", Step::outside_action, Action::Kind::client_resume},
    {"hangs up", Step::outside_action, Action::Kind::client_hang_up},
    {"stops sending", Step::outside_action, Action::Kind::client_end_stream},
    {"receives", Step::client_received, {}},
    {"is disconnected", Step::client_saw_close, {}},
});

bool take_client_verb(Phrase& phrase, Pattern& pattern) {
  const bool is_any_client = phrase.take("a client") || phrase.take("client");
  if (is_any_client && pattern.event.empty()) pattern.event = phrase.take_name().value_or("");
  for (const ClientVerb& verb : client_verbs) {
    if (!phrase.take(verb.words)) continue;
    pattern.kinds = {verb.kind};
    pattern.action = verb.action;
    pattern.client = std::exchange(pattern.event, {});
    return true;
  }
  if (is_any_client)
    phrase.fail(
        "A client connects, sends, stalls, resumes, hangs up, receives or is disconnected.");
  return false;
}

int expect_flag(Phrase& phrase) {
  if (const auto bit = flag_named(phrase.upcoming())) {
    phrase.expect_word("a flag");
    return *bit;
  }
  phrase.fail("Name a flag, such as TIMEOUT, INSERTED or ACTIVE.");
}

bool take_kinds(Phrase& phrase, Pattern& pattern) {
  for (const Verb& verb : verbs()) {
    if (!phrase.take(verb.words)) continue;
    pattern.kinds = verb.kinds;
    return true;
  }
  const std::string word = lower_case(phrase.upcoming());
  for (std::size_t kind = 0; kind < step_names.size(); ++kind) {
    if (word != step_names[kind] || !phrase.take(word)) continue;
    pattern.kinds = {static_cast<Step>(kind)};
    return true;
  }
  return false;
}

}  // namespace

bool take_verb(Phrase& phrase, Pattern& pattern) {
  if (const bool gains = phrase.take("gains"); gains || phrase.take("loses")) {
    pattern.kinds = {gains ? Step::flag_set : Step::flag_cleared};
    pattern.index = expect_flag(phrase);
    return true;
  }
  if (take_client_verb(phrase, pattern)) return true;
  if (!take_kinds(phrase, pattern)) return false;
  if (pattern.kinds == std::vector{Step::output}) pattern.printed = phrase.take_text().value_or("");
  return true;
}

std::string verb_advice(std::string_view written) {
  std::vector<std::string> choices;
  const std::string_view first_word = written.substr(0, written.find(' '));
  if (first_word.find('_') == std::string_view::npos) {
    for (const Verb& verb : verbs()) choices.emplace_back(verb.words);
    for (const ClientVerb& verb : client_verbs) choices.emplace_back(verb.words);
  } else {
    choices.assign(step_names.begin(), step_names.end());
    written = first_word;
  }
  return fmt::format("Say what happens, with an event's name in `backticks`. {}",
                     suggestion(written, choices));
}

}  // namespace loopscope
