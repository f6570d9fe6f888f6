// The program's calls and its clients, as steps, sentences, cues and chains.
#include "course/queries/fact.h"
#include "explain/why/why.h"
#include "export/json.h"
#include "model/world/queries.h"
#include "trace/bits.h"
#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {
namespace {

using Kind = Action::Kind;

const std::string make_listener =
    R"(static int listening(int backlog) { int fd = socket(AF_INET, SOCK_STREAM, 0); struct sockaddr_in any = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}}; bind(fd, (void*)&any, sizeof any); listen(fd, backlog); return fd; }
)";

// A replay that has gone to a cue's step.
class AtCue : public Replay {
 public:
  AtCue(const Trace& recorded, std::string_view cue) : Replay(recorded) {
    const auto found = CueSearch(parse_cue({cue}), std::nullopt).find(recorded);
    REQUIRE_MESSAGE(found, cue);
    seek(*found);
  }
  [[nodiscard]] std::string fact(std::string_view words) const {
    return parse_fact({words}).read({moment()}).text;
  }
  [[nodiscard]] std::string said() const { return sentence(moment()); }
};

TEST_CASE("a loop written by hand has its calls, its watches and its clients recorded") {
  SampleProgram program(make_listener + R"(#include <sys/epoll.h>
static char big[1000000];
int main() {
  int server = listening(1), set = epoll_create1(0); char text[4];
  struct epoll_event event = {EPOLLIN, {.fd = server}}; epoll_ctl(set, EPOLL_CTL_ADD, server, &event);
  while (epoll_wait(set, &event, 1, -1) == 1) {
    int fd = event.data.fd;
    if (fd == server) { event.data.fd = accept(fd, 0, 0); epoll_ctl(set, EPOLL_CTL_ADD, event.data.fd, &event); continue; }
    if (recv(fd, text, sizeof text, 0) == 0) { shutdown(fd, SHUT_WR); close(fd); return close(fd); }
    if (text[0] == 'g') while (send(fd, big, sizeof big, MSG_DONTWAIT) > 0) {}
  } })");
  for (const char* name : {"alice", "bob", "cara"}) program.at(1s, {Kind::client_connect, 0, name});
  program.at(2s, {Kind::client_stall, 0, "alice"});
  program.at(3s, {Kind::client_send, 0, "alice", "get it"});
  program.at(5s, {Kind::client_resume, 0, "alice"});
  program.at(6s, {Kind::client_hang_up, 0, "bob"});
  const Trace trace = program.record();
  CHECK(step_to_end(*start_run(program.spec)).records == trace.records);

  const AtCue full(trace, "`cara` connects");
  CHECK(says(full.said(), "the accept queue is full"));
  CHECK(full.fact("accept queue of fd 3") == "2");
  CHECK(full.state().world.accept_queue == std::vector{ClientId{1}, ClientId{2}});
  CHECK(full.state().threads[0].doing.phase == ThreadPhase::asleep);
  CHECK(full.state().world.descriptor(3).watched == condition::read);
  CHECK(AtCue(trace, "program accepts").said() ==
        "accept takes a connection from the queue of fd 3: it is now fd 5 (alice). The queue holds "
        "1 more.");

  const AtCue woken(trace, "`alice` sends, then poll_resumes");
  CHECK(woken.state().world.descriptor(5).reported_at == woken.step());
  CHECK(unread_text(trace, woken.state(), 5) == "get it");
  const AtCue read(trace, "program reads on fd 5");
  CHECK(read.said() == "recv gets 4 bytes from fd 5 (alice). That leaves 2 bytes unread.");
  CHECK(program_line(trace, read.record())->line == 10);
  CHECK(trace.place(read.state().world.descriptor(5).opened_by).line == 9);
  CHECK(unread_text(trace, read.state(), 5) == "it");
  CHECK(says(state_json(read.step(), read.moment()),
             R"({"fd":5,"unread":2,"unsent":0,"readable":true,"writable":true,)"));

  CHECK(says(AtCue(trace, "program writes with a short count").said(), "of 1,000,000 bytes"));
  const AtCue refused(trace, "program writes with error EAGAIN");
  CHECK(refused.fact("writable of `alice`") == "no");
  CHECK(refused.fact("error") == "EAGAIN");
  CHECK(says(step_json(refused.step(), refused.moment()),
             R"("call":"send","fd":5,"asked":1000000,"result":-1,"error":"EAGAIN")"));
  CHECK(AtCue(trace, "`alice` resumes").fact("wait of `alice`") == "2 s");
  const AtCue left(trace, "`bob` hangs up");
  CHECK(left.fact("end of file of `bob`") == "yes");
  CHECK(left.fact("bytes received by `alice`") ==
        std::to_string(left.state().world.descriptor(5).bytes_written));
  CHECK(AtCue(trace, "program closes").fact("unread of fd 6") == "unknown");
  CHECK(AtCue(trace, "second time program closes").said() ==
        "close on fd 6 fails with EBADF: Bad file descriptor.");
}

