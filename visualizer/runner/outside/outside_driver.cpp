#include "runner/outside/outside_driver.h"

#include <algorithm>
#include <csignal>

namespace loopscope {
namespace {

using probe::Occasion;

template <typename Item>
Item take_front(std::deque<Item>& queue) {
  Item item = std::move(queue.front());
  queue.pop_front();
  return item;
}

std::int32_t add_text(Trace& trace, const std::string& text) {
  trace.texts.push_back(text);
  return static_cast<std::int32_t>(trace.texts.size() - 1);
}

}  // namespace

probe::Answer Happening::answer() const {
  probe::Answer answer{.happened = true, .is_news = !action};
  if (!action) return answer;
  const auto& [kind, number, client, text] = action->action;
  if (kind == Action::Kind::signal && number > 0 && number < NSIG) {
    answer.signal = static_cast<int>(number);
  }
  answer.is_input = kind == Action::Kind::input_line || kind == Action::Kind::close_input;
  if (kind == Action::Kind::wall_clock_step) answer.wall_clock_step = number;
  return answer;
}

void Happening::describe(RawStep& step, Trace& trace) const {
  if (action) {
    step.kind = Step::outside_action;
    step.value = std::ssize(trace.actions);
    step.index = static_cast<std::int32_t>(outcome);
    trace.actions.push_back(*action);
    if (action->after_step) trace.actions.back().time = step.time;
    return;
  }
  step.kind = news.received.empty() ? Step::client_saw_close : Step::client_received;
  step.index = add_text(trace, news.client);
  step.value = news.received.empty() ? 0 : add_text(trace, news.received);
}

OutsideDriver::OutsideDriver(probe::Channel& channel, const std::vector<TimedAction>& script)
    : channel_(channel), clients_(channel) {
  // Actions with the same moment keep the script's order.
  for (const TimedAction& timed : script) {
    if (timed.after_step) {
      by_step_.insert(
          std::ranges::upper_bound(by_step_, timed.after_step, {}, &TimedAction::after_step),
          timed);
    } else {
      by_time_.insert(std::ranges::upper_bound(by_time_, timed.time, {}, &TimedAction::time),
                      timed);
    }
  }
  tend();
}

void OutsideDriver::ask_for(const Action& action) {
  asked_.push_back(action);
  tend();
}

std::optional<Happening> OutsideDriver::next(Occasion occasion, Micros horizon, std::size_t steps) {
  const bool waiting = occasion == Occasion::in_wait || occasion == Occasion::overdue;
  // Clients read what was sent to them before they do anything else.
  std::optional<Happening> happening = waiting ? next_news() : std::nullopt;
  if (!happening) {
    auto timed = occasion == Occasion::before_wait ? std::nullopt : take_untimed(steps);
    if (!timed && !by_time_.empty()) {
      const Occasion meant =
          by_time_.front().before_wait ? Occasion::before_wait : Occasion::in_wait;
      if (occasion == meant || occasion == Occasion::overdue) timed = take_timed(horizon);
    }
    if (timed) happening = perform(std::move(*timed));
  }
  tend();
  return happening;
}

std::optional<Happening> OutsideDriver::next_unasked(Micros time, std::size_t steps) {
  auto timed = take_untimed(steps);
  if (!timed) timed = take_timed(time);
  if (!timed) return next_news();
  Happening happening = perform(std::move(*timed));
  if (happening.outcome == Outcome::done) happening.outcome = Outcome::unrepeatable;
  tend();
  return happening;
}

// Past the limit, clients go on reading without a step for it.
std::optional<Happening> OutsideDriver::next_news() {
  while (auto news = clients_.next_news()) {
    bytes_received_ += news->received.size();
    if (bytes_received_ <= probe::output_limit || news->received.empty()) {
      return Happening{.news = std::move(*news)};
    }
  }
  return std::nullopt;
}

void OutsideDriver::tend() {
  if (input_) input_.write_from(unsent_input_);
  if (input_closed_ && unsent_input_.empty()) input_.close();

  const std::size_t first_step = by_step_.empty() ? SIZE_MAX : *by_step_.front().after_step;
  channel_.act_from =
      asked_.empty()
          ? static_cast<std::uint32_t>(std::min<std::size_t>(first_step, UINT32_MAX - 1) + 1)
          : 0;
  channel_.next_action = by_time_.empty() ? probe::never : by_time_.front().time.count();
  channel_.next_precedes_wait = !by_time_.empty() && by_time_.front().before_wait;
  channel_.has_clients = clients_.any();
  channel_.clients_have_news = clients_.have_news();
}

// The user's action is stored with its step, so that the trace's actions can be played as a script.
std::optional<TimedAction> OutsideDriver::take_untimed(std::size_t steps) {
  if (!by_step_.empty() && *by_step_.front().after_step < steps) return take_front(by_step_);
  if (asked_.empty()) return std::nullopt;
  return TimedAction{.action = take_front(asked_), .after_step = steps - 1};
}

std::optional<TimedAction> OutsideDriver::take_timed(Micros horizon) {
  if (by_time_.empty() || by_time_.front().time > horizon) return std::nullopt;
  return take_front(by_time_);
}

Happening OutsideDriver::perform(TimedAction timed) {
  Outcome outcome = Outcome::done;
  switch (timed.action.kind) {
    case Action::Kind::signal:
    case Action::Kind::wall_clock_step: break;
    case Action::Kind::input_line:
    case Action::Kind::close_input: outcome = feed_input(timed.action); break;
    default: outcome = clients_.perform(timed.action);
  }
  return {std::move(timed), outcome};
}

Outcome OutsideDriver::feed_input(const Action& action) {
  if (input_closed_ || !input_) return Outcome::input_is_closed;
  input_closed_ = action.kind == Action::Kind::close_input;
  if (!input_closed_) unsent_input_ += action.text + '\n';
  return Outcome::done;
}

}  // namespace loopscope
