#include "model/run/player.h"

#include <algorithm>

#include "trace/call_stack.h"

namespace loopscope {
namespace {

using Stopwatch = std::chrono::steady_clock;

// A program that takes longer than this over a step is busy or asleep, and is not waited for.
constexpr Micros longest_pause{4000};
constexpr std::size_t longest_stride = 16384;

}  // namespace

bool Folding::hides(const Trace& trace, const Record& record) const {
  switch (detail_of(trace, record)) {
    case Detail::sift: return sifts;
    case Detail::setup: return setup;
    case Detail::bookkeeping: return bookkeeping;
    default: return false;
  }
}

Player::Player(Trace saved)
    : saved_(std::make_unique<const Trace>(std::move(saved))), replay_(*saved_) {
  replay_.read_ahead();
  if (saved_->opening_step > 0) replay_.seek(saved_->opening_step);
}

Player::Player(std::unique_ptr<LiveRun> live) : live_(std::move(live)), replay_(live_->trace()) {}

void Player::update(std::chrono::microseconds budget) {
  const auto deadline = Stopwatch::now() + budget;
  if (live_) live_->collect({});
  if (!replay_.started()) {
    if (trace().records.empty()) return;
    replay_.seek(0);
    if (!live()) replay_.read_ahead();  // it has arrived whole
  }
  while (goal_) {
    const auto left = std::chrono::duration_cast<Micros>(deadline - Stopwatch::now());
    if (search_.result == Finding::under_way && search_.direction == Direction::backwards) {
      if (left <= Micros::zero()) return;
      look_back();
      continue;
    }
    if (!can_go_on()) {
      end_search(Finding::missed);
      return stop();
    }
    if (left <= Micros::zero() || !fetch_next_step(std::min(left, longest_pause))) return;
    replay_.seek(replay_.step() + 1);
    note_arrival();
    const bool arrived = goal_(replay_);
    if (arrived) end_search(Finding::found);
    if ((breakpoint_ && breakpoint_(replay_)) || arrived) stop();
  }
}

void Player::find(Direction direction, Goal goal, Micros not_before) {
  if (!replay_.started()) return;
  stop();
  goal_ = std::move(goal);
  const StepIndex here = replay_.step();
  search_ = {Finding::under_way, direction, here, here, here, not_before};
}

void Player::look_back() {
  if (replay_.step() + 1 < search_.stretch_end) {
    replay_.seek(replay_.step() + 1);
  } else if (search_.match || search_.stretch_start == 0) {
    end_search(search_.match ? Finding::found : Finding::missed);
    return stop();
  } else {
    search_.stretch_end = search_.stretch_start;
    search_.stretch_start = replay_.checkpoint_before(search_.stretch_end);
    replay_.seek(search_.stretch_start);
  }
  if (goal_(replay_)) search_.match = replay_.step();
}

void Player::end_search(Finding result) {
  if (search_.result != Finding::under_way) return;
  search_.result = result;
  if (result == Finding::missed || search_.direction == Direction::backwards)
    replay_.seek(result == Finding::found ? *search_.match : search_.origin);
}

bool Player::is_hidden(const Record& record) const {
  return record.event() != EventId::none && hidden_events.contains(trace().subject(record).name);
}

bool Player::passes_over(const Record& record) const {
  return folding.hides(trace(), record) || is_hidden(record);
}

bool Player::fetch_next_step(std::chrono::microseconds patience) {
  if (!at_newest()) return true;
  const std::size_t known = trace().records.size();
  if (search_.result == Finding::under_way && !breakpoint_ && !barrier_ &&
      replay_.record().time() < search_.not_before) {
    live_->allow_until(search_.not_before);
  } else {
    live_->allow(std::clamp(safe_steps_, known + 1, known + longest_stride));
  }
  live_->collect(patience);
  return !at_newest();
}

void Player::note_arrival() {
  for (; actions_seen_ < trace().actions.size(); ++actions_seen_) {
    const auto asked = std::ranges::find(waiting_actions_, trace().actions[actions_seen_].action);
    if (asked != waiting_actions_.end()) waiting_actions_.erase(asked);
  }
}

void Player::step() {
  run_until([this](const Replay& replay) { return !passes_over(replay.record()); });
}

void Player::over() {
  if (!replay_.started()) return;
  const Record& here = replay_.record();
  // Outside the engine there is no call to step over, so the next call's first step is the answer.
  if (here.place == PlaceId::none) return step();
  run_until([this, thread = here.thread,
             depth = std::max<std::size_t>(stack_depth(trace(), here), 2)](const Replay& replay) {
    const Record& record = replay.record();
    return record.thread == thread && !passes_over(record) && stack_depth(trace(), record) <= depth;
  });
}

void Player::out() {
  if (!replay_.started()) return;
  const Record& here = replay_.record();
  const std::vector<PlaceId> frames = call_stack(trace(), here);
  if (frames.empty()) return step();
  // The function is left once a step's stack no longer passes through it from the same caller.
  const Place& inner = trace().place(frames.back());
  run_until([this, thread = here.thread, caller = inner.caller,
             function = inner.function](const Replay& replay) {
    const Record& record = replay.record();
    if (record.thread != thread || passes_over(record)) return false;
    return std::ranges::none_of(call_stack(trace(), record), [&](PlaceId id) {
      return trace().place(id).caller == caller && trace().place(id).function == function;
    });
  });
}

void Player::next_callback() {
  run_until([this](const Replay& replay) {
    return replay.record().kind == Step::callback && !is_hidden(replay.record());
  });
}

void Player::next_iteration() {
  run_until([](const Replay& replay) { return replay.record().kind == Step::iteration; });
}

void Player::run_until(Goal goal, std::size_t safe_steps) {
  end_search(Finding::stopped);
  safe_steps_ = safe_steps;
  goal_ = std::move(goal);
}

void Player::go_to(StepIndex step) {
  stop();
  step = std::min(step, barrier_.value_or(step));
  if (step < trace().records.size()) return replay_.seek(step);
  if (!trace().records.empty()) replay_.seek(trace().records.size() - 1);
  run_until([step](const Replay& replay) { return replay.step() >= step; }, step + 1);
}

void Player::stop() {
  run_until(nullptr);
  if (live_) live_->allow(std::max<std::size_t>(trace().records.size(), 1));
}

void Player::back() {
  if (!back_until([this](const Record& record) { return !passes_over(record); })) go_to(0);
}

bool Player::back_until(const std::function<bool(const Record&)>& matches) {
  stop();
  for (StepIndex step = replay_.started() ? replay_.step() : 0; step-- > 0;) {
    if (matches(trace().records[step])) {
      replay_.seek(step);
      return true;
    }
  }
  return false;
}

void Player::set_barrier(std::optional<StepIndex> last_visible) {
  barrier_ = last_visible;
  if (barrier_ && replay_.started() && replay_.step() > *barrier_) go_to(*barrier_);
}

void Player::act(const Action& action) {
  if (!live() || !replay_.started()) return;
  if (!at_newest()) go_to(trace().records.size() - 1);
  waiting_actions_.push_back(action);
  live_->act(action);
}

bool Player::at_newest() const {
  return !replay_.started() || replay_.step() + 1 == trace().records.size();
}

bool Player::can_go_on() const {
  if (barrier_ && replay_.started() && replay_.step() >= *barrier_) return false;
  return !at_newest() || live();
}

LiveRun::Status Player::status() const {
  return live_ ? live_->status() : LiveRun::Status::ended;
}

}  // namespace loopscope
