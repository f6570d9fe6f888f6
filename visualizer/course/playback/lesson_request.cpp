#include "course/playback/lesson_request.h"

namespace loopscope {

using Kind = LessonRequest::Kind;

LessonRequest onward_request(const LessonPlayer& lesson) {
  if (lesson.asking()) return {lesson.response().empty() ? Kind::none : Kind::find_out};
  if (lesson.on_last_page()) return {Kind::finish};
  return {Kind::open_page, lesson.page_number() + 1};
}

void carry_out(const LessonRequest& request, LessonPlayer& lesson) {
  switch (request.kind) {
    case Kind::open_page: return lesson.open(request.number);
    case Kind::choose: return lesson.choose(request.response);
    case Kind::toggle_item: return lesson.toggle_item(request.number);
    case Kind::find_out: return lesson.find_out();
    case Kind::start_over: return lesson.start_over();
    default: return;
  }
}

}  // namespace loopscope
