// What the panels keep from one frame to the next.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "model/replay/replay.h"

namespace loopscope {

struct TimelineView {
  std::optional<bool> by_time;  // none: by time, unless the whole run takes none
  // What is on show, in microseconds or steps. With a span of zero it is the whole run.
  double start = 0;
  double span = 0;
  std::size_t first_lane = 0;
};

// Another run, whose threads and clients the timeline draws below those of the run on show.
struct RunBeside {
  const Replay* replay = nullptr;  // null until it has started
  std::string title;
  std::string own_title;
};

struct PanelMemory {
  TimelineView timeline;
  std::optional<RunBeside> beside;
  std::set<std::string, std::less<>> names_on_page;  // the fields among them come first

  bool can_act = false;          // on the program at this step, live or by running it again
  bool steps_to_action = false;  // a button asked for an action, and the run should go on to it
  std::string line_to_send;
  std::optional<std::size_t> connection_wanted;  // a row to scroll to
  ObjectId buffer_chosen = ObjectId::none;       // to be kept on show
};

}  // namespace loopscope
