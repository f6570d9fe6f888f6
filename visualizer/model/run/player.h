// Moves through a run on the user's behalf. A live run is only let go on as far as they ask.
#pragma once

#include <functional>
#include <memory>
#include <set>

#include "model/replay/replay.h"
#include "model/run/live_run.h"

namespace loopscope {

// Which kinds of step Step and Back pass over.
struct Folding {
  bool sifts = false;
  bool setup = false;
  bool bookkeeping = false;

  [[nodiscard]] bool hides(const Trace& trace, const Record& record) const;
  bool operator==(const Folding&) const = default;
};

enum class Direction : std::uint8_t { backwards, forwards };

class Player {
 public:
  // Asked about each step in turn; true stops there.
  using Goal = std::function<bool(const Replay&)>;

  explicit Player(Trace saved);
  explicit Player(std::unique_ptr<LiveRun> live);

  // Works towards the present goal for at most about this long. Call it once a frame.
  void update(std::chrono::microseconds budget);

  // Forward moves set a goal, which a live program may take its time to reach.
  void step();
  void over();
  void out();
  void next_callback();
  void next_iteration();
  // A live program takes one step at a time, so that it is paused exactly where the goal is met.
  // Until the trace has `safe_steps` steps it may run ahead, which is much faster.
  void run_until(Goal goal, std::size_t safe_steps = 0);
  void go_to(StepIndex step);
  void stop();

  void back();
  // Moves to the latest earlier step that matches. False if there is none.
  bool back_until(const std::function<bool(const Record&)>& matches);

  // Looks for the nearest step that meets the goal, as `update` gives it time. The goal must not
  // depend on the order it is asked in. If no step meets it, the player returns to where it was.
  // If no step before some time can meet it, a live program runs that far ahead at full speed.
  void find(Direction direction, Goal goal, Micros not_before = {});
  enum class Finding : std::uint8_t { under_way, found, missed, stopped };
  [[nodiscard]] Finding finding() const { return search_.result; }  // of the latest search

  // Steps after this one are hidden, and cannot be reached.
  void set_barrier(std::optional<StepIndex> last_visible);
  [[nodiscard]] std::optional<StepIndex> barrier() const { return barrier_; }
  // Asked about each step reached going forwards, whatever the goal; true stops there.
  void set_breakpoint(Goal breakpoint) { breakpoint_ = std::move(breakpoint); }

  // A live program gets this when it next runs. The player moves to the newest step, since the past
  // cannot be changed.
  void act(const Action& action);
  // Actions that were asked for and have not happened yet.
  [[nodiscard]] const std::vector<Action>& waiting_actions() const { return waiting_actions_; }

  [[nodiscard]] const Trace& trace() const { return replay_.trace(); }
  [[nodiscard]] const Replay& replay() const { return replay_; }
  [[nodiscard]] bool moving() const { return static_cast<bool>(goal_); }
  [[nodiscard]] bool at_newest() const;
  [[nodiscard]] bool can_go_on() const;
  [[nodiscard]] bool live() const { return live_ && live_->status() != LiveRun::Status::ended; }
  [[nodiscard]] LiveRun::Status status() const;

  [[nodiscard]] bool is_hidden(const Record& record) const;
  // Whether stepping passes over this step: it is folded away, or about a hidden event.
  [[nodiscard]] bool passes_over(const Record& record) const;

  Folding folding;
  std::set<std::string> hidden_events;  // by name, which outlasts a run

 private:
  // Steps only apply forwards, so a search backwards reads one stretch after another, each earlier
  // than the last.
  struct Search {
    Finding result = Finding::stopped;
    Direction direction = Direction::forwards;
    StepIndex origin = 0;
    StepIndex stretch_start = 0;
    StepIndex stretch_end = 0;  // one past its last step
    Micros not_before{};
    std::optional<StepIndex> match;
  };

  void look_back();
  void end_search(Finding result);
  bool fetch_next_step(std::chrono::microseconds patience);
  void note_arrival();

  std::unique_ptr<LiveRun> live_;
  std::unique_ptr<const Trace> saved_;
  Replay replay_;
  Goal goal_;
  std::size_t safe_steps_ = 0;
  Goal breakpoint_;
  Search search_;
  std::optional<StepIndex> barrier_;
  std::vector<Action> waiting_actions_;
  std::size_t actions_seen_ = 0;
};

}  // namespace loopscope
