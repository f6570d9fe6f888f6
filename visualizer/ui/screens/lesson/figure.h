// The pictures of one step, laid out for paper: each at the size that shows all it holds.
#pragma once

#include "course/format/lesson.h"
#include "ui/kit/screen.h"
#include "ui/scene/scene.h"
#include "ui/workspace/findings.h"

namespace loopscope {

class Figure : public Screen {
 public:
  // The page says which pictures, labels and source. Nothing after `last_known` is shown.
  Figure(const Replay& replay, const Page& page, StepIndex last_known,
         std::optional<RunBeside> beside = {});

  void draw(Frame& frame) override;
  bool poll() override { return false; }

  bool shows_labels = false;  // which are true only of the page's own step

  // Drawing it finds these out. The size is zero if it has no picture.
  Point size;
  std::optional<SourceLine> source_line;
  std::vector<PlaceId> stack;
  std::map<std::string, Colour> event_colours;  // of those that the page names

 private:
  [[nodiscard]] std::vector<Panel> pictures(const Scene& scene);
  [[nodiscard]] Point size_wanted(const Scene& scene, Panel panel) const;
  std::vector<std::pair<Panel, Rect>> arrange(const Scene& scene);

  const Replay& replay_;
  const Page& page_;
  StepIndex last_known_;
  PanelMemory memory_;
  FindingsStrip findings_;
};

}  // namespace loopscope
