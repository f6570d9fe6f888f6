// Leads a student through a lesson. A page turns when they turn it, wherever they move the run.
#pragma once

#include "course/playback/progress.h"
#include "course/playback/route.h"

namespace loopscope {

class LessonPlayer {
 public:
  // A student who is led here, as by a shared link, leaves no mark on their progress until they
  // turn a page, answer or move the run.
  enum class Arrival : std::uint8_t { chosen, led };

  // Opens the page where the student left off. `progress` must outlive this.
  LessonPlayer(Lesson lesson, Progress& progress, Arrival arrival = Arrival::chosen);
  LessonPlayer(const LessonPlayer&) = delete;
  LessonPlayer& operator=(const LessonPlayer&) = delete;

  // Takes a fresh run, at first or after a restart, and brings it to the present page. This owns
  // the Player's barrier and breakpoint, and must not be destroyed while the Player still moves.
  void attach(Player& player);
  // Takes another version of the lesson, and stays on the page with this title or else this number.
  // Attach a run of it next.
  void replace(Lesson lesson);
  // Call it once a frame, after Player::update.
  void update();

  void next() { open(page_ + 1); }
  void previous() { open(page_ - (page_ > 0 ? 1 : 0)); }
  // Goes no further than the first prediction that is unanswered.
  void open(std::size_t page);
  // These lead the student to a page, or to a step that the run already has.
  void lead_to_page(std::size_t page);
  void lead_to_step(StepIndex step);
  // Forgets the answers, and returns to the first page.
  void start_over();

  // Choosing can be changed, until `find_out` runs on to the step that settles the prediction.
  void choose(std::string response);
  // These return whether the prediction was waiting for such a click.
  bool click_event(EventId event);
  bool click_slot(int slot);
  // Adds one of the prediction's items to the order, or takes it out again.
  void toggle_item(std::size_t item);
  void find_out();

  [[nodiscard]] const Lesson& lesson() const { return lesson_; }
  [[nodiscard]] const Page& page() const { return lesson_.pages[page_]; }
  [[nodiscard]] std::size_t page_number() const { return page_; }  // from 0
  [[nodiscard]] const Player* player() const { return player_; }
  [[nodiscard]] bool on_last_page() const { return page_ + 1 == lesson_.pages.size(); }
  // What the student answered on a page, if they have.
  [[nodiscard]] const Answer* given_answer(std::size_t page) const;

  // The present page's prediction, while it waits for an answer.
  [[nodiscard]] const Prediction* asking() const;
  [[nodiscard]] const std::string& response() const { return response_; }
  [[nodiscard]] const std::vector<std::size_t>& order() const { return order_; }
  // True once the answer is given and the run has shown the outcome.
  [[nodiscard]] bool revealed() const;
  // The later page whose question keeps the run from taking another step, if one does.
  [[nodiscard]] std::optional<std::size_t> blocking_page() const;
  // Whether the run has been moved away from the step that the page speaks of.
  [[nodiscard]] bool strayed() const;
  // Says how this run differs from the one that the lesson describes. The way back is a restart.
  [[nodiscard]] std::optional<std::string> detour() const;

  // The button that the page asks for, until it has been pressed as often as the page says.
  [[nodiscard]] std::optional<Control> press_due() const;

  // In a lecture, a page that asks for no press gives way to the one that the run has reached.
  bool follows_run = false;

  // The page, once each time the run has arrived on one: the moment to show its source tab and
  // select its event.
  const Page* take_arrival();

 private:
  enum class Journey : std::uint8_t { none, to_page, to_outcome };

  [[nodiscard]] std::size_t furthest_allowed() const;
  [[nodiscard]] bool unanswered(std::size_t page) const;
  [[nodiscard]] bool holds_up(std::size_t page) const;
  [[nodiscard]] bool has_acted() const;
  [[nodiscard]] const Route::Stop& destination() const;
  [[nodiscard]] const PageProgress* seen(std::size_t page) const;
  [[nodiscard]] LessonProgress& record() { return progress_.lessons[lesson_.key]; }
  void turn_to(std::size_t page);
  void show(std::size_t page);
  void set_out(Journey journey);
  void follow_route();
  void travel();
  void keep_in_line();
  void notice_move();
  void compare_outcome();

  Lesson lesson_;
  Progress& progress_;
  Player* player_ = nullptr;
  Route route_;
  std::size_t page_ = 0;
  Journey journey_ = Journey::none;
  bool led_ = false;  // and has done nothing since
  bool under_way_ = false;
  bool arrived_ = false;
  StepIndex last_step_ = 0;
  int moves_made_ = 0;  // by the student, on this page
  bool move_under_way_ = false;
  std::optional<std::size_t> acted_on_;  // the page on which they first changed this run
  std::string response_;
  std::vector<std::size_t> order_;
  std::optional<std::string> surprise_;  // empty if the outcome was as the lesson says
};

}  // namespace loopscope
