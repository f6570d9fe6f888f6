#include "course/playback/lesson_player.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "course/playback/page_progress.h"

namespace loopscope {
namespace {

bool has_unscripted_action(const Trace& trace, std::vector<TimedAction> script) {
  for (const TimedAction& happened : trace.actions) {
    const auto planned = std::ranges::find(script, happened.action, &TimedAction::action);
    if (planned == script.end() || happened.after_step) return true;
    script.erase(planned);
  }
  return false;
}

}  // namespace

LessonPlayer::LessonPlayer(Lesson lesson, Progress& progress, Arrival arrival)
    : lesson_(std::move(lesson)),
      progress_(progress),
      route_(lesson_),
      led_(arrival == Arrival::led) {
  const auto begun = progress_.lessons.find(lesson_.key);
  if (begun != progress_.lessons.end()) page_ = page_left_at(lesson_, begun->second);
  turn_to(page_);
}

void LessonPlayer::attach(Player& player) {
  player_ = &player;
  route_ = Route(lesson_);
  surprise_.reset();
  player.folding = page().folding;
  // The barrier goes up as soon as a question's step appears, so that no goal can run past it.
  player.set_breakpoint([this](const Replay&) {
    follow_route();
    return false;
  });
  set_out(Journey::to_page);
}

void LessonPlayer::replace(Lesson lesson) {
  const auto same = std::ranges::find(lesson.pages, page().title, &Page::title);
  const std::size_t page = same == lesson.pages.end() ? page_ : same - lesson.pages.begin();
  lesson_ = std::move(lesson);
  route_ = Route(lesson_);
  player_ = nullptr;
  page_ = std::min(page, lesson_.pages.size() - 1);
  response_.clear();
  order_.clear();
  turn_to(page);
}

void LessonPlayer::update() {
  if (!player_) return;
  follow_route();
  if (!player_->replay().started()) return;
  if (!led_) progress_.last_lesson = lesson_.key;
  if (journey_ != Journey::none) travel();
  if (journey_ == Journey::none) notice_move();
  if (!has_acted()) {
    acted_on_.reset();
  } else if (!acted_on_) {
    acted_on_ = page_;
  }
  compare_outcome();
}

void LessonPlayer::notice_move() {
  if (std::exchange(last_step_, player_->replay().step()) != player_->replay().step()) {
    led_ = false;
    move_under_way_ = true;
    if (follows_run && page().instructions.empty()) keep_in_line();
  }
  if (!player_->moving() && std::exchange(move_under_way_, false)) ++moves_made_;
}

std::optional<Control> LessonPlayer::press_due() const {
  const std::optional<StepIndex> own = route_.page(page_).step;
  if (!player_ || !own || journey_ != Journey::none || !response_.empty()) return std::nullopt;
  int made = moves_made_;
  for (const Instruction& instruction : page().instructions) {
    if (!instruction.control) return std::nullopt;
    bool due = made < instruction.times;
    if (instruction.repeated && page().reaches) {
      const std::optional<StepIndex> goal = CueSearch(*page().reaches, own).find(player_->trace());
      due = !goal || last_step_ < *goal;
    }
    if (due && (instruction.control == Control::back || player_->can_go_on()))
      return instruction.control;
    made -= instruction.times;
  }
  return std::nullopt;
}

void LessonPlayer::follow_route() {
  route_.follow(player_->trace());
  const std::size_t limit = furthest_allowed();
  player_->set_barrier(holds_up(limit) && !lesson_.pages[limit].change ? route_.page(limit).step
                                                                       : std::nullopt);
}

void LessonPlayer::set_out(Journey journey) {
  journey_ = journey;
  under_way_ = move_under_way_ = false;
  moves_made_ = 0;
  update();
}

const Route::Stop& LessonPlayer::destination() const {
  return journey_ == Journey::to_outcome ? route_.outcome(page_) : route_.page(page_);
}

void LessonPlayer::travel() {
  if (page_ > furthest_allowed()) show(furthest_allowed());
  if (destination().decided()) {
    if (destination().step) player_->go_to(*destination().step);
    last_step_ = player_->replay().step();
    arrived_ = std::exchange(journey_, Journey::none) == Journey::to_page;
  } else if (!std::exchange(under_way_, true)) {
    player_->go_to(player_->trace().records.size() - 1);
    player_->run_until([this](const Replay&) {
      follow_route();
      return destination().decided();
    });
  } else if (!player_->moving()) {
    journey_ = Journey::none;  // the student stopped it
    last_step_ = player_->replay().step();
  }
}

// Shows the latest page that the run has reached. Of several on one step, that is the first.
void LessonPlayer::keep_in_line() {
  last_step_ = player_->replay().step();
  std::size_t reached = 0;
  for (std::size_t page = 1; page <= furthest_allowed(); ++page) {
    const std::optional<StepIndex> step = route_.page(page).step;
    if (step && *step <= last_step_ && step > route_.page(reached).step) reached = page;
  }
  if (route_.page(reached).step == route_.page(page_).step) return;
  show(reached);
  arrived_ = true;
}

void LessonPlayer::show(std::size_t page) {
  if (player_ && lesson_.pages[page].folding != this->page().folding) {
    player_->folding = lesson_.pages[page].folding;
  }
  if (page != page_) {
    response_.clear();
    order_.clear();
    surprise_.reset();
  }
  page_ = page;
  if (given_answer(page)) response_ = seen(page)->response;
  if (led_) return;
  record().page = this->page().title;
  record().pages.try_emplace(this->page().title);
  if (on_last_page() && !unanswered(page)) record().finished = true;
}

void LessonPlayer::turn_to(std::size_t page) {
  show(std::min(page, furthest_allowed()));
  set_out(Journey::to_page);
}

void LessonPlayer::open(std::size_t page) {
  led_ = false;
  turn_to(page);
}

void LessonPlayer::lead_to_page(std::size_t page) {
  led_ = true;
  turn_to(page);
}

void LessonPlayer::lead_to_step(StepIndex step) {
  led_ = true;
  player_->go_to(step);
  last_step_ = player_->replay().step();
  const bool reading_verdict = given_answer(page_) && route_.outcome(page_).step == step;
  if (!reading_verdict) keep_in_line();
}

void LessonPlayer::start_over() {
  record().pages.clear();
  response_.clear();
  order_.clear();
  open(0);
}

const PageProgress* LessonPlayer::seen(std::size_t page) const {
  const auto begun = progress_.lessons.find(lesson_.key);
  if (begun == progress_.lessons.end()) return nullptr;
  return progress_on(lesson_.pages[page], begun->second);
}

const Answer* LessonPlayer::given_answer(std::size_t page) const {
  const auto begun = progress_.lessons.find(lesson_.key);
  return begun == progress_.lessons.end() ? nullptr : answer_on(lesson_.pages[page], begun->second);
}

// A question whose step this run does not have cannot be asked, and holds nobody up.
bool LessonPlayer::unanswered(std::size_t page) const {
  return lesson_.pages[page].prediction && route_.page(page).missed.empty() && !given_answer(page);
}

// A question that was added behind the student's back is asked only if they turn to it.
bool LessonPlayer::holds_up(std::size_t page) const {
  if (!unanswered(page)) return false;
  for (std::size_t later = page + 1; page != page_ && later < lesson_.pages.size(); ++later) {
    if (seen(later) != nullptr) return false;
  }
  return true;
}

bool LessonPlayer::has_acted() const {
  return lesson_.saved_trace.empty() && has_unscripted_action(player_->trace(), lesson_.run.script);
}

std::size_t LessonPlayer::furthest_allowed() const {
  std::size_t page = 0;
  while (page + 1 < lesson_.pages.size() && !holds_up(page)) ++page;
  return page;
}

const Prediction* LessonPlayer::asking() const {
  return unanswered(page_) ? &*page().prediction : nullptr;
}

void LessonPlayer::choose(std::string response) {
  if (asking() && asking()->answer_for(response)) response_ = std::move(response);
}

bool LessonPlayer::click_event(EventId event) {
  if (!asking() || !player_ || event == EventId::none) return false;
  const std::string& name = player_->replay().moment().name(event);
  if (asking()->kind == Prediction::Kind::event) {
    choose(name);
    return true;
  }
  if (asking()->kind == Prediction::Kind::slot) {
    return click_slot(player_->replay().state().event(event).min_heap_idx);
  }
  const std::vector<std::string>& items = asking()->items;
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (!same_ignoring_case(items[item], name) || std::ranges::count(order_, item) > 0) continue;
    toggle_item(item);
    return true;
  }
  return false;
}

