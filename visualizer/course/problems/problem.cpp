// How the problems about timers, flags and signals are made up. Nothing here knows what the reactor
// will do with them.
#include "course/problems/problem.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/problems/buffers_problem.h"
#include "course/problems/program_text.h"
#include "course/problems/readiness_problem.h"
#include "course/problems/seeded_random.h"

namespace loopscope {
namespace {

using enum Difficulty;

// 100 to 900 ms, no two alike.
std::vector<int> different_timeouts(SeededRandom& random) {
  return random.shuffled<int>({100, 200, 300, 400, 500, 600, 700, 800, 900});
}

// It never ends on a multiple of 100 ms, so it makes no ties.
int pause(SeededRandom& random) {
  return 10 * random.between(1, 9);
}

Problem heap_problem(Difficulty difficulty, SeededRandom& random) {
  ProgramText text(5 + static_cast<int>(difficulty));
  text.set_up_timers();
  text.end_paragraph();
  std::vector<int> timeouts = different_timeouts(random);
  if (difficulty == hard) {
    timeouts[random.between(3, 4)] = timeouts[0];
    timeouts[random.between(5, 6)] = timeouts[1];
  }
  for (std::size_t index = 0; index < text.events.size(); ++index) {
    text.mark(add_call(text.events[index], timeouts[index]));
  }
  const std::vector<std::string> victims = random.shuffled(text.events);
  if (difficulty >= medium) text.mark(del_call(victims[0]));
  if (difficulty == hard) text.mark(add_call(victims[1], random.one_of(timeouts)));
  text.main.emplace_back("event_dispatch();");
  return text.asking(
      "Which event is in each slot of the timer heap when `event_dispatch` is called? Begin with "
      "slot 0.");
}

// Deadlines count from different moments, and one is replaced.
void add_at_different_times(ProgramText& text, SeededRandom& random) {
  const std::vector<int> timeouts = different_timeouts(random);
  for (std::size_t index = 0; index < text.events.size(); ++index) {
    if (index == 2) text.main.push_back(sleep_call(50 + 100 * random.between(1, 3)));
    text.main.push_back(add_call(text.events[index], timeouts[index]));
  }
  text.main.push_back(add_call(random.one_of(text.events), timeouts.back()));
}

// Several are due at the loop's first look, so their priorities decide.
void add_and_oversleep(ProgramText& text, SeededRandom& random,
                       const std::vector<int>& priorities) {
  const std::vector<int> timeouts = different_timeouts(random);
  for (std::size_t index = 0; index < text.events.size(); ++index) {
    if (priorities[index] == 1) continue;
    text.main.push_back(
        fmt::format("event_priority_set(&{}, {});", text.events[index], priorities[index]));
  }
  text.end_paragraph();
  for (std::size_t index = 0; index < text.events.size(); ++index) {
    text.main.push_back(add_call(text.events[index], timeouts[index]));
  }
  text.main.push_back(sleep_call(50 + 100 * random.between(6, 8)));
}

Problem order_problem(Difficulty difficulty, SeededRandom& random) {
  ProgramText text(difficulty == easy ? 4 : 5);
  const std::vector<int> priorities = random.shuffled<int>({0, 1, 1, 2, 2});
  if (difficulty == hard) {
    const auto urgent = std::ranges::find(priorities, 0) - priorities.begin();
    std::vector<std::string> others = text.events;
    others.erase(others.begin() + urgent);
    others = random.shuffled(others);
    text.callbacks[others[0]] = {
        fmt::format("event_active(&{}, EV_TIMEOUT, 1);", text.events[urgent])};
    text.callbacks[others[1]] = {random.heads() ? del_call(others[2]) : add_call(others[2], 25)};
  }
  if (difficulty != easy) text.main.emplace_back("event_priority_init(3);");
  text.set_up_timers();
  if (difficulty == easy) {
    text.end_paragraph();
    add_at_different_times(text, random);
  } else {
    add_and_oversleep(text, random, priorities);
  }
  text.main.emplace_back("event_dispatch();");
  return text.asking("Which events have their callbacks called, and in what order?");
}

Problem wait_problem(Difficulty difficulty, SeededRandom& random) {
  ProgramText text(3);
  const std::vector<std::string> ranked = random.shuffled(text.events);
  std::map<std::string, int> timeouts;
  timeouts[ranked[0]] = 100 * random.between(3, 4);
  timeouts[ranked[1]] = 100 * random.between(6, 7);
  timeouts[ranked[2]] = 900;
  if (difficulty >= medium) {
    Statements& body = text.callbacks[ranked[0]];
    if (difficulty == hard) body.push_back(sleep_call(pause(random)));
    const int again = 50 * random.between(2, 12);
    body.push_back(difficulty == medium && random.heads() ? del_call(ranked[1])
                                                          : add_call(ranked[1], again));
    if (difficulty == hard) body.push_back(sleep_call(pause(random)));
  }
  text.set_up_timers();
  text.end_paragraph();
  for (const auto& [event, timeout] : timeouts) {
    text.main.push_back(add_call(event, timeout));
    text.main.push_back(sleep_call(pause(random)));
  }
  text.main.emplace_back("event_dispatch();");
  Problem problem = text.asking(
      difficulty == easy
          ? "What is the timeout of the loop's first wait, in milliseconds?"
          : fmt::format("What is the timeout of the first wait after `on_{}` has returned, in "
                        "milliseconds?",
                        ranked[0]));
  problem.cue =
      difficulty == easy ? "wait begins" : fmt::format("`{}` returns, then wait begins", ranked[0]);
  return problem;
}

Statements flag_calls(Difficulty difficulty, SeededRandom& random) {
  const std::string watch = "event_add(&A, NULL);";
  const std::string time = add_call("A", 100);
  const std::string activate = "event_active(&A, EV_READ, 1);";
  const std::string expire = "event_active(&A, EV_TIMEOUT, 1);";
  const std::string turn = "event_loop(EVLOOP_NONBLOCK);";
  Statements calls = random.shuffled<std::string>({watch, time, activate});
  if (difficulty == easy) {
    calls.insert(calls.begin() + random.between(1, 3), del_call("A"));
    calls.push_back(random.one_of<std::string>({watch, time, del_call("A")}));
    return calls;
  }
  if (difficulty == hard) calls = random.shuffled<std::string>({time, expire, time, activate});
  calls.push_back(turn);
  calls.push_back(difficulty == hard ? time : random.one_of<std::string>({watch, time, activate}));
  if (difficulty == hard) calls.push_back(sleep_call(random.heads() ? 50 : 150));
  calls.push_back(difficulty == hard || random.heads() ? turn : del_call("A"));
  return calls;
}

Problem flags_problem(Difficulty difficulty, SeededRandom& random) {
  ProgramText text(1);
  text.number_column = 34;
  const bool persistent = difficulty != easy && random.heads();
  text.main.insert(text.main.end(),
                   {"int ends[2];", "if (pipe(ends) != 0) return 1; /* it stays empty */",
                    fmt::format("event_set(&A, ends[0], EV_READ{}, nothing, NULL);",
                                persistent ? " | EV_PERSIST" : "")});
  text.end_paragraph();
  for (const std::string& call : flag_calls(difficulty, random)) {
    if (call.starts_with("usleep")) {
      text.main.push_back(call);
    } else {
      text.mark(call);
    }
  }
  return text.asking(
      "Which of `INIT`, `INSERTED`, `TIMEOUT` and `ACTIVE` are set in the flags of `A` after each "
      "numbered call?");
}

Problem signals_problem(Difficulty difficulty, SeededRandom& random) {
  ProgramText text(difficulty == hard ? 3 : 2);
  // These two have the same numbers on every system.
  std::vector<std::string> signals = random.shuffled<std::string>({"SIGHUP", "SIGTERM"});
  signals.push_back(signals[0]);
  const std::vector<std::string> roles = random.shuffled(text.events);
  if (difficulty >= medium) {
    const std::string victim = difficulty == hard ? random.one_of(roles) : roles[0];
    text.callbacks[roles[0]] = {
        "static int calls;",
        fmt::format("if (++calls == {}) {}", random.between(1, 2), del_call(victim))};
  }
  for (std::size_t index = 0; index < text.events.size(); ++index) {
    const std::string& event = text.events[index];
    const std::string callback = text.callback_of(event);
    text.main.push_back(
        event == roles[1] && difficulty != easy
            ? fmt::format("event_set(&{}, {}, EV_SIGNAL, {}, NULL);", event, signals[index],
                          callback)
            : fmt::format("signal_set(&{}, {}, {}, NULL);", event, signals[index], callback));
  }
  for (const std::string& event : random.shuffled(text.events)) {
    text.main.push_back(fmt::format("event_add(&{}, NULL);", event));
  }
  text.end_paragraph();
  std::vector<std::string> burst(random.between(2, 3), signals[0]);
  burst.insert(burst.end(), random.between(difficulty == easy ? 1 : 2, 3), signals[1]);
  for (const std::string& signal : random.shuffled(burst)) {
    text.main.push_back(fmt::format("raise({});", signal));
  }
  text.main.emplace_back("event_loop(EVLOOP_NONBLOCK);");
  return text.asking(
      "List every call of a callback, in order, by the name of its event. `SIGHUP` is signal 1 and "
      "`SIGTERM` is 15.");
}

Problem problem_in(ProblemStyle style, SeededRandom& random) {
  switch (style.kind) {
    case ProblemKind::heap: return heap_problem(style.difficulty, random);
    case ProblemKind::order: return order_problem(style.difficulty, random);
    case ProblemKind::wait: return wait_problem(style.difficulty, random);
    case ProblemKind::flags: return flags_problem(style.difficulty, random);
    case ProblemKind::signals: return signals_problem(style.difficulty, random);
    case ProblemKind::readiness: return readiness_problem(style, random);
    case ProblemKind::buffers: break;
  }
  return buffers_problem(style, random);
}

}  // namespace

Problem make_problem(ProblemStyle style, std::uint64_t seed) {
  SeededRandom random(seed);
  Problem problem = problem_in(style, random);
  problem.style = style;
  return problem;
}

}  // namespace loopscope
