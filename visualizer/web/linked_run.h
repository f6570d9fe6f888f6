// A lesson's recording without its pages, for an address that lies past an unanswered question.
#pragma once

#include "ui/screens/lesson/lesson_activity.h"

namespace loopscope {

class LinkedRun : public Activity {
 public:
  LinkedRun(const Lesson& a_lesson, std::unique_ptr<Player> a_player)
      : lesson(a_lesson), player(std::move(a_player)) {}

  Then draw(Frame& frame) override {
    const WorkspaceRequests requests = workspace_.draw(
        frame, *player, {.title = lesson.numbered_title(), .way_out = "Open the lesson"});
    if (requests.restart) player->go_to(0);
    return requests.lessons ? Then::leave : Then::stay;
  }
  bool poll() override { return workspace_.poll(*player); }
  [[nodiscard]] Sequel sequel() const override { return {.lesson = &lesson}; }

  const Lesson& lesson;
  const std::unique_ptr<Player> player;

 private:
  Workspace workspace_;
};

}  // namespace loopscope
