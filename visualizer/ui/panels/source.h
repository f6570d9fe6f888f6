// Source text with a line lit, and the call stack that led there.
#pragma once

#include <map>

#include "course/reference/upstream.h"
#include "trace/call_stack.h"
#include "ui/panels/source_listing.h"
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
  bool shows_trace_lines = false;
  bool large = false;  // for a projector

 private:
  struct File {
    std::vector<CodeLine> lines;
    // These are empty for the program's files.
    std::vector<bool> trace_lines;
    std::map<int, UpstreamPlace> upstream;  // by the line of a definition
  };
  struct Layout {
    FileId file = FileId::none;
    Face face = Face::mono;
    float room = 0;
    bool with_trace_lines = false;

    bool operator==(const Layout&) const = default;
  };

  const File& file_of(const Trace& trace, FileId file);
  void draw_row(Scene& scene, Rect row, const SourceRow& text, float numbers, bool lit);

  std::map<FileId, File> files_;
  Layout layout_;
  std::vector<SourceRow> rows_;  // in that layout
  SourceLine scrolled_to_;
  Rect scrolled_in_;
  int frames_to_scroll_ = 0;
};

// Cuts a link to libevent's own source from the right of `row`.
void draw_upstream_link(Scene& scene, Rect& row, const UpstreamPlace& place);

// The name that a tab shows: "classic/loop.cpp", "program.c".
std::string short_file_name(const SourceFile& file);

// The present step or, since what happens outside has no line of its own, where the program last
// was.
const Record& record_with_a_line(const Scene& scene);

}  // namespace loopscope
