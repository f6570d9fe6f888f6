#include "course/playback/lesson_player.h"

#include "fixtures.h"

using namespace loopscope;

namespace {

// Gives out a finished trace only as fast as it is allowed to.
class GrowingRun : public LiveRun {
 public:
  explicit GrowingRun(Trace whole) : whole_(std::move(whole)), shown_(whole_) {
    shown_.records.clear();
    shown_.ending.reset();
  }

  [[nodiscard]] const Trace& trace() const override { return shown_; }
  [[nodiscard]] Status status() const override {
    return shown_.ending ? Status::ended : Status::paused;
  }
  void allow(std::size_t steps) override { allowed_ = steps; }
  void act(const Action& action) override { shown_.actions.push_back({action}); }
  void collect(std::chrono::microseconds /*patience*/) override {
    if (shown_.ending || shown_.records.size() >= allowed_) return;
    shown_.records.push_back(whole_.records[shown_.records.size()]);
    if (shown_.records.size() == whole_.records.size()) shown_.ending = whole_.ending;
  }

 private:
  Trace whole_;
  Trace shown_;
  std::size_t allowed_ = 1;
};

const std::string pages = R"(## Start
## Due
at: `tick` is due
fold: sifts
## Question
at: wait begins
### Predict
kind: order
fact: next 2 callbacks
Which?
- [x] retry, tick
  Yes.
- [ ] anything else
  No.
## Again
at: `retry` is called
## End
at: end
)";

struct Sitting {
  explicit Sitting(const std::string& text = pages) : lesson(lesson_of(text), progress) {
    restart();
  }

  void restart(Trace trace = short_run(), bool live = true) {
    player = live ? std::make_unique<Player>(std::make_unique<GrowingRun>(std::move(trace)))
                  : std::make_unique<Player>(std::move(trace));
    lesson.attach(*player);
    settle();
  }

  // Lets some frames pass, and gives the step.
  StepIndex settle() {
    for (int frame = 0; frame < 4; ++frame) {
      player->update(std::chrono::seconds(60));
      lesson.update();
    }
    return player->replay().step();
  }

  StepIndex answer(const std::string& response) {
    lesson.open(2);
    settle();
    lesson.choose(response);
    lesson.find_out();
    return settle();
  }

  Progress progress;
  LessonPlayer lesson;
  std::unique_ptr<Player> player;
};

}  // namespace

TEST_CASE_FIXTURE(Sitting, "Next runs the program as far as the page's step and no further") {
  lesson.next();
  CHECK(settle() == 2);
  CHECK(player->trace().records.size() == 3);
  CHECK(player->folding.sifts);
  CHECK(lesson.take_arrival() == &lesson.page());
  CHECK(lesson.take_arrival() == nullptr);
  lesson.previous();
  CHECK(settle() == 0);
  CHECK_FALSE(player->folding.sifts);
}

TEST_CASE_FIXTURE(Sitting, "the page stays while a student steps freely, either way") {
  lesson.next();
  settle();
  for (const StepIndex step : {0, 5}) {
    player->go_to(step);
    CHECK(settle() == step);
    CHECK(lesson.page().title == "Due");
    CHECK(lesson.strayed());
  }
  CHECK(lesson.blocking_page() == 2);
}

TEST_CASE("the button that a page asks for is due until it has been pressed as it says") {
  Sitting sitting(
      "## A\nat: `tick` is due\nPress **Back**. Then press **Step** twice, and **Next**.\n");
  for (const Control control : {Control::back, Control::step, Control::step}) {
    CHECK(sitting.lesson.press_due() == control);
    press(control, *sitting.player);
    sitting.settle();
  }
  CHECK_FALSE(sitting.lesson.press_due());
}

TEST_CASE("progress of format 1 outlasts pages that are renamed, added, reworded and removed") {
  const auto question = [](const std::string& right, const std::string& wrong) {
    return "### Predict\nfact: next callback\nWhich?\n- [x] " + right + "\n  Yes.\n- [ ] " + wrong +
           "\n  No.\n";
  };
  Lesson rewritten = lesson_of(
      "## New first\n" + question("tick", "retry") +
      "## Renamed\nwas: Older | Old, with a comma\n" + question("tick", "retry") +
      "## Reworded\nat: `tick` is called\n" + question("retry", "tick") +
      "## Kept\nat: `retry` is called\n## Unseen\n" + question("tick", "retry") + "## End\n");
  rewritten.key = "01-test";
  Progress progress = parse_progress(R"({"version": 1, "lessons": {"01-test": {
      "finished": false, "page": "Removed", "pages": {
      "Old, with a comma": {"response": "retry", "right": false},
      "Reworded": {"response": "tick", "right": true},
      "Kept": {"response": "", "right": false}, "Removed": {"response": "x", "right": true}}}}})");
  LessonPlayer lesson(rewritten, progress);
  Player player(short_run());
  lesson.attach(player);

  CHECK(lesson.page().title == "Kept");
  CHECK(player.replay().step() == 7);
  CHECK(plain_text(lesson.given_answer(1)->label) == "retry");
  CHECK(lesson.given_answer(2) == nullptr);
  lesson.open(5);
  CHECK(lesson.page().title == "Unseen");
  lesson.open(0);
  CHECK(lesson.asking() != nullptr);
  CHECK(progress.lessons["01-test"].pages["Removed"].response == "x");
}

