// Choosing a program or a trace, and then stepping through it.
#pragma once

#include <set>

#include "ui/host/files.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"

namespace loopscope {

// The host must have files.
class ChooserActivity : public Activity {
 public:
  explicit ChooserActivity(Host& host);

  Then draw(Frame& frame) override;
  bool poll() override { return run_ && run_->poll(); }

 private:
  void enter(std::filesystem::path folder);
  void follow_typed_path();
  void obey();

  void draw_recent(Canvas& canvas, Rect box);
  void draw_folder(Canvas& canvas, Rect box);
  void draw_path(Canvas& canvas, Rect row);
  void draw_entries(Canvas& canvas, Rect box);
  void draw_entry(Canvas& canvas, Rect row, const FileEntry& entry);
  void draw_options(Canvas& canvas, Rect row);

  Host& host_;
  Files& files_;
  std::unique_ptr<Activity> run_;

  std::filesystem::path folder_;
  std::vector<FileEntry> entries_;
  std::string typed_;
  std::set<std::string> ticked_;  // the source files of one program
  Clock clock_ = Clock::real;
  std::string problem_;

  // Asked for in this frame.
  std::optional<std::filesystem::path> to_enter_;
  std::vector<std::string> to_open_;
};

}  // namespace loopscope
