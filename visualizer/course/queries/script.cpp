#include "course/queries/script.h"

#include <algorithm>

namespace loopscope {
namespace {

using ActionKind = Action::Kind;

Action expect_action(Phrase& phrase) {
  if (phrase.take("signal")) return {.kind = ActionKind::signal, .number = phrase.expect_signal()};
  if (phrase.take("type")) return {.kind = ActionKind::input_line, .text = phrase.expect_text()};
  if (phrase.take("close input")) return {.kind = ActionKind::close_input};
  if (phrase.take("step wall clock by")) {
    return {.kind = ActionKind::wall_clock_step, .number = phrase.expect_time().count()};
  }

  const std::string client = phrase.expect_word("an action");
  if (phrase.take("connects")) return {.kind = ActionKind::client_connect, .client = client};
  if (phrase.take("stalls")) return {.kind = ActionKind::client_stall, .client = client};
  if (phrase.take("resumes")) return {.kind = ActionKind::client_resume, .client = client};
  if (phrase.take("hangs up")) return {.kind = ActionKind::client_hang_up, .client = client};
  if (phrase.take("stops sending"))
    return {.kind = ActionKind::client_end_stream, .client = client};
  if (phrase.take("sends")) {
    return {.kind = ActionKind::client_send, .client = client, .text = expect_message(phrase)};
  }
  phrase.fail(
      "The actions are: signal SIGINT; type \"TEXT\"; close input; step the wall clock by -5 s; "
      "and for a client, NAME connects, sends \"TEXT\", stalls, resumes, stops sending or hangs "
      "up.");
}

}  // namespace

std::string expect_message(Phrase& phrase) {
  std::string text = phrase.expect_text();
  const std::optional<std::int64_t> times = phrase.take_number();
  if (!times) return text;
  if (*times < 1 || *times > most_sent / std::max<std::int64_t>(std::ssize(text), 1) ||
      !phrase.take("times")) {
    phrase.fail("Write \"TEXT\" N times, for at most 16 MiB in all.");
  }
  std::string message;
  for (std::int64_t copy = 0; copy < *times; ++copy) message += text;
  return message;
}

TimedAction parse_timed_action(Line when, Line what) {
  TimedAction timed;
  Phrase moment(when);
  timed.before_wait = moment.take("before the wait at");
  if (!timed.before_wait && !moment.take("at")) {
    moment.fail(R"(Begin with "at 300 ms" or "before the wait at 300 ms".)");
  }
  timed.time = moment.expect_time();
  moment.expect_end();
  if (timed.time < Micros::zero()) throw Mistake(when.number, "an action's time is 0 or later.");

  Phrase deed(what);
  timed.action = expect_action(deed);
  deed.expect_end();
  return timed;
}

}  // namespace loopscope
