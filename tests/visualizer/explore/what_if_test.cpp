#include "model/run/what_if.h"

#include "visualizer/explore/fixtures.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

constexpr const char* echo = R"(static struct event in, timer; static int ticks;
static void line(int fd, short what, void *arg) { char text[9]; write(1, text, read(0, text, 9)); }
static void tick(int fd, short what, void *arg) {
  struct timeval t = {1, 0};
  printf("%d ", ticks); fflush(stdout);
  if (++ticks < 4) event_add(&timer, &t); else event_del(&in);
}
int main(int count, char **words) {
  event_init();
  if (count > 1 && access(words[1], F_OK) == 0) event_priority_init(2);
  event_set(&in, 0, EV_READ | EV_PERSIST, line, 0); event_add(&in, 0);
  evtimer_set(&timer, tick, 0); tick(0, 0, 0);
  event_dispatch();
})";

struct Launcher {
  static std::unique_ptr<Player> start(const RunSpec& spec) {
    return std::make_unique<Player>(start_run(spec));
  }
};

struct Session {
  Launcher launcher;
  SampleProgram program{echo};
  std::unique_ptr<Player> player;
  WhatIf::Starter start;
  WhatIf what_if;

  void run() {
    start = WhatIf::starter(launcher, program.spec);
    player = start({});
    settle(*player);
    finish();
  }
  std::string finish() const {
    player->run_until([](const Replay&) { return false; });
    settle(*player);
    return text_of(player->trace());
  }
  void type_in_wait_at(Micros time, const std::string& text) {
    REQUIRE(player->back_until([&](const Record& record) {
      return record.kind == Step::wait_begins && record.time() == time;
    }));
    what_if.begin(*player, start, {.kind = Action::Kind::input_line, .text = text});
    while (what_if.under_way()) what_if.poll(player);
  }
};

}  // namespace

TEST_CASE_FIXTURE(
    Session,
    "acting in the past keeps the actions before it and the script, and forgets later ones") {
  program.at(2500ms, {.kind = Action::Kind::input_line, .text = "script"});
  run();
  CHECK(finish() == "0 1 2 script\n3 ");
  type_in_wait_at(1s, "a");
  CHECK(finish() == "0 1 a\n2 script\n3 ");
  type_in_wait_at(2s, "b");
  CHECK(finish() == "0 1 a\n2 b\nscript\n3 ");
  type_in_wait_at(0s, "c");
  CHECK(finish() == "0 c\n1 2 script\n3 ");
  CHECK(what_if.problem().empty());
}

TEST_CASE_FIXTURE(Session, "a past that is not repeated is reported, and the first run stays") {
  program.spec.arguments = {program.folder / "flag"};
  run();
  const Player* first = player.get();
  std::ofstream(program.folder / "flag") << "";
  type_in_wait_at(1s, "a");
  CHECK(what_if.problem().find("went another way") != std::string::npos);
  CHECK(player.get() == first);
}

TEST_CASE_FIXTURE(Session,
                  "there is no other future for a recording, the real clock or the last step") {
  run();
  CHECK(WhatIf::obstacle(*player, start).starts_with("The program has ended"));
  CHECK(WhatIf::obstacle(Player(player->trace()), {}).starts_with("This is a recording"));
  Trace real = player->trace();
  real.clock = Clock::real;
  CHECK(WhatIf::obstacle(Player(real), start).starts_with("Under the real clock"));
}
