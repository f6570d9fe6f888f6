// The steps that the user has marked, their notes, and saving the run with them.
// Each change is kept with the user's progress, and is back when the run is next opened.
#pragma once

#include "model/run/player.h"
#include "ui/kit/frame.h"
#include "ui/scene/scene.h"

namespace loopscope {

class Bookmarks {
 public:
  // Takes those that the first run came with. They outlast a restart, and keep their step numbers.
  void adopt(const Trace& trace);

  // Once there are bookmarks, cuts their menu's button from the right of `row`, and then the
  // present step's note if it has one.
  void draw(Frame& frame, Scene& scene, Rect& row);
  void open() { asked_for_ = true; }
  // Page Down goes to the next bookmark, and Page Up to the one before.
  void obey_page_keys(const Frame& frame, Player& player) const;

  [[nodiscard]] const std::vector<Bookmark>& all() const { return marks_; }
  [[nodiscard]] const Bookmark* at(StepIndex step) const;
  [[nodiscard]] std::string count_text(StepIndex step) const;  // "2 of 5", or "step 40"

 private:
  // Takes the bookmarks that were kept for this run, in place of its own.
  void recall(const Frame& frame, const Trace& trace);
  void keep(UserStore& store);
  // Saves the run so far as a file, to open at the present step.
  void save(Frame& frame, const Replay& replay);
  void draw_editor(Frame& frame, Popup& menu, StepIndex step, bool adding);
  void draw_list(Scene& scene, Popup& menu);
  void draw_saving(Frame& frame, const Scene& scene, Popup& menu);

  std::vector<Bookmark> marks_;  // in order of steps
  std::vector<Bookmark> saved_;  // in a file
  std::vector<Bookmark> kept_;   // in the store, under `run_key_`
  std::string run_key_;
  std::string file_name_;
  bool adopted_ = false;
  bool asked_for_ = false;
  int frames_to_focus_ = 0;
};

}  // namespace loopscope
