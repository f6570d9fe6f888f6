#include "ui/screens/application.h"

#include "ui/editor/document.h"
#include "ui/kit/appearance.h"
#include "ui/screens/exercise/exercise_activity.h"
#include "ui/screens/home/course_page.h"
#include "ui/screens/home/exercise_list.h"
#include "ui/screens/lesson/lesson_activity.h"
#include "ui/screens/lesson/review_activity.h"
#include "ui/screens/playground/playground_activity.h"
#include "ui/screens/practice/practice_activity.h"
#include "ui/screens/run/chooser_activity.h"
#include "ui/screens/run/opening.h"

namespace loopscope {

Application::Application(Host& host) : host_(host) {
  appearance = {.dark = host.progress().theme == "dark",
                .zoom = std::clamp(static_cast<float>(host.progress().zoom), 0.8F, 2.0F)};
  kept_appearance_ = appearance;
}

void Application::draw(Frame& frame) {
  frame.store = this;
  draw_notice(frame);
  const std::string notice_drawn = notice_;
  const Activity* const drawn = in_front();
  try {
    if (!frame.dropped.empty()) {
      open(open_files(host_, frame.dropped, Clock::real));
      notice_.clear();
    }
    if (!links_.draw_if_open(frame)) draw_screen(frame);
    if (const Lesson* linked = links_.follow_links(frame)) {
      open(std::make_unique<LessonActivity>(host_, *linked));
    }
  } catch (const Error& error) {
    notice_ = error.what();
  }
  // A notice belongs to the screen on which it was given.
  const bool left_behind = in_front() != drawn && notice_ == notice_drawn;
  if (left_behind || (frame.presenting && notice_ == good_news_)) notice_.clear();
  keep_progress();
}

const Activity* Application::in_front() const {
  return links_.open_activity() != nullptr ? links_.open_activity() : activity_.get();
}

void Application::draw_screen(Frame& frame) {
  if (!activity_) {
    draw_home(frame);
  } else if (activity_->draw(frame) == Activity::Then::leave) {
    const Sequel sequel = activity_->sequel();
    activity_.reset();
    if (sequel.exercise != nullptr)
      open(std::make_unique<ExerciseActivity>(host_, *sequel.exercise));
    if (sequel.lesson != nullptr) open(std::make_unique<LessonActivity>(host_, *sequel.lesson));
  }
}

bool Application::poll() {
  try {
    if (Activity* reference = links_.open_activity()) return reference->poll();
    return activity_ ? activity_->poll() : host_.refresh_course();
  } catch (const Error& error) {
    return std::exchange(notice_, error.what()) != notice_;
  }
}

bool Application::may_quit() {
  const Document* const unkept = host_.documents() ? host_.documents()->keep_drafts() : nullptr;
  const std::string warning =
      unkept ? "What you typed in " + unkept->name() +
                   " could not be kept. Make room on the disk and quit again to keep it, or quit "
                   "again now to go without it."
             : "Your latest progress, bookmarks or playground could not be saved. Make room on the "
               "disk and quit again to keep them, or quit again now to go without them.";
  if ((host_.retry_saving_progress() && !unkept) || notice_ == warning) return true;
  keep_progress();  // or the host's own complaint would replace the warning
  notice_ = warning;
  return false;
}

bool Application::save_file(const std::string& name, std::string_view bytes) try {
  notice_ = good_news_ = "Saved as " + host_.save_file(name, bytes);
  return true;
} catch (const Error& error) {
  notice_ = error.what();
  return false;
}

void Application::keep_progress() {
  if (appearance != kept_appearance_) {
    kept_appearance_ = appearance;
    host_.progress().theme = appearance.dark ? "dark" : "light";
    host_.progress().zoom = usual_zoom();
  }
  if (auto message = host_.save_progress()) notice_ = std::move(*message);
}

void Application::draw_home(Frame& frame) {
  Canvas& canvas = frame.canvas;
  Rect box = frame.screen;
  Rect row = box.cut_top(button_height + 2 * gap).inset(gap, gap);
  canvas.set_region("toolbar");
  const Rect view = row.cut_right(button_width(canvas, "View", Icon::down));
  if (Popup menu{"view", button(canvas, view, "View", Look::plain, Icon::down), view, 240}) {
    draw_appearance_items(frame, menu);
  }
  // In a narrow window, the pages and the user's own programs have a row of their own.
  frame.folds = true;
  const auto next_row = [&] { return box.cut_top(button_height, gap).inset(gap, 0); };
  Rect reference_row = box.width < 520 ? next_row() : Rect{};
  const bool has_second_row = box.width < 1000 && host_.runs_programs();
  Rect second_row = has_second_row ? next_row() : Rect{};
  Rect& own_row = has_second_row ? second_row : row;
  if (box.width < 520) row.cut_right(4);
  draw_reference_buttons(frame, box.width < 520 ? reference_row : row);
  if (button(canvas, row.cut_right(button_width(canvas, "Practice")), "Practice")) {
    open(std::make_unique<PracticeActivity>(host_));
  }
  draw_own_program_buttons(canvas, own_row);
  if (draw_exercises(frame, own_row, box)) return;
  canvas.set_region("lessons");
  const CourseRequest request = draw_course_page(frame, box, host_.course(), host_.progress());
  if (request.lesson != nullptr) open(std::make_unique<LessonActivity>(host_, *request.lesson));
  if (request.review) open(std::make_unique<ReviewActivity>(host_));
}

void Application::draw_own_program_buttons(Canvas& canvas, Rect& row) {
  if (!host_.files() || !host_.runs_programs()) return;
  const auto pressed = [&](std::string_view label) {
    row.cut_right(4);
    return button(canvas, row.cut_right(button_width(canvas, label)), label);
  };
  if (pressed("Playground")) open(std::make_unique<PlaygroundActivity>(host_));
  if (pressed("Open a program")) open(std::make_unique<ChooserActivity>(host_));
}

// Offers the page of exercises in the toolbar, and returns whether it is the one on show.
bool Application::draw_exercises(Frame& frame, Rect& row, Rect box) {
  ExerciseHost* const exercise_host = host_.exercise_host();
  if (!exercise_host) return false;
  Canvas& canvas = frame.canvas;
  for (const bool exercises : {false, true}) {
    const std::string_view title = exercises ? "Exercises and labs" : "Lessons";
    if (button(canvas, row.cut_left(button_width(canvas, title), 4), title,
               on_exercises_ == exercises ? Look::chosen : Look::plain)) {
      on_exercises_ = exercises;
    }
  }
  if (!on_exercises_) return false;
  canvas.set_region("exercises");
  if (const Exercise* chosen =
          draw_exercise_list(frame, box, exercise_host->exercises(), host_.progress())) {
    open(std::make_unique<ExerciseActivity>(host_, *chosen));
  }
  return true;
}

// Takes a strip from the top of the screen, until it is dismissed.
void Application::draw_notice(Frame& frame) {
  if (notice_.empty()) return;
  Canvas& canvas = frame.canvas;
  canvas.set_region("notice");
  const float button_room = button_width(canvas, "Dismiss");
  const float room = frame.screen.width - button_room - 3 * padding;
  const float high =
      std::clamp(canvas.paragraph_height(notice_, Face::body, room), button_height, 140.0F);
  Rect strip = frame.screen.cut_top(high + gap);
  canvas.fill(strip, notice_ == good_news_ ? canvas.theme.good_wash : canvas.theme.bad_wash);
  strip = strip.inset(padding, gap / 2);
  const bool dismissed =
      button(canvas, strip.cut_right(button_room, padding).with_height(button_height), "Dismiss");
  {
    ScrollArea area("notice", strip);
    area.rest.cut_top(high > button_height ? 0 : 4);
    area.rest.cut_top(canvas.paragraph(area.rest, notice_, Face::body, canvas.theme.text));
  }
  // Good news is about the moment, and goes with the next key.
  if (dismissed || (notice_ == good_news_ && !frame.keys.empty())) notice_.clear();
}

}  // namespace loopscope
