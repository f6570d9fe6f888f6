// The card with tabs for what is read rather than looked at: source, fields and, in a small window,
// the lesson.
#pragma once

#include <functional>

#include "ui/panels/source.h"

namespace loopscope {

// A lesson, or anything else that stands beside the run.
struct SidePanel {
  std::string title;
  std::function<void(Scene&, Rect)> draw;  // draws its own card
};

// A tab whose contents someone else draws, inside the card.
struct Tool {
  std::string_view title;
  std::function<void(Scene&, Rect)> draw;
  std::string subject = {};  // follows the title, if there is room
};

class TabbedCard {
 public:
  enum class Tab : std::uint8_t { following, reactor, program, fields };

  // `side` is given only when it has no column of its own. Each tool is a tab that covers the
  // source.
  void draw(Scene& scene, Rect box, const SidePanel* side, std::span<const Tool> tools = {});
  void draw_source(Scene& scene, Rect box, bool large = false);
  // The line that either of those would light.
  std::optional<SourceLine> line_on_show(const Scene& scene);

  void forget_run();
  void open_fields();
  void close_fields();  // back to the tab that was showing before

  void open_tool(std::string_view title);
  void close_tool() { tool_.clear(); }
  [[nodiscard]] bool shows_tool() const { return !tool_.empty() && !side_covers_; }
  [[nodiscard]] bool shows_tool(std::string_view title) const { return tool_ == title; }
  [[nodiscard]] bool shows_fields() const {
    return tab == Tab::fields && tool_.empty() && !side_covers_;
  }

  // `following` shows whichever source the step is in.
  Tab tab = Tab::following;
  // While this function is on the call stack, it is shown in place of those that it calls.
  std::string watched;
  bool shows_trace_lines = false;
  bool side_in_front = false;  // of that tab, if the side panel is here at all

 private:
  struct Lines {
    std::optional<SourceLine> reactor;
    std::optional<SourceLine> program;
    bool in_program = false;
    bool in_outer_frame = false;
    std::string reactor_function;
  };

  Lines lines_at_step(const Scene& scene);
  [[nodiscard]] bool shows_program(const Lines& lines) const;
  void draw_tabs(Scene& scene, Rect row, const Lines& lines, const SidePanel* side,
                 std::span<const Tool> tools);
  void draw_lines(Scene& scene, Rect box, const Lines& lines);

  void draw_side(Scene& scene, Rect box, const Lines& lines, const SidePanel& side);

  SourceView view_;
  std::string tool_;          // the title of the one that is open
  bool side_covers_ = false;  // in the last frame
  bool whole_stack_ = false;
  bool side_was_in_front_ = false;
  Tab before_fields_ = Tab::following;
  // `current_line` reads a whole file, so its latest answer is kept.
  std::pair<StepIndex, PlaceId> asked_about_{0, PlaceId::none};
  SourceLine answer_;
};

}  // namespace loopscope
