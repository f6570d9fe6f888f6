// The world outside the program: the script, the user's actions, stdin and the clients.
#pragma once

#include <deque>

#include "runner/outside/clients.h"
#include "trace/builder.h"

namespace loopscope {

// One thing that has happened outside.
struct Happening {
  std::optional<TimedAction> action;  // otherwise it is `news`
  Outcome outcome = Outcome::done;
  ClientNews news;

  // What only the program's process can do of it.
  [[nodiscard]] probe::Answer answer() const;
  // Stores its details in the trace, and makes `step` say what it was.
  void describe(RawStep& step, Trace& trace) const;
};

class OutsideDriver {
 public:
  OutsideDriver(probe::Channel& channel, const std::vector<TimedAction>& script);

  void connect_input(Descriptor input) { input_ = std::move(input); }
  Clients& clients() { return clients_; }
  void ask_for(const Action& action);

  // Carries out the next thing that is due. `horizon` is the time, or the end of the coming wait.
  std::optional<Happening> next(probe::Occasion occasion, Micros horizon, std::size_t steps);
  // For a program that does not ask: the next action that is due at this time.
  std::optional<Happening> next_unasked(Micros time, std::size_t steps);
  std::optional<Happening> next_news();

  // Keeps stdin flowing, and tells the program what it should ask about.
  void tend();

 private:
  std::optional<TimedAction> take_untimed(std::size_t steps);
  std::optional<TimedAction> take_timed(Micros horizon);
  Happening perform(TimedAction timed);
  Outcome feed_input(const Action& action);

  probe::Channel& channel_;
  std::deque<TimedAction> by_time_;
  std::deque<TimedAction> by_step_;
  std::deque<Action> asked_;
  Clients clients_;
  Descriptor input_;
  std::string unsent_input_;
  bool input_closed_ = false;
  std::uint64_t bytes_received_ = 0;
};

}  // namespace loopscope
