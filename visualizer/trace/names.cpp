#include "trace/names.h"

#include <fmt/format.h>

namespace loopscope {

// The first to want a name gets it, and a later one never changes that.
std::string Names::choose(Thing thing, const WantedName& wanted, Since since) {
  if (corrects_first(thing, since)) {
    const std::string& former = latest(thing).name;
    take_back(thing, former);
    // A number that it was given a moment ago is free again.
    if (int& twins = twins_[wanted.name]; former == fmt::format("{}#{}", wanted.name, twins + 1))
      --twins;
  }
  const auto claim = [&](const std::string& name) {
    return holders_.try_emplace(name, thing).first->second == thing;
  };
  if (claim(wanted.name)) return wanted.name;
  if (const auto had = numbered_.find({thing, wanted.name}); had != numbered_.end())
    return had->second;

  std::string name = fmt::format("{} ({})", wanted.name, wanted.distinction);
  if (!wanted.distinction.empty() && claim(name)) return name;
  do {
    name = fmt::format("{}#{}", wanted.name, ++twins_[wanted.name] + 1);
  } while (!claim(name));
  return numbered_[{thing, wanted.name}] = name;
}

void Names::take_back(Thing thing, const std::string& name) {
  holders_.erase(name);
  numbered_.erase({thing, name.substr(0, name.rfind('#'))});
}

void Names::set(Thing thing, Identity identity, Since since, StepIndex now) {
  if (identity == latest(thing)) return;
  if (!corrects_first(thing, since)) return trace_.add({thing, now, std::move(identity)});
  trace_.first_identity(thing) = std::move(identity);
  if (corrected_.empty() || corrected_.back() != thing) corrected_.push_back(thing);
}

}  // namespace loopscope
