#include "ui/scene/actors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "model/world/queries.h"
#include "trace/io_words.h"
#include "trace/words.h"

namespace loopscope {
namespace {

std::vector<std::string> blocked_wordings(const Trace& trace, StepIndex step) {
  const Record& cause = trace.records[step];
  const auto in_call = [&](std::string_view call) -> std::vector<std::string> {
    return {fmt::format("blocked in {} on fd {}", call, cause.index),
            fmt::format("blocked in {}", call), std::string(call)};
  };
  switch (cause.kind) {
    case Step::read_blocks:
    case Step::write_blocks:
    case Step::accept_blocks: return in_call(blocking_call_text(trace, step));
    case Step::sleep_begins: return {"blocked in sleep", "sleep"};
    case Step::thread_blocks: {
      const auto blocker =
          static_cast<Blocker>(std::clamp(cause.index, 0, static_cast<int>(Blocker::semaphore)));
      const bool is_call = blocker == Blocker::join || blocker == Blocker::connect;
      return {fmt::format("blocked {} {}", is_call ? "in" : "on", blocker_text(blocker)),
              "blocked"};
    }
    case Step::lock_requested: return {"waits for the lock", "lock"};
    case Step::callback_awaited: return {"waits for a callback", "waits"};
    default: return {"blocked"};
  }
}

}  // namespace

std::string thread_name(ThreadId thread) {
  return thread == ThreadId::first ? "main thread" : thread_text(thread);
}

std::vector<std::string> stretch_wordings(const Replay& run, const ThreadStretch& stretch) {
  const Record& cause = run.trace().records[stretch.cause];
  switch (stretch.doing) {
    case Doing::own_code: return {"in the program's own code", "own code"};
    case Doing::loop_work: return {"in the loop's own code", "loop"};
    case Doing::callback: {
      const std::string& name = run.trace().identity(cause.event(), stretch.cause).name;
      return {"running " + name, name};
    }
    case Doing::asleep: {
      if (stretch.method == Method::none) return {"asleep"};
      const std::string call(wait_call_text(stretch.method));
      if (cause.value == 0) return {"polls with " + call, "polls"};
      return {"asleep in " + call, "asleep"};
    }
    case Doing::blocked: return blocked_wordings(run.trace(), stretch.cause);
    case Doing::ended: return {"has ended"};
  }
  return {};
}

std::string hand_over_text(const Trace& trace, const HandOver& hand_over) {
  switch (hand_over.kind) {
    case HandOver::Kind::wake_up: return "wake-up";
    case HandOver::Kind::event: {
      const Record& record = trace.records[hand_over.step];
      return (record.kind == Step::activated ? "activates " : "adds ") + trace.subject(record).name;
    }
    case HandOver::Kind::message: return fmt::format("write to fd {}", hand_over.fd);
    case HandOver::Kind::descriptor: return fmt::format("fd {}", hand_over.fd);
  }
  return {};
}

bool does_without_base(const History& run) {
  constexpr std::array signs{Step::poll_blocks,   Step::poll_returned, Step::io_watch,
                             Step::accept_blocks, Step::read_blocks,   Step::buffer_made};
  return !run.saw(Step::base_new) && !run.saw(Step::event_set) &&
         std::ranges::any_of(signs, [&](Step kind) { return run.saw(kind); });
}

Colour client_colour(const Theme& theme, std::size_t number) {
  constexpr std::array<std::size_t, 6> far_apart{3, 4, 5, 7, 0, 1};
  return theme.events[far_apart[number % far_apart.size()]];
}

Colour client_colour(const Scene& scene, const std::string& name) {
  const std::optional<std::size_t> number = scene.replay.lanes().client_number(name);
  return number ? client_colour(scene.theme(), *number) : scene.theme().library_event;
}

}  // namespace loopscope
