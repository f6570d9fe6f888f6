#include "web/web_application.h"

#include <fmt/format.h>

#include "trace/file.h"
#include "ui/kit/widgets.h"
#include "ui/screens/lesson/lesson_activity.h"
#include "ui/screens/practice/practice_activity.h"
#include "ui/screens/run/run_activity.h"
#include "web/browser.h"
#include "web/linked_run.h"

namespace loopscope {
namespace {

void draw_footer(Frame& frame) {
  const bool narrow = frame.screen.width < 700 || frame.screen.height < 500;
  const std::string_view words =
      narrow ? "This page plays recordings. For live runs and exercises, run “loopscope serve”."
             : "This page plays recordings of a real event loop, and uploads nothing. For your own "
               "code, live signals, exercises and labs, run “loopscope serve” on Linux, in WSL2 or "
               "in a container, and open the address that it prints.";
  Canvas& canvas = frame.canvas;
  canvas.set_region("footer");
  const float buttons = button_width(canvas, "Licences") + button_width(canvas, "Open a trace") + 4;
  const bool stacked = frame.screen.width < 600;
  const float room = frame.screen.width - 2 * padding - (stacked ? 0 : buttons + padding);
  const float high = canvas.paragraph_height(words, Face::small, room);
  Rect strip = frame.screen.cut_bottom(
      (stacked ? high + button_height + 4 : std::max(high, button_height)) + gap);
  canvas.fill(strip, canvas.theme.primary_wash);
  strip = strip.inset(padding, gap / 2);
  Rect row = stacked ? strip.cut_bottom(button_height, 4)
                     : strip.cut_right(buttons, padding).with_height(button_height);
  const auto pressed = [&](std::string_view label) {
    return button(canvas, row.cut_right(button_width(canvas, label), 4), label);
  };
  if (pressed("Licences")) browser().call<void>("showLicences");
  if (pressed("Open a trace")) browser().call<void>("chooseFile");
  canvas.paragraph(strip.with_height(high), words, Face::small, canvas.theme.text);
}

// Over the screen, so that nothing moves when it goes.
void draw_font_note(Frame& frame) {
  constexpr std::string_view words = "Loading the Chinese font …";
  Canvas& canvas = frame.canvas;
  canvas.set_region("font");
  canvas.set_on_top(true);
  const Rect box = Rect::around(frame.screen.bottom_middle() - Point{0, 24},
                                canvas.width(words, Face::small) + 2 * padding, button_height);
  canvas.box(box, canvas.theme.accent_wash, canvas.theme.accent);
  canvas.label(box, words, Face::small, canvas.theme.text, Align::centre);
  canvas.set_on_top(false);
}

const Lesson& lesson_called(const Course& course, const std::string& name) {
  const auto found = std::ranges::find_if(
      course.lessons, [&](const Lesson& lesson) { return lesson_is_called(lesson.name, name); });
  if (found == course.lessons.end())
    throw Error(fmt::format("This site has no lesson called \"{}\".", name));
  return *found;
}

Address address_of(const std::string& lesson, const Player& player) {
  if (!player.replay().started()) return {lesson};
  return {lesson, player.replay().step()};
}

}  // namespace

void WebApplication::draw(Frame& frame) {
  if (wanted_) return draw_waiting(frame);
  if (std::exchange(opens_index_, false)) frame.followed = {ProseLink::Kind::index, ""};
  if (shows_home()) draw_footer(frame);
  Application::draw(frame);
  if (awaits_chinese_font) draw_font_note(frame);
}

void WebApplication::draw_waiting(Frame& frame) {
  Canvas& canvas = frame.canvas;
  frame.folds = true;
  Rect box = frame.screen.inset(gap);
  Rect row = box.cut_top(button_height);
  canvas.set_region("toolbar");
  if (button(canvas, row.cut_left(button_width(canvas, "Lessons")), "Lessons") ||
      frame.pressed({Key::escape}) || frame.pressed({Key{'l'}})) {
    wanted_.reset();
  }
  canvas.set_region("message");
  empty_note(canvas, box, "Loading the recording …");
}

bool WebApplication::poll() {
  if (!wanted_) return Application::poll();
  try {
    if (!arrive(*wanted_)) return false;
    opens_index_ = wanted_->index;
  } catch (const Error& failure) {
    tell(failure.what());
  }
  wanted_.reset();
  return true;
}

bool WebApplication::arrive(Address address) {
  // Back, from the index, leaves what is behind it as it was.
  address.index = false;
  if (shows_reference() && address == address_behind_index()) {
    close_reference();
    return true;
  }
  open(nullptr);
  tell("");
  if (address.lesson.empty()) {
    if (address.practice) open(std::make_unique<PracticeActivity>(host_));
    return true;
  }
  const Lesson& lesson = lesson_called(host_.course(), address.lesson);
  if (!host_.has_recording(lesson)) return false;
  open_lesson(lesson, address);
  return true;
}

void WebApplication::open_lesson(const Lesson& lesson, const Address& address) {
  auto following = std::make_unique<LessonActivity>(host_, lesson, LessonPlayer::Arrival::led);
  if (address.slide) {
    following->lecture_from(std::clamp<std::size_t>(*address.slide, 1, lesson.pages.size()) - 1);
    return open(std::move(following));
  }
  if (!address.step || following->go_to(*address.step)) return open(std::move(following));

  const StepIndex step = *address.step;
  std::unique_ptr<Player> player = host_.start(lesson);
  const std::size_t steps = player->trace().records.size();
  if (step >= steps) {
    open(std::make_unique<LessonActivity>(host_, lesson, LessonPlayer::Arrival::led));
    throw Error(
        fmt::format("The address names step {}, but this run ends at {}.", step, steps - 1));
  }
  player->go_to(step);
  open(std::make_unique<LinkedRun>(lesson, std::move(player)));
  tell(
      fmt::format("Step {} lies past a question that you have not answered, so this is the "
                  "lesson's run without its pages.",
                  step));
}

std::optional<Address> WebApplication::address() const {
  if (wanted_ || opens_index_) return std::nullopt;
  Address address = address_behind_index();
  address.index = shows_reference();
  return address;
}

Address WebApplication::address_behind_index() const {
  if (const auto* run = dynamic_cast<const LinkedRun*>(activity()))
    return address_of(run->lesson.name, *run->player);
  const auto* following = dynamic_cast<const LessonActivity*>(activity());
  if (following == nullptr)
    return {.practice = dynamic_cast<const PracticeActivity*>(activity()) != nullptr};
  const std::string& name = following->lesson().lesson().name;
  if (const auto page = following->page_lectured()) return {.lesson = name, .slide = *page + 1};
  return address_of(name, *following->lesson().player());
}

void WebApplication::open_trace(const std::string& name, std::string_view bytes) {
  try {
    auto run = std::make_unique<RunActivity>(std::make_unique<Player>(read_trace(bytes, name)));
    wanted_.reset();
    open(std::move(run));
    tell("");
  } catch (const Error& failure) {
    tell(failure.what());
  }
}

}  // namespace loopscope
