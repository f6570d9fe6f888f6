// Gives events and other objects their names. A name is never given to two things, so that it can
// be used to find one, and it is true at every step at which a thing has it.
#pragma once

#include <unordered_map>
#include <utility>

#include "trace/contents.h"

namespace loopscope {

// What a thing should be called, and what tells it from others that want the same: "fd 7".
struct WantedName {
  std::string name;
  std::string distinction;
};

// From when something is true of a thing. Once it has changed, `start` also means from now on.
enum class Since : std::uint8_t { start, now };

class Names {
 public:
  explicit Names(Trace& trace) : trace_(trace) {}

  [[nodiscard]] const Identity& latest(Thing thing) const {
    return trace_.identity(thing, SIZE_MAX);
  }

  // A free name, or the one that this thing had when it last wanted the same.
  std::string choose(Thing thing, const WantedName& wanted, Since since);
  // Frees a name that no step is to show.
  void take_back(Thing thing, const std::string& name);

  void set(Thing thing, Identity identity, Since since, StepIndex now);

  // The things whose first identity has been corrected since the last call.
  std::vector<Thing> take_corrected() { return std::exchange(corrected_, {}); }

 private:
  [[nodiscard]] bool corrects_first(Thing thing, Since since) const {
    return since == Since::start && &latest(thing) == &trace_.first_identity(thing);
  }

  Trace& trace_;
  std::unordered_map<std::string, Thing> holders_;
  std::unordered_map<std::string, int> twins_;  // how many numbers each name has given out
  std::map<std::pair<Thing, std::string>, std::string> numbered_;  // by holder and wanted name
  std::vector<Thing> corrected_;
};

}  // namespace loopscope
