// What each thread was doing and how long each client waited, as stretches of a run.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/state/state.h"
#include "trace/contents.h"

namespace loopscope {

enum class Doing : std::uint8_t {
  own_code,  // outside any loop, where it may also wait in a call that is not recorded
  loop_work,
  callback,
  asleep,   // in a wait for many descriptors
  blocked,  // in any other call, or for a lock
  ended,
};

// It lasts until the thread's next stretch.
struct ThreadStretch {
  std::uint32_t step = 0;
  std::uint32_t cause = 0;  // the step that entered the call, the callback or the loop
  Doing doing = Doing::own_code;
  Method method = Method::none;  // of the wait, when asleep
};

struct ClientStretch {
  enum class Kind : std::uint8_t { answered, unanswered, not_reading };
  std::uint32_t step = 0;
  std::uint32_t until = UINT32_MAX;  // while it lasts
  Kind kind = Kind::unanswered;
};

// One of the clients that loopscope plays.
struct ClientLane {
  std::string name;
  std::vector<std::uint32_t> steps;      // what it did and saw
  std::vector<ClientStretch> stretches;  // from a send to the next reply, or a stall to its end
};

// A thread gives work to a loop that another thread runs.
struct HandOver {
  enum class Kind : std::uint8_t { wake_up, event, message, descriptor };
  std::uint32_t step = 0;
  Kind kind = Kind::wake_up;
  ThreadId from = ThreadId::first;
  ThreadId to = ThreadId::first;
  BaseId base = BaseId::none;
  std::int32_t fd = -1;  // that was written to, or handed over
};

// Every list is in order of steps.
class LaneHistory {
 public:
  std::vector<std::vector<ThreadStretch>> threads;  // empty for one that has taken no step
  std::vector<ClientLane> clients;                  // in order of first appearance
  std::vector<HandOver> hand_overs;

  // Null if the thread had taken no step by then.
  [[nodiscard]] const ThreadStretch* stretch_at(ThreadId thread, StepIndex step) const;
  // The thread that had most recently entered the base's loop.
  [[nodiscard]] std::optional<ThreadId> loop_thread(BaseId base, StepIndex step) const;
  // Whether it is that thread, for some base.
  [[nodiscard]] bool is_loop_thread(ThreadId thread, StepIndex step) const;
  [[nodiscard]] std::optional<std::size_t> client_number(const std::string& name) const;

  // The client whose connection an event watches, unless it has served several.
  [[nodiscard]] std::optional<std::size_t> client_of(EventId event) const;

  // `after` is the state that the step left.
  void note(const Trace& trace, StepIndex step, const State& after);

 private:
  struct LoopEntry {
    std::uint32_t step;
    ThreadId thread;
  };

  void note_thread(std::uint32_t step, const Record& record, const State& after);
  void note_client(const Trace& trace, std::uint32_t step, const Record& record);
  void note_hand_over(std::uint32_t step, const Record& record, const State& after);

  std::vector<std::vector<std::uint32_t>> open_loops_;  // by thread, outermost first
  std::map<BaseId, std::vector<LoopEntry>> loop_threads_;
  std::map<std::string, std::size_t> client_numbers_;
  std::map<EventId, std::optional<std::size_t>> event_clients_;
  std::map<std::int32_t, ThreadId> accepted_by_;  // connections that no loop has watched yet
};

}  // namespace loopscope