bool LessonPlayer::click_slot(int slot) {
  if (!asking() || asking()->kind != Prediction::Kind::slot || slot < 0) return false;
  choose(std::to_string(slot));
  return true;
}

void LessonPlayer::toggle_item(std::size_t item) {
  if (!asking() || item >= asking()->items.size()) return;
  if (std::erase(order_, item) == 0) order_.push_back(item);
  std::vector<std::string> names;
  names.reserve(order_.size());
  for (const std::size_t placed : order_) names.push_back(asking()->items[placed]);
  response_ = names.size() == asking()->items.size() ? reading_of(names).text : "";
}

void LessonPlayer::find_out() {
  led_ = false;
  if (asking() && !response_.empty()) {
    const bool right = asking()->answer_for(response_)->right;
    record().pages[page().title] = {response_, right};
    show(page_);
  }
  if (given_answer(page_)) set_out(Journey::to_outcome);
}

bool LessonPlayer::revealed() const {
  return given_answer(page_) && journey_ != Journey::to_outcome;
}

void LessonPlayer::compare_outcome() {
  const std::optional<StepIndex> settled = route_.outcome(page_).step;
  if (surprise_ || !settled || !revealed() || page().change) return;
  const Answer& right = page().prediction->right_answer();
  const Reading actual =
      read_fact(right.fact, player_->trace(), *route_.page(page_).step, *settled);
  surprise_ = right.claim.holds(actual) ? "" : actual.text;
}

