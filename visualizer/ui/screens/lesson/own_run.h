// The student's own copy of a lesson's program, which takes the place of the lesson's run.
#pragma once

#include "course/playback/change_trial.h"
#include "course/playback/lesson_player.h"
#include "ui/host/host.h"
#include "ui/workspace/workspace.h"

namespace loopscope {

class OwnRun {
 public:
  // The host must run programs.
  OwnRun(Host& host, LessonPlayer& lesson, Workspace& workspace);

  // Opens the editor where the page's change goes.
  void edit();
  // For "Run and find out". The lesson shows the answer once the student's change has run.
  void find_out();

  bool poll();
  // Cuts a card from the bottom of `box`. True if the student asks for the lesson's run.
  bool draw_card(Canvas& canvas, Rect& box);

  RunSpec spec;
  Rerun rerun;
  std::unique_ptr<Player> player;
  Editor editor;

 private:
  void follow_page();
  void try_saved_text();
  void type_change();
  [[nodiscard]] Document* changed_document();
  [[nodiscard]] std::string status() const;

  LessonPlayer& lesson_;
  Workspace& workspace_;
  const Player* polled_ = player.get();

  // All of these are about one page.
  std::string page_;
  std::size_t file_ = 0;
  std::string before_;    // the lesson's text of that file, without the page's change
  std::string after_;     // and with it; empty if the page has none
  bool awaited_ = false;  // the student has asked to find out
  std::optional<ChangeTrial> trial_;
  std::optional<ChangeTrial::Outcome> outcome_;
};

// Each cuts a card from the bottom of `box`. The first two return true if the offer is taken.
bool draw_recording_card(Canvas& canvas, Rect& box, bool offers_run);
bool draw_own_copy_offer(Canvas& canvas, Rect& box);
void draw_no_own_copy_card(Canvas& canvas, Rect& box);

}  // namespace loopscope
