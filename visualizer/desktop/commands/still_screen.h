// The window, or one of its panels, as an exported picture shows it.
#pragma once

#include "course/format/lesson.h"
#include "desktop/commands/picture_choices.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

class StillScreen : public Screen {
 public:
  // A lesson's picture has the panels of the latest page that the player has reached by now.
  StillScreen(Player& player, const std::optional<Lesson>& lesson, const PictureChoices& choices,
              EventId selected);

  void draw(Frame& frame) override;
  bool poll() override { return false; }

 private:
  Player& player_;
  std::optional<Panel> panel_;
  RunContext context_;
  Workspace workspace_;
};

}  // namespace loopscope
