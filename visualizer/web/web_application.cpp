#include "web/web_application.h"

#include <fmt/format.h>

#include "trace/file.h"
#include "ui/kit/widgets.h"
#include "ui/screens/lesson/lesson_activity.h"
#include "ui/screens/run/run_activity.h"
#include "web/browser.h"

namespace loopscope {
namespace {

void draw_footer(Frame& frame) {
  constexpr std::string_view words =
      "This page plays recordings of a real event loop. Drop a trace file on it to open one; "
      "nothing is uploaded. Your own code, live signals, exercises and labs need the desktop "
      "program, on Linux.";
  Canvas& canvas = frame.canvas;
  canvas.set_region("footer");
  const float button_room = button_width(canvas, "Licences");
  const float high =
      canvas.paragraph_height(words, Face::small, frame.screen.width - button_room - 3 * padding);
  Rect strip = frame.screen.cut_bottom(std::max(high, button_height) + gap);
  canvas.fill(strip, canvas.theme.primary_wash);
  strip = strip.inset(padding, gap / 2);
  if (button(canvas, strip.cut_right(button_room, padding).with_height(button_height), "Licences"))
    browser().call<void>("showLicences");
  canvas.paragraph(strip.with_height(high), words, Face::small, canvas.theme.text);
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
  if (wanted_) return empty_note(frame.canvas, frame.screen, "Loading the recording …");
  if (shows_home()) draw_footer(frame);
  Application::draw(frame);
  if (activity() != bare_.activity) bare_ = {};
}

bool WebApplication::poll() {
  if (!wanted_) return Application::poll();
  try {
    if (!arrive(*wanted_)) return false;
  } catch (const Error& failure) {
    tell(failure.what());
  }
  wanted_.reset();
  return true;
}

bool WebApplication::arrive(const Address& address) {
  bare_ = {};
  open(nullptr);
  tell("");
  if (address.lesson.empty()) return true;
  const Lesson& lesson = lesson_called(host_.course(), address.lesson);
  if (!host_.has_recording(lesson)) return false;
  auto following = std::make_unique<LessonActivity>(host_, lesson, LessonPlayer::Arrival::led);
  if (!address.step || following->go_to(*address.step)) {
    open(std::move(following));
  } else {
    open_bare(lesson, *address.step);
  }
  return true;
}

void WebApplication::open_bare(const Lesson& lesson, StepIndex step) {
  std::unique_ptr<Player> player = host_.start(lesson);
  const std::size_t steps = player->trace().records.size();
  if (step >= steps) {
    open(std::make_unique<LessonActivity>(host_, lesson, LessonPlayer::Arrival::led));
    throw Error(
        fmt::format("The address names step {}, but this run ends at {}.", step, steps - 1));
  }
  player->go_to(step);
  bare_ = {.player = player.get(), .lesson = lesson.name};
  open(std::make_unique<RunActivity>(std::move(player)));
  bare_.activity = activity();
  tell(
      fmt::format("Step {} lies past a question that you have not answered, so this is the run "
                  "of \"{}\" without the lesson's pages.",
                  step, lesson.title));
}

std::optional<Address> WebApplication::address() const {
  if (wanted_) return std::nullopt;
  if (bare_.player != nullptr) return address_of(bare_.lesson, *bare_.player);
  const auto* following = dynamic_cast<const LessonActivity*>(activity());
  if (following == nullptr) return Address{};
  return address_of(following->lesson().lesson().name, *following->lesson().player());
}

void WebApplication::open_trace(const std::string& name, std::string_view bytes) {
  try {
    auto run = std::make_unique<RunActivity>(std::make_unique<Player>(read_trace(bytes, name)));
    wanted_.reset();
    bare_ = {};
    open(std::move(run));
    tell("");
  } catch (const Error& failure) {
    tell(failure.what());
  }
}

}  // namespace loopscope
