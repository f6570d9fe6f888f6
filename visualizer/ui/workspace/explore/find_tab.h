// The Find tab: what to run to, and which events to hide.
#pragma once

#include "model/run/player.h"
#include "trace/bits.h"
#include "ui/scene/scene.h"

namespace loopscope {

struct Query {
  Direction direction = Direction::forwards;
  Player::Goal goal;
  std::string what;           // to follow "a step": "in event_add"
  std::string advice;         // if there is no such step
  Micros not_before{};        // see Player::find
  bool or_backwards = false;  // if there is no later step
};

struct FindRequests {
  std::optional<Query> query;
  std::optional<std::string> mistake;  // in what was typed
  std::vector<std::string> toggled;    // events to hide, or to show again
};

class FindTab {
 public:
  void draw(Scene& scene, Rect box, FindRequests& requests);
  void focus() { wants_keyboard_ = true; }

 private:
  void draw_words(Scene& scene, Rect row, FindRequests& requests);
  void draw_flag(Scene& scene, Rect row, FindRequests& requests);
  void draw_function(Scene& scene, Rect row, FindRequests& requests);
  void draw_time(Scene& scene, Rect row, FindRequests& requests);

  std::string words_;
  std::string function_;
  std::string time_;
  std::string filter_;  // of the events' names
  int flag_ = flag::active;
  bool wants_keyboard_ = false;
};

Query event_query(const Scene& scene, EventId event, Direction direction);
Query line_query(const Trace& trace, SourceLine line, Direction direction);

// Backwards while Shift is held.
Direction direction_held();

}  // namespace loopscope
