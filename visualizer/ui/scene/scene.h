// What every panel draws from, and where it leaves what the user asked for.
#pragma once

#include <optional>
#include <set>

#include "model/replay/replay.h"
#include "trace/action.h"
#include "trace/call_stack.h"
#include "ui/kit/widgets.h"
#include "ui/scene/motion.h"
#include "ui/scene/panel_memory.h"

namespace loopscope {

struct Requests {
  std::optional<EventId> event;  // was clicked
  std::optional<int> heap_slot;  // was clicked, along with its event
  std::optional<StepIndex> go_to;
  std::optional<Action> action;
  std::optional<SourceLine> run_to;    // its number was clicked
  std::optional<std::string> address;  // of a web page, which was clicked
};

struct Scene {
  Canvas& canvas;
  const Replay& replay;  // it has started
  Motion& motion;
  Requests& requests;
  BaseId base_id = BaseId::none;  // the base on show
  EventId selected = EventId::none;
  bool live = false;           // the program can be acted on
  bool just_moved = false;     // this is the first frame of this step
  StepIndex last_known = 0;    // nothing later may be shown
  bool future_hidden = false;  // until a prediction is answered
  std::span<const Bookmark> bookmarks;
  const std::set<std::string>* hidden_events = nullptr;
  PanelMemory* memory = nullptr;  // none where panels cannot be adjusted

  [[nodiscard]] const Theme& theme() const { return canvas.theme; }
  [[nodiscard]] const Trace& trace() const { return replay.trace(); }
  [[nodiscard]] const State& state() const { return replay.state(); }
  [[nodiscard]] const Record& record() const { return trace().records[replay.step()]; }
  [[nodiscard]] const BaseState& base() const { return state().base(base_id); }
  [[nodiscard]] const EventState& event(EventId id) const { return state().event(id); }
  [[nodiscard]] const std::string& name(EventId id) const {
    return trace().identity(id, replay.step()).name;
  }
  [[nodiscard]] bool hidden(EventId id) const {
    return hidden_events != nullptr && hidden_events->contains(name(id));
  }
  [[nodiscard]] bool modern() const { return trace().engine == Engine::modern; }

  // Whether the present step is about this topic, on the base on show.
  [[nodiscard]] bool lit(Topic topic) const {
    return meaning_of(record().kind).topic == topic &&
           (record().base == base_id || record().base == BaseId::none);
  }
  [[nodiscard]] bool lit(Topic topic, EventId id) const {
    return lit(topic) && record().event() == id;
  }
};

}  // namespace loopscope
