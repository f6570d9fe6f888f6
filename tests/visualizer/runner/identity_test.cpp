// At every step, an event is called after the callback that will really run.
#include <sstream>

#include "explain/diagnosis/diagnosis.h"
#include "explain/fields.h"
#include "export/json.h"
#include "export/perfetto.h"
#include "sample_program.h"
#include "trace/file.h"

namespace loopscope::testing {
namespace {

TEST_CASE("an event that is set up again is named after its new callback from that step on") {
  const Trace recorded = stored_program("set_again.c");
  for (const Trace& trace : {recorded, read_trace(trace_bytes(recorded))}) {
    CHECK(events_of(trace, Step::event_set) == Words{"ev_signal", "idle", "on_read", "on_write"});
    CHECK(events_of(trace, Step::callback) == Words{"on_read", "on_write", "idle"});
    CHECK(events_of(trace, Step::callback_returned) == Words{"on_read", "on_write", "idle"});

    const StepIndex again = positions_of(trace, Step::event_set).back();
    Replay replay(trace);
    const auto state_at = [&](StepIndex step) {
      replay.seek(step);
      return state_json(step, replay.moment());
    };
    CHECK(says(state_at(again), R"("name":"on_write","callback":"on_write")"));
    CHECK(state_at(again).find("on_read") == std::string::npos);
    const std::vector<Field> fields = event_fields(trace, replay.state(), replay.record().event());
    CHECK(std::ranges::find(fields, "ev_callback", &Field::name)->value == "on_write");
    CHECK(state_at(again - 1).find("on_write") == std::string::npos);

    const std::vector<Finding> findings = diagnose(trace);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].text.starts_with("The callback of on_write"));
    CHECK(findings[0].event_name == "on_write");

    std::ostringstream out;
    write_perfetto(trace, out);
    CHECK(says(out.str(), R"("name":"on_write")"));
    CHECK(says(out.str(), R"("callback":"on_read")"));
  }
}

TEST_CASE("a callback that sets its event up again and then blocks is blamed by its own name") {
  const Trace trace = SampleProgram(R"(static struct event ev, other;
  static void next(int fd, short what, void* arg) {}
  static void slow(int fd, short what, void* arg) { evtimer_set(&ev, next, 0); usleep(200000); }
  int main() {
    struct timeval soon = {0, 1000};
    event_init(); evtimer_set(&ev, slow, 0); event_active(&ev, 1, 1);
    evtimer_set(&other, next, 0); evtimer_add(&other, &soon);
    event_dispatch();
  })")
                          .record();
  CHECK(diagnose(trace).at(0).event_name == "slow");
  CHECK(says(sentences_of(trace, Step::sleep_begins).at(0), "callback of slow"));
}

TEST_CASE("a state machine gets its earlier names back, and a given name stays") {
  const Trace trace = SampleProgram(R"(static void a(int fd, short what, void* arg) {}
  static void b(int fd, short what, void* arg) {}
  int main() {
    static struct event one, two, given;
    event_init();
    for (int i = 0; i < 2; i++) {
      evtimer_set(&one, a, 0); evtimer_set(&two, a, 0); evtimer_set(&one, b, 0); evtimer_set(&two, b, 0);
    }
    event_set(&two, 1, EV_WRITE, b, 0);
    loopscope_name(&given, "mine"); evtimer_set(&given, a, 0); evtimer_set(&given, b, 0);
  })")
                          .record();
  CHECK(events_of(trace, Step::event_set) ==
        Words{"ev_signal", "a", "a#2", "b", "b#2", "a", "a#2", "b", "b#2", "b#2", "mine", "mine"});
  const std::vector<StepIndex> sets = positions_of(trace, Step::event_set);
  CHECK(trace.subject(trace.records[sets[10]]).callback == "a");
  CHECK(trace.subject(trace.records[sets[11]]).callback == "b");
}

TEST_CASE("a name that tells the descriptor changes with the descriptor") {
  const Trace trace = SampleProgram(R"(static void cb(int fd, short what, void* arg) {}
  int main() {
    static struct event one, two;
    event_init(); evtimer_set(&one, cb, 0);
    event_set(&two, 0, EV_READ, cb, 0); event_set(&two, 1, EV_READ, cb, 0);
  })")
                          .record();
  CHECK(events_of(trace, Step::event_set) == Words{"ev_signal", "cb", "cb (fd 0)", "cb (fd 1)"});
}

TEST_CASE("an event is named after its callback wherever its memory lies, and however it got it") {
  CHECK(events_of(stored_program("stale_name.c"), Step::callback) ==
        Words{"old_cb", "mid_cb", "mid_cb#2", "new_cb"});

  const Trace trace = SampleProgram(R"(static void a(int fd, short what, void* arg) {}
  static void b(int fd, short what, void* arg) {}
  int main() {
    static struct event ev, copy;
    event_init(); evtimer_set(&ev, a, 0);
    copy = ev; event_active(&copy, 1, 1);
    ev.ev_callback = b; event_active(&ev, 1, 1);
    event_dispatch();
  })")
                          .record();
  CHECK(events_of(trace, Step::callback) == Words{"a#2", "b"});

  const Trace added = SampleProgram(R"(static void a(int fd, short what, void* arg) {}
  static void b(int fd, short what, void* arg) {}
  int main() {
    static struct event ev, other; struct timeval now = {0, 0};
    event_init(); evtimer_set(&ev, a, 0); evtimer_set(&other, b, 0);
    ev = other; evtimer_add(&ev, &now); event_dispatch();
  })")
                          .record();
  CHECK(events_of(added, Step::heap_pushed) == Words{"b#2"});
}

TEST_CASE("a second name holds from when it is given") {
  const Trace trace = SampleProgram(R"(static void cb(int fd, short what, void* arg) {}
  int main() {
    static struct event ev;
    event_init(); evtimer_set(&ev, cb, 0); loopscope_name(&ev, "before");
    event_active(&ev, 1, 1); event_dispatch();
    loopscope_name(&ev, "after");
    event_active(&ev, 1, 1); event_dispatch();
  })")
                          .record();
  CHECK(events_of(trace, Step::callback) == Words{"before", "after"});
}

}  // namespace
}  // namespace loopscope::testing