TEST_CASE("why a callback ran goes back to who sent what, and on to what is still unread") {
  SampleProgram program(make_listener + R"(static struct event ev;
static void on_read(int fd, short what, void* arg) { char text[3]; read(fd, text, 3); }
int main() { int fd = accept(listening(8), 0, 0); event_init();
  event_set(&ev, fd, EV_READ, on_read, 0); event_add(&ev, 0); event_dispatch(); })");
  program.at(1s, {Kind::client_connect, 0, "bob"});
  program.at(2s, {Kind::client_send, 0, "bob", "hello"});
  const Trace trace = program.record();
  const auto chain_at = [&](std::string_view cue) {
    Words links;
    for (const Reason& link : explain(AtCue(trace, cue), event_named(trace, "on_read")).chain)
      links.push_back(link.title + ": " + link.text);
    return links;
  };
  const Words ran = chain_at("program reads");
  REQUIRE(ran.size() == 7);
  CHECK(ran[2] == R"(Sent: bob sent "hello" at 2 s.)");
  CHECK(ran[3].ends_with(R"(Unread: 5 bytes, "hello".)"));
  CHECK(ran[6] == R"(Unread: fd 4 (bob) still holds 2 bytes, "lo".)");
  CHECK(chain_at("wait begins").back().ends_with("It holds nothing to read."));
  CHECK(chain_at("`bob` sends").back().starts_with("Not noticed: fd 4 is ready"));
}

TEST_CASE("each thread is running, asleep or blocked, and typed input is known until it is read") {
  SampleProgram program(R"(#include <poll.h>
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void* work(void* arg) { pthread_mutex_lock(&lock); poll(&(struct pollfd){0, POLLOUT | POLLIN}, 1, -1); return 0; }
int main() { pthread_t thread; char byte; pthread_mutex_lock(&lock); pthread_create(&thread, 0, work, 0);
  read(0, &byte, 1); pthread_mutex_unlock(&lock); pthread_join(thread, 0); write(1, "out\n", 4); })");
  program.at(1s, {.kind = Kind::input_line, .text = "hi"});
  const Trace trace = program.record();
  const AtCue typed(trace, "outside action");
  CHECK(typed.state().threads[0].doing ==
        ThreadActivity{ThreadPhase::blocked, Blocker::read, Method::none, 0, {}, IoFunction::read});
  CHECK(typed.state().threads[1].doing.blocker == Blocker::lock);
  CHECK(unread_text(trace, typed.state(), 0) == "hi\n");
  const AtCue polled(trace, "poll_returned");
  CHECK(polled.state().threads[0].doing.blocker == Blocker::join);
  CHECK(polled.state().threads[1].doing.phase == ThreadPhase::running);
  CHECK(polled.state().world.descriptor(0).watched == (condition::read | condition::write));
  CHECK(polled.state().world.descriptor(0).last_call == IoCall{IoFunction::read, 1, 1});
  CHECK(unread_text(trace, polled.state(), 0) == "i\n");
  CHECK(steps_of_kind(trace, Step::io_write).empty());
}

}  // namespace
}  // namespace loopscope::testing
