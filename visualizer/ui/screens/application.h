// The whole application: the lesson list, and whichever activity has been opened from it.
#pragma once

#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/kit/screen.h"
#include "ui/screens/reference/link_follower.h"

namespace loopscope {

class Application : public Screen, private UserStore {
 public:
  explicit Application(Host& host);

  void open(std::unique_ptr<Activity> activity) {
    links_.close();
    activity_ = std::move(activity);
  }
  [[nodiscard]] bool shows_home() const { return !activity_ && links_.open_activity() == nullptr; }
  [[nodiscard]] bool shows_reference() const { return links_.open_activity() != nullptr; }
  void close_reference() { links_.close(); }
  // Null on the home screen.
  [[nodiscard]] const Activity* activity() const { return activity_.get(); }
  void tell(const std::string& notice) override { notice_ = notice; }

  void draw(Frame& frame) override;
  bool poll() override;
  bool may_quit() override;

 private:
  bool save_file(const std::string& name, std::string_view bytes) override;
  std::map<std::string, BookmarkNotes>& bookmarks() override { return host_.progress().bookmarks; }

  [[nodiscard]] const Activity* in_front() const;
  void draw_screen(Frame& frame);
  void draw_home(Frame& frame);
  bool draw_exercises(Frame& frame, Rect& row, Rect box);
  void draw_own_program_buttons(Canvas& canvas, Rect& row);
  void draw_notice(Frame& frame);
  void keep_progress();

  Host& host_;
  std::unique_ptr<Activity> activity_;
  LinkFollower links_{host_};
  Appearance kept_appearance_;
  std::string notice_;
  std::string good_news_;      // the last notice that was no complaint
  bool on_exercises_ = false;  // the home screen's other page
};

}  // namespace loopscope
