// The plain form of each mistake, and its twin with the smallest change that corrects it.
#include "diagnosis/runs.h"
#include "runner/compile/source_text.h"
#include "visualizer/runner/sample_program.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

struct Sample {
  std::string file;
  std::string finding;
  std::optional<Step> shown_by;  // none where the engines differ
  std::string wrong;
  std::string right;
  std::vector<Engine> engines = both_engines;
  std::vector<Clock> clocks = both_clocks;  // for the mistake; its twin runs on both
};

const std::vector<Sample>& samples() {
  static const std::vector<Sample> all{
      {"timer_once", "timer-not-repeating on_tick:22", Step::timer_due, "event_del(&ticker);",
       "return; event_add(&ticker, &(struct timeval){0, 0});"},
      {"never_added", "loop-empty on_read:22", Step::no_events_remain, "int rc",
       "event_add(&reader, NULL); int rc"},
      {"write_spin", "write-spin on_writable:26", Step::nothing_written, "++calls == 5000", "sent"},
      {"eof_spin", "eof-spin on_read:13", Step::still_at_end, "++empty == 5000", "n == 0"},
      // Its threads race. The variants of this mistake cover the real clock.
      {"thread_add",
       "cross-thread-no-wakeup report#2:24",
       Step::deadline_set,
       "    evtimer_add(&quick, (&(struct timeval){0, 10000}));\n    return NULL;\n}\n\nint "
       "main(void)\n{\n    pthread_t t;\n    event_init();",
       "write(wake[1], \"\", 1); return NULL; }\n"
       "static void woken(int fd, short what, void* arg) {\n"
       "evtimer_add(&quick, (&(struct timeval){0, 10000})); }\n"
       "int main(void) { pthread_t t; event_init(); pipe(wake);\n"
       "event_once(wake[0], EV_READ, woken, NULL, NULL);",
       both_engines,
       {Clock::virtual_time}},
      {"set_while_pending", "set-while-pending on_timer:19", Step::event_set, "restart(50000)",
       "evtimer_del(&timer); restart(50000)"},
      // It sleeps until a deadline that is rubbish. Variants cover the real clock here too.
      {"stack_event",
       "event-memory-gone on_timer:20",
       Step::memory_lost,
       "struct event timer",
       "static struct event timer",
       both_engines,
       {Clock::virtual_time}},
      {"close_before_del", "close-before-del on_read:27", Step::watched_closed, "close(a[0])",
       "event_del(&first); close(a[0])"},
      {"signal_two_bases", "signal-two-bases count (SIGUSR2):25", std::nullopt, "event_base_set(b,",
       "event_base_set(a,"},
      {"blocking_callback", "blocking-callback slow_job:24", Step::sleep_begins, "usleep(300000)",
       "usleep(3000)"},
      {"priority_starvation", "priority-starvation on_control:35", Step::callback, "&bulk, 0)",
       "&bulk, 1)"},
      {"early_loopbreak",
       "loopbreak-before-loop :22",
       Step::stop_forgotten,
       "event_base_loopbreak(base)",
       "event_base_loopexit(base, NULL)",
       {Engine::modern}},
      {"fork_no_reinit", "fork-no-reinit on_read:28", Step::child_used_base, "event_del(&reader)",
       "event_reinit(base); event_del(&reader)"},
      {"regular_file", "regular-file on_read:23", Step::watch_refused, "fileno(f), EV_READ",
       "(pipe(wake), wake[1]), EV_WRITE"},
      {"nested_loop", "reentrant-loop on_request:20", std::nullopt,
       "event_base_loop(base, EVLOOP_ONCE)", "0"},
      {"base_freed_first",
       "base-freed-first on_timer:22",
       Step::del_begins,
       "event_base_free(base);\n    event_free(timer);",
       "event_free(timer); event_base_free(base);",
       {Engine::modern}},
  };
  return all;
}

std::filesystem::path path_of(const Sample& sample) {
  return diagnosis_folder / "samples" / (sample.file + ".c");
}

// However a trace arrives, and without its source text, the same is found at the same step.
void check_live_reading(const Trace& whole) {
  Trace growing = whole;
  growing.records.clear();
  for (SourceFile& file : growing.files) file.text.clear();
  Diagnosis live(growing);
  for (const Record& record : whole.records) {
    growing.records.push_back(record);
    live.read();
    if (!live.findings().empty()) break;
  }
  REQUIRE(live.findings().size() == 1);
  CHECK(live.findings()[0].text == diagnose(whole)[0].text);
  CHECK(live.findings()[0].certain_at == growing.records.size() - 1);
}

}  // namespace

TEST_CASE("each sample gets one finding, with its event, its line and the step that shows it") {
  for (const Sample& sample : samples()) {
    const auto check = [&](const Trace& trace) {
      REQUIRE(summary_of(trace) == sample.finding + '\n');
      const Finding finding = diagnose(trace)[0];
      if (sample.shown_by)
        CHECK(name_of(trace.records[finding.step].kind) == name_of(*sample.shown_by));
      CHECK(finding.text.find(line_text(trace, finding.line)) != std::string::npos);
      check_live_reading(trace);
    };
    for_each_run({.program = {path_of(sample)}}, sample.engines, check, sample.clocks);
  }
}

TEST_CASE("each sample's corrected twin gets none") {
  for (const Sample& sample : samples()) {
    std::string text = source_text(path_of(sample));
    const std::size_t wrong = text.rfind(sample.wrong);
    REQUIRE(wrong != std::string::npos);
    text.replace(wrong, sample.wrong.size(), sample.right);
    const SampleProgram twin("static int wake[2];\n" + text, sample.file + ".c");
    for_each_run(twin.spec, sample.engines, check_no_finding);
  }
}

TEST_CASE("what is no mistake on 1.4, or with poll, is not reported there") {
  const auto spec_of = [](const char* file) { return RunSpec{.program = {path_of({file})}}; };
  for_each_run(spec_of("early_loopbreak"), {Engine::classic}, check_no_finding);
  for (const char* file : {"fork_no_reinit", "regular_file"}) {
    RunSpec spec = spec_of(file);
    spec.environment = {"EVENT_NOEPOLL=1"};
    for_each_run(spec, both_engines, check_no_finding);
  }
}