std::optional<std::size_t> LessonPlayer::blocking_page() const {
  if (!player_ || !player_->replay().started() || furthest_allowed() == page_) return std::nullopt;
  if (player_->barrier() != player_->replay().step()) return std::nullopt;
  return furthest_allowed();
}

bool LessonPlayer::strayed() const {
  const std::optional<StepIndex> own = route_.page(page_).step;
  return own && journey_ == Journey::none && last_step_ != own &&
         last_step_ != route_.outcome(page_).step;
}

std::optional<std::string> LessonPlayer::detour() const {
  if (!player_ || player_->trace().records.empty()) return std::nullopt;
  const bool acted = has_acted();
  const std::string_view cause = acted ? "Your own action changed this run" : "This run differs";
  if (!route_.page(page_).missed.empty()) {
    return fmt::format("{}: it never reaches the step that this page is about.", cause);
  }
  if (revealed() && !route_.outcome(page_).missed.empty()) {
    return fmt::format("{}: it never reaches the step that settles the question.", cause);
  }
  if (revealed() && surprise_ && !surprise_->empty()) {
    return fmt::format("{}: here the outcome is {}.", cause, *surprise_);
  }
  // Many pages invite an action, so the warning waits for the next.
  if (acted && acted_on_.value_or(page_) != page_)
    return fmt::format("{}, so the pages may not match what you see.", cause);
  return std::nullopt;
}

const Page* LessonPlayer::take_arrival() {
  return std::exchange(arrived_, false) ? &page() : nullptr;
}

}  // namespace loopscope
