#include "course/playback/lesson_request.h"

namespace loopscope {

using LessonRequestKind = LessonRequest::Kind;

LessonRequest onward_request(const LessonPlayer& lesson) {
  if (lesson.asking())
    return {lesson.response().empty() ? LessonRequestKind::none : LessonRequestKind::find_out};
  if (lesson.on_last_page()) return {LessonRequestKind::finish};
  return {LessonRequestKind::open_page, lesson.page_number() + 1};
}

void carry_out(const LessonRequest& request, LessonPlayer& lesson) {
  switch (request.kind) {
    case LessonRequestKind::open_page: return lesson.open(request.number);
    case LessonRequestKind::choose: return lesson.choose(request.response);
    case LessonRequestKind::toggle_item: return lesson.toggle_item(request.number);
    case LessonRequestKind::find_out: return lesson.find_out();
    case LessonRequestKind::start_over: return lesson.start_over();
    default: return;
  }
}

}  // namespace loopscope
