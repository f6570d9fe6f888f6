// Debian's memcached and Redis, recorded by the loopscope command while they serve clients on
// loopback.
#include <arpa/inet.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <set>

#include "diagnosis/runs.h"
#include "runner/system/descriptor.h"
#include "trace/bits.h"
#include "trace/file.h"
#include "visualizer/runner/sample_program.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

// As tests/run has unpacked it. A system without apt has its own on the PATH.
std::string real_program(const std::string& name) {
  const auto unpacked = std::filesystem::path(LOOPSCOPE_BINARY_DIR) / "programs/usr/bin" / name;
  return exists(unpacked) ? unpacked.string() : name;
}

Descriptor new_socket() {
  return {socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket"};
}

class RecordedServer {
 public:
  // The last of the arguments is the option that the port follows.
  RecordedServer(const std::string& name, const Words& arguments,
                 const std::filesystem::path& trace) {
    socklen_t size = sizeof address_;
    {
      const Descriptor finder = new_socket();
      REQUIRE(bind(finder.get(), address(), size) == 0);
      REQUIRE(getsockname(finder.get(), address(), &size) == 0);
    }
    Words words{std::string(LOOPSCOPE_BINARY_DIR) + "/bin/loopscope",
                "record",
                real_program(name),
                "-o",
                trace,
                "--"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    words.push_back(std::to_string(ntohs(address_.sin_port)));
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    posix_spawn_file_actions_t no_terminal;
    posix_spawn_file_actions_init(&no_terminal);
    posix_spawn_file_actions_addopen(&no_terminal, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    REQUIRE(posix_spawn(&pid_, pointers[0], &no_terminal, nullptr, pointers.data(), environ) == 0);
    posix_spawn_file_actions_destroy(&no_terminal);
  }
  RecordedServer(const RecordedServer&) = delete;
  RecordedServer& operator=(const RecordedServer&) = delete;
  ~RecordedServer() {
    if (pid_ != 0) stop(SIGKILL);
  }

  Descriptor client() {
    for (int tries = 0;; ++tries, usleep(50'000)) {
      REQUIRE(tries < 2400);
      Descriptor client = new_socket();
      if (connect(client.get(), address(), sizeof address_) == 0) return client;
    }
  }

  int stop(int signal) {
    int status = -1;
    kill(pid_, signal);
    waitpid(std::exchange(pid_, 0), &status, 0);
    return status;
  }

 private:
  sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

  sockaddr_in address_{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  pid_t pid_ = 0;
};

void check_reply(const Descriptor& client, const std::string& request, const std::string& reply) {
  REQUIRE(send(client.get(), request.data(), request.size(), MSG_NOSIGNAL) == std::ssize(request));
  std::string got(reply.size(), ' ');
  recv(client.get(), got.data(), got.size(), MSG_WAITALL);
  CHECK(got == reply);
}

}  // namespace

TEST_CASE("memcached serves clients from several threads while recorded, and stops on Ctrl-C") {
  const SampleProgram scratch("");
  // It heeds -u only as root.
  RecordedServer server("memcached",
                        {"-l", "127.0.0.1", "-U", "0", "-t", "3", "-u", "nobody", "-p"},
                        scratch.folder / "trace");
  check_reply(server.client(), "set k 0 0 2\r\nhi\r\n", "STORED\r\n");
  for (int i = 0; i < 5; ++i)
    check_reply(server.client(), "get k\r\n", "VALUE k 0 2\r\nhi\r\nEND\r\n");
  CHECK(server.stop(SIGINT) == 0);

  const Trace trace = load_trace(scratch.folder / "trace");
  CHECK(trace.ending->kind == Ending::Kind::exited);
  std::set<std::pair<ThreadId, BaseId>> loops;
  for (const Record& call : steps_of_kind(trace, Step::callback))
    loops.emplace(call.thread, call.base);
  CHECK(loops.size() == 4);
  CHECK(summary_of(trace) == "");
}

TEST_CASE("Redis has no libevent, and its calls and sockets are recorded without their contents") {
  const SampleProgram scratch("");
  RecordedServer server("redis-server",
                        {"--bind", "127.0.0.1", "--save", "", "--dir", scratch.folder, "--logfile",
                         "/dev/null", "--port"},
                        scratch.folder / "trace");
  check_reply(server.client(), "SET k private\r\n", "+OK\r\n");
  CHECK(server.stop(SIGINT) == 0);

  const Trace trace = load_trace(scratch.folder / "trace");
  Replay replay(trace);
  replay.seek(positions_of(trace, Step::io_accept).at(0));
  const int fd = IoCall::unpacked(replay.record().value).result;
  const OpenDescriptor& connection = replay.state().world.descriptor(fd);
  CHECK(connection.kind == DescriptorKind::tcp);
  Words story;
  for (StepIndex step = replay.step(); step < trace.records.size() && story.size() < 3; ++step) {
    replay.seek(step);
    if (replay.state().world.stepping_descriptor != fd) continue;
    const OpenDescriptor& now = replay.state().world.descriptor(fd);
    story.push_back(std::string(name_of(replay.record().kind)) + ' ' +
                    std::to_string(now.last_call.result));
    CHECK(now.watched == condition::read);
    REQUIRE(replay.state().measured(fd));
  }
  CHECK(story == Words{"io_watch 0", "io_read 15", "io_write 5"});
  CHECK(summary_of(trace) == "");
  CHECK(!says(trace_bytes(trace), "k private"));
}
