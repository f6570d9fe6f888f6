// Sets the workspace up as a lesson's page asks.
#pragma once

#include "course/playback/lesson_player.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

// For when the run has arrived on the page.
void arrange_for_page(Workspace& workspace, const LessonPlayer& lesson);

// Without a title, a side panel or anything about running the program again.
RunContext context_of_page(const LessonPlayer& lesson);

// Hands a click on the picture to the question that waits for it.
void answer_by_click(const WorkspaceRequests& requests, LessonPlayer& lesson);

}  // namespace loopscope
