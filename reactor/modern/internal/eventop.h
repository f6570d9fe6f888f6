// A back end is one way of asking the kernel which descriptors are
// ready. In 2.1 it knows nothing of events or signals: the evmap
// tells it what to watch, and it tells the evmap what is ready.
// libevent's struct eventop (event-internal.h) is both of the
// types below.
#pragma once

#include <array>

#include "support/memory.h"
#include "support/time.h"
#include "trace/step.h"

struct event_base;

namespace loopscope {

// A running back end, which belongs to one base.
class Backend {
 public:
  explicit Backend(event_base& base) : base_(base) {}
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  // `old` is what the descriptor was watched for, and `events` what
  // to add or remove, perhaps with EV_ET. `fdinfo` is a number that
  // the evmap keeps for the back end. Each gives 0 or -1.
  virtual int add(int fd, short old, short events, int& fdinfo) = 0;
  virtual int del(int fd, short old, short events, int& fdinfo) = 0;

  // Waits, without the base's lock, and then activates the events
  // of the ready descriptors. Gives 0 or -1.
  virtual int dispatch(Wait wait) = 0;

  // What event_base_get_method answers.
  [[nodiscard]] virtual const char* name() const;

 protected:
  // Gives dispatch's result after a wait that failed.
  [[nodiscard]] int failed_wait() const;

  // Where to begin a scan of this many descriptors.
  int scan_start(int count);

  // Hands a ready descriptor to the evmap.
  void report_ready(int fd, short conditions);

  event_base& base_;  // the base that it waits for
};

// What is known of a back end before it is started.
struct eventop {
  const char* name;         // as a configuration names it
  const char* disabled_by;  // the variable that switches it off
  Method method;            // as a step names it
  int features;             // EV_FEATURE_ bits
  Owned<Backend> (*init)(event_base& base);  // empty on failure
};

extern const eventop epollops, pollops, selectops;

// In order of preference.
inline constexpr std::array eventops{&epollops, &pollops,
                                     &selectops};

}  // namespace loopscope
