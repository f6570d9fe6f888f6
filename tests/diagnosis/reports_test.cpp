// Programs that reproduce public bug reports. KIND.c makes that mistake, and KIND_ok.c is a correct
// one that looks like it.
#include <ctime>
#include <map>

#include "diagnosis/runs.h"
#include "visualizer/runner/sample_program.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

Trace report_run(const std::string& file) {
  return record_run({.program = {diagnosis_folder / "reports" / file},
                     .engine = Engine::modern,
                     .clock = Clock::virtual_time,
                     .max_steps = 200'000,
                     .time_limit = 60s},
                    Streams::captured);
}

}  // namespace

TEST_CASE("each report gets its cause at its line, and every other program gets nothing") {
  const std::map<std::string, std::string> expected{
      {"accept-spin.c", "accept-spin on_accept.listener:24"},
      {"active-skips-tick.c", "active-skips-tick poll_sensor:25"},
      {"added-after-loop.c", "added-after-loop request:22"},
      {"busy-poll.c", "busy-poll :16"},
      {"child-signal-to-parent.c", "child-signal-to-parent on_term:23"},
      {"del-deadlock.c", "del-deadlock keepalive:32"},
      {"del-no-wakeup.c", "del-no-wakeup tick:23"},
      {"edge-not-drained.c", "edge-not-drained on_reply:12"},
      {"epipe_spin.c", "write-spin flush_out:12"},
      {"free-drops-output.c", "free-drops-output on_read.ev_write:12"},
      {"high-watermark-spin.c", "high-watermark-spin on_read.ev_read:11"},
      {"input-left-behind.c", "input-left-behind on_read.ev_read:14"},
      {"loop-fd-closed.c", "loop-fd-closed :10"},
      {"low-watermark-stall.c", "low-watermark-stall on_read.ev_read:25"},
      {"no-base.c", "no-base ring:14"},
      {"output-unbounded.c", "output-unbounded bufferevent.ev_write:14"},
      {"read-not-enabled.c", "read-not-enabled on_read.ev_read:22"},
      {"read-spin.c", "read-spin on_request:10"},
      {"self_activation.c", "spin again:4"},
      {"sigpipe.c", "sigpipe on_event.ev_write:22"},
      {"timeout-disables.c", "timeout-disables on_read.ev_read:10"},
      {"timeout-kept.c", "timeout-kept on_client:15"},
      {"wait-in-callback.c", "wait-in-callback on_read.ev_read:16"},
  };
  for (const auto& entry : std::filesystem::directory_iterator(diagnosis_folder / "reports")) {
    const std::string file = entry.path().filename();
    if (file.starts_with('.')) continue;
    INFO(file);
    const Trace trace = report_run(file);
    REQUIRE(!trace.records.empty());
    CHECK(summary_of(trace) == (expected.contains(file) ? expected.at(file) + '\n' : ""));
  }
}

TEST_CASE("a wait in event_del counts as time spent blocked") {
  const Trace trace = report_run("del-deadlock.c");
  Diagnosis diagnosis(trace);
  diagnosis.read();
  CHECK(says(diagnosis.account().at(1).text, "The main thread spent 1 s blocked elsewhere"));
}

TEST_CASE("a write that keeps failing is not told to wait for data") {
  const Finding finding = diagnose(report_run("epipe_spin.c")).at(0);
  CHECK(says(finding.text, "fails with EPIPE"));
  CHECK(says(finding.fix, "close the descriptor"));
}

TEST_CASE("where a trace cannot know that there is a mistake, its steps say what happened") {
  const auto says_in = [](const char* file, Step kind, const char* words) {
    return std::ranges::any_of(sentences_of(report_run(file), kind),
                               [&](const std::string& sentence) { return says(sentence, words); });
  };
  CHECK(says_in("activation_lost.c", Step::deactivated, "EV_WRITE is forgotten"));
  CHECK(says_in("merged_activations.c", Step::result_merged, "not queued twice"));
  CHECK(says_in("dispatch_interval.c", Step::limits_not_applied, "only to priority 2"));
  CHECK(says_in("partial_message.c", Step::buffer_read, "knows nothing of messages"));
}

TEST_CASE("a timer is too fine only for a coarse clock") {
  timespec tick{};
  clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
  SampleProgram program(R"(#include <event2/event.h>
  static void sample(int fd, short what, void* self) { static int calls; if (++calls == 200) event_del(self); }
  int main(int count, char** words) {
    struct event_config* config = event_config_new();
    if (count > 1) event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER);
    struct event_base* base = event_base_new_with_config(config);
    event_add(event_new(base, -1, EV_PERSIST, sample, event_self_cbarg()), &(struct timeval){0, 300});
    event_base_dispatch(base);
  })");
  program.spec.clock = Clock::real;
  // Only a program that has loopscope's own streams reads the kernel's clocks.
  const auto findings = [&] { return diagnose(record_run(program.spec, Streams::passed_through)); };
  if (tick.tv_nsec > 2'000'000) {
    const std::vector<Finding> coarse = findings();
    REQUIRE(coarse.size() == 1);
    CHECK(coarse[0].pitfall == Pitfall::timer_too_fine);
  }
  program.spec.arguments = {"precise"};
  CHECK(findings().empty());
}
