// Source text with a line lit, and the call stack that led there.
#pragma once

#include <map>

#include "trace/call_stack.h"
#include "ui/kit/syntax.h"
#include "ui/scene/scene.h"

namespace loopscope {

// Remembers only what makes drawing quick and scrolling calm.
class SourceView {
 public:
  // `running` is false for a line that is only waiting for a call to return.
  void draw(Scene& scene, Rect box, SourceLine line, bool running);
  // A single line of another file, with its name. Returns true if it was clicked.
  bool draw_strip(Scene& scene, Rect row, SourceLine line);

  bool runs_to_lines = false;  // someone obeys a click on a line's number

 private:
  const std::vector<CodeLine>& lines_of(const Trace& trace, FileId file);

  std::map<FileId, std::vector<CodeLine>> lines_;
  SourceLine scrolled_to_;
  Rect scrolled_in_;
  int frames_to_scroll_ = 0;
};

// The name that a tab shows: "classic/loop.cpp", "program.c".
std::string short_file_name(const SourceFile& file);

// The present step or, since what happens outside has no line of its own, where the program last
// was.
const Record& record_with_a_line(const Scene& scene);

// Returns the frame that was clicked, if any.
std::optional<PlaceId> draw_call_stack(Scene& scene, Rect box);

}  // namespace loopscope
