// What a student can ask of a lesson.
#pragma once

#include "course/playback/lesson_player.h"

namespace loopscope {

struct LessonRequest {
  enum class Kind : std::uint8_t {
    none,
    open_page,    // `number`
    choose,       // `response`
    toggle_item,  // `number`
    find_out,
    start_over,
    // The rest are for the window to carry out.
    restart,        // start the lesson's run afresh, and attach it
    finish,         // return to the lesson list
    open_exercise,  // `number`, among those that the panel was offered
    follow_link,    // `link`
    select_event,   // `event`
  };
  Kind kind = Kind::none;
  std::size_t number = 0;
  std::string response;
  ProseLink link;
  EventId event = EventId::none;
};

// What the main button does now: Next, Run and find out, or Finish. A key can ask for the same.
LessonRequest onward_request(const LessonPlayer& lesson);

// Does nothing with the kinds that are the window's.
void carry_out(const LessonRequest& request, LessonPlayer& lesson);

}  // namespace loopscope