TEST_CASE_FIXTURE(Sitting, "a reload at the step that settles a question stays on its verdict") {
  const StepIndex settled = answer("retry, tick");
  LessonPlayer reloaded(lesson.lesson(), progress, LessonPlayer::Arrival::led);
  Player recording(short_run());
  reloaded.attach(recording);
  reloaded.lead_to_step(settled);
  reloaded.update();
  CHECK(reloaded.page().title == "Question");
  CHECK(reloaded.revealed());
}

TEST_CASE_FIXTURE(Sitting, "nothing passes a prediction that is unanswered") {
  for (const bool live : {true, false}) {
    lesson.open(0);
    restart(short_run(), live);
    player->go_to(100);
    CHECK(settle() == 5);
    CHECK(player->trace().records.size() == (live ? 6 : 11));
    lesson.open(4);
    lesson.find_out();
    CHECK(settle() == 5);
    CHECK(lesson.page().title == "Question");
  }
}

TEST_CASE_FIXTURE(Sitting, "Run and find out shows the outcome on the question's own page") {
  CHECK(answer("tick, retry") == 9);
  CHECK(lesson.page().title == "Question");
  CHECK(lesson.revealed());
  CHECK(plain_text(lesson.given_answer(2)->explanation) == "No.");
  CHECK_FALSE(lesson.detour());
  lesson.next();
  CHECK(settle() == 7);
  lesson.next();
  CHECK(progress.lessons[lesson.lesson().key].finished);
}

TEST_CASE_FIXTURE(Sitting, "an order is built from clicks, which can be taken back") {
  lesson.open(2);
  settle();
  CHECK(lesson.click_event(EventId{1}));
  CHECK(lesson.response().empty());
  lesson.toggle_item(1);
  lesson.click_event(EventId{2});
  lesson.click_event(EventId{1});
  CHECK(lesson.response() == "retry, tick");
}

TEST_CASE_FIXTURE(Sitting, "a fresh run, or a later day, returns to the same page") {
  answer("retry, tick");
  lesson.next();
  restart();
  CHECK(settle() == 7);
  const LessonPlayer later(lesson.lesson(), progress);
  CHECK(later.page().title == "Again");
  CHECK(later.given_answer(2)->right);
}

TEST_CASE_FIXTURE(Sitting, "a lesson is where the student left off only once its run has started") {
  CHECK(progress.last_lesson == lesson.lesson().key);
  progress.last_lesson = "earlier";
  LessonPlayer failing(lesson.lesson(), progress);
  Trace unbuilt;
  unbuilt.ending = Ending{.kind = Ending::Kind::not_built};
  Player stopped(std::move(unbuilt));
  failing.attach(stopped);
  CHECK(progress.last_lesson == "earlier");
}

TEST_CASE_FIXTURE(Sitting, "starting over hides the future again") {
  answer("retry, tick");
  lesson.start_over();
  player->go_to(100);
  CHECK(settle() == 5);
}

TEST_CASE_FIXTURE(Sitting,
                  "the student's own action is noted from the next page, until a restart") {
  player->act({.number = 2});
  settle();
  CHECK_FALSE(lesson.detour());
  lesson.next();
  CHECK(lesson.detour().value_or("") == Contains("Your own action"));
  restart();
  CHECK_FALSE(lesson.detour());
}

TEST_CASE_FIXTURE(Sitting, "a run with another outcome says so") {
  Trace edited = short_run();
  edited.records[9].subject = EventId{2};
  restart(edited);
  answer("retry, tick");
  CHECK(lesson.detour().value_or("") == Contains("here the outcome is retry, retry"));
}

TEST_CASE_FIXTURE(Sitting, "a page whose step never comes is noted, and holds up no other") {
  Trace edited = short_run();
  edited.records[5].kind = Step::no_timers;
  restart(edited);
  lesson.open(2);
  settle();
  CHECK(lesson.detour().value_or("") == Contains("never reaches the step"));
  lesson.next();
  CHECK(settle() == 7);
  CHECK_FALSE(lesson.detour());
}

TEST_CASE("a student who is led to a page leaves no mark until they do something") {
  Progress progress;
  LessonPlayer lesson(lesson_of("## Start\n## Due\nat: `tick` is due\n## End\nat: end\n"), progress,
                      LessonPlayer::Arrival::led);
  Player player(short_run());
  lesson.attach(player);
  lesson.lead_to_step(10);
  lesson.update();
  CHECK(lesson.on_last_page());
  lesson.lead_to_page(1);
  lesson.update();
  CHECK(player.replay().step() == 2);
  CHECK(progress == Progress{});

  lesson.next();
  CHECK(progress.lessons[lesson.lesson().key].finished);
}
