// What the flags of `export` say about its pictures. Each function throws Error.
#pragma once

#include "course/format/lesson.h"
#include "desktop/commands/export.h"
#include "ui/render/paint.h"

namespace loopscope {

struct PictureChoices {
  std::optional<Panel> panel;  // none: the whole window
  std::optional<PixelSize> size;
  bool dark = false;

  // The smallest size at which the picture looks right.
  [[nodiscard]] Point layout() const;
  [[nodiscard]] PixelSize pixels() const;
};

PictureChoices picture_choices_from(const ExportArguments& arguments, int longest_side);

// Those of --steps or else of --step.
std::vector<StepIndex> steps_from(const ExportArguments& arguments, const Trace& trace,
                                  std::size_t most);

// None for an empty name.
EventId event_from(const std::string& name, const Trace& trace);

}  // namespace loopscope
