// Holds what has been observed until the step that it belongs to is added.
#pragma once

#include <unordered_map>

#include "runner/outside/outside_driver.h"
#include "trace/io_call.h"

namespace loopscope {

class Observations {
 public:
  explicit Observations(Trace& trace) : trace_(trace) {}

  // A Note::observation. One that makes no sense is dropped.
  void take(const probe::Message& message, PlaceId place, Clients& clients);
  // The coming step is this.
  void note_client(const Happening& happening);
  // The coming step ends this call.
  void note_call(int descriptor, IoCall call);
  // The coming step is the runner's own, so the kernel was not asked.
  void note_unmeasured();
  // Nor is it for any step from now on.
  void stop_measuring();

  void attach(StepIndex step, ThreadId thread) {
    if (!waiting_.empty()) attach_waiting(step, thread);
  }

 private:
  struct Waiting {
    Observation observation;
    std::optional<ThreadId> thread;  // if only a step of this one will do
  };
  struct KnownClient {
    std::int64_t number;
    std::int64_t name;
  };

  void attach_waiting(StepIndex step, ThreadId thread);

  Trace& trace_;
  std::vector<Waiting> waiting_;
  std::unordered_map<std::string, KnownClient> clients_;
  bool has_measured_ = false;
};

}  // namespace loopscope
