// The screen on which a run is stepped through.
#pragma once

#include <set>

#include "course/format/panel.h"
#include "model/run/rerun.h"
#include "ui/editor/editor.h"
#include "ui/panels/tabbed_card.h"
#include "ui/workspace/accordion.h"
#include "ui/workspace/bookmarks.h"
#include "ui/workspace/controls.h"
#include "ui/workspace/explore/explorer.h"
#include "ui/workspace/findings.h"
#include "ui/workspace/outside_menu.h"
#include "ui/workspace/presenter/presenter.h"
#include "ui/workspace/splits.h"

namespace loopscope {

// What surrounds the run: a lesson, or nothing but its name.
struct RunContext {
  std::string title;
  std::optional<SidePanel> side;
  std::optional<std::set<Panel>> panels;  // none: the usual ones
  bool picking = false;                  // a click on an event is an answer, and does not select it
  std::string problem;                   // why the source that was last saved did not run
  bool is_lesson = false;                // which is told of mistakes only if it lists that panel
  bool without_libevent = false;         // is known before the run has shown it
  std::string_view way_out = "Lessons";  // the label of the button that leaves
  WhatIf::Starter start_again;           // empty if the program cannot be run again
  Editor* editor = nullptr;              // of the program's files, where they can be changed
  std::optional<Panel> focus;            // the picture that gets the room
  std::vector<Control> controls_named;   // shown as buttons, even if they are usually in the menu
  std::optional<Control> press_due;      // with a side panel, no other is the main button
};

struct WorkspaceRequests {
  bool lessons = false;
  bool restart = false;
  std::optional<EventId> event;
  std::optional<int> heap_slot;
};

// It remembers how one run is being looked at. Make another for another run.
class Workspace {
 public:
  WorkspaceRequests draw(Frame& frame, Player& player, const RunContext& context);
  // For a picture of one panel, which then fills the screen.
  void draw_alone(Frame& frame, const Player& player, Panel panel);

  // While presenting, `draw` walks the bookmarks. To show something else, call `present` in its
  // place, with a run that has started.
  [[nodiscard]] bool presenting() const { return presenting_; }
  void begin_presenting() { presenting_ = true; }
  void present(Frame& frame, Player& player, const Slide& slide,
               const WhatIf::Starter& start_again);

  // Lets the run go on. True if it should be drawn again although the user has done nothing.
  bool poll(Player& player);
  // The same, for a program that runs again when it is saved.
  bool poll(std::unique_ptr<Player>& player, Rerun& rerun);
  // The same, for a run that "What if?" may replace.
  bool poll(std::unique_ptr<Player>& player, const WhatIf::Adopter& adopt);
  // Replaces a run with a new one of the same program, which is looked at in the same way.
  void restart(std::unique_ptr<Player>& player, std::unique_ptr<Player> fresh);

  void select(EventId event) { selected_ = event; }
  void prefer(TabbedCard::Tab tab) { tabs_.tab = tab; }
  void show_editor();
  [[nodiscard]] bool shows_editor() const;
  // Puts away what the user opened for another page, and stays in this function, if any.
  void begin_page(const std::string& function);
  void show_side() { tabs_.side_in_front = true; }
  // Keeps the splitters and the choice of panels, for a new run of the same program.
  void forget_run();

  PanelMemory panel_memory;

 private:
  Scene scene_of(Frame& frame, const Player& player, Requests& requests);
  [[nodiscard]] std::set<Panel> shown_panels(const Scene& scene, const RunContext& context) const;
  // Cuts its rows from `box`.
  void draw_toolbar(Frame& frame, Rect& box, Player& player, const RunContext& context,
                    WorkspaceRequests& requests);
  bool draw_more_menu(Frame& frame, Rect& row, Player& player);
  void draw_base_menu(Scene& scene, Rect& row);
  void draw_findings(Scene& scene, Rect& box, const RunContext& context);
  void draw_run(Frame& frame, Scene& scene, Rect box, const Player& player,
                const RunContext& context);
  Slot steady_slot(const Scene& scene, Panel panel);
  Column picture_slots(const Scene& scene, const RunContext& context);
  void add_output(const Scene& scene, Column& column, const RunContext& context);
  void draw_unused(Scene& scene, Rect& box, const RunContext& context);
  // In these, `side` is given only when it has no column of its own.
  void draw_column(Scene& scene, Rect box, const Column& column, const RunContext& context,
                   const SidePanel* side);
  void draw_columns(Scene& scene, Rect box, const RunContext& context, const SidePanel* side);
  void draw_stacked(Scene& scene, Rect box, const RunContext& context, const SidePanel* side);
  static bool needs_one_column(Rect screen);
  void draw_one_column(Frame& frame, Scene& scene, Rect box, const Player& player,
                       const RunContext& context);
  void draw_panel(Scene& scene, Rect box, Panel panel);
  void present_bookmarks(Frame& frame, Player& player, const RunContext& context);
  void obey_editor_keys(Frame& frame, const Player& player, const RunContext& context);
  std::vector<Tool> tools(const RunContext& context);
  [[nodiscard]] bool editor_is_enlarged(const RunContext& context) const;
  void draw_enlarged_editor(Scene& scene, Rect box, const RunContext& context,
                            const SidePanel* side);
  void draw_editor_alone(Canvas& canvas, Rect& box, const RunContext& context) const;
  static bool asks_to_present(const Frame& frame);
  void obey(const Frame& frame, Player& player, const Requests& requests, bool picking);

  Controls controls_;
  TabbedCard tabs_;
  Explorer explorer_;
  OutsideMenu outside_;
  FindingsStrip findings_;
  Splits splits_;
  Accordion accordion_;
  Bookmarks bookmarks_;
  Presenter presenter_;
  bool presenting_ = false;
  Motion motion_;
  EventId selected_ = EventId::none;
  BaseId pinned_ = BaseId::none;  // none: follow the base that is stepping
  std::optional<StepIndex> step_drawn_;
  // What can change while the run stays on one step. Step 0 comes before the program has loaded,
  // and so before its source is known.
  struct Background {
    bool ended = false;
    std::size_t gaps = 0;
    std::size_t files = 0;
    std::size_t classes = 0;
    bool operator==(const Background&) const = default;
  };
  Background polled_;
  int frames_on_step_ = 0;
  std::set<Panel> shown_;            // in the last frame
  std::map<Panel, bool> overruled_;  // by the user
  std::map<Panel, Slot> largest_;
  float timeline_height_ = 0;
  bool has_drawn_ = false;
};

}  // namespace loopscope
