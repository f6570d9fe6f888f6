// A trace of what the engine does in this process, and the state rebuilt from it.
#pragma once

#include <cerrno>
#include <map>

#include "model/replay/replay.h"
#include "trace/builder.h"
#include "trace/trace.h"

namespace loopscope::testing {

// Signals must be raised by the test itself, since it allocates as it listens.
class Recording {
 public:
  Recording() {
    static constexpr Listener relay{
        .report = [](const Report& report) { current->add(report); },
        .enter = [](const Site& site, const void*) { return current->enter(site); },
        .leave = [](std::uint32_t mark) { current->stack_.resize(mark); },
        .introduce = [](const void* event,
                        AnyFunction) { current->builder.introduce(address_of(event), 0); },
        .name = [](const void* event,
                   const char* name) { current->builder.name(address_of(event), name); },
        .alias = [](const void*, AnyFunction) {},
        .begin_object =
            [](const void* object, const char* kind) {
              current->builder.begin_object(address_of(object), kind);
            },
        .set_owner =
            [](const void* part, const void* owner) {
              current->builder.set_owner(address_of(part), address_of(owner));
            }};
    current = this;
    listener = &relay;
  }
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() { listener = nullptr; }

  // The state after the newest step.
  const State& state() {
    replay_.seek(trace.records.size() - 1);
    return replay_.state();
  }

  // The evbuffer or bufferevent that was last at this address.
  [[nodiscard]] ObjectId object_at(const auto& object) const {
    return objects_.at(object_address(object));
  }

  Trace trace;
  TraceBuilder builder{trace};

 private:
  std::uint32_t enter(const Site& site) {
    stack_.push_back(
        builder.place({.caller = stack_.back(), .function = site.function, .cause = site.cause}));
    return static_cast<std::uint32_t>(stack_.size() - 1);
  }

  void add(const Report& report) {
    const int saved_errno = errno;
    if (report.step == Step::callback_returned) stack_.pop_back();
    const PlaceId place =
        builder.place({.caller = stack_.back(), .function = report.site.function});
    builder.add(RawStep{report.step, report.index, report.value, address_of(report.event),
                        address_of(report.base), place});
    if (report.step == Step::buffer_made || report.step == Step::bufferevent_made)
      objects_[report.event] = trace.records.back().subject.object();
    if (report.step == Step::callback) {
      stack_.push_back(builder.place({.caller = place, .in_program = true}));
    }
    errno = saved_errno;
  }

  static inline Recording* current = nullptr;
  std::vector<PlaceId> stack_{PlaceId::none};
  std::map<const void*, ObjectId> objects_;
  Replay replay_{trace};
};

}  // namespace loopscope::testing
