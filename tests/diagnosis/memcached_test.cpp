// Debian's memcached, recorded by the loopscope command while it serves clients on loopback.
#include <arpa/inet.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <set>

#include "diagnosis/runs.h"
#include "runner/system/descriptor.h"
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
  explicit RecordedServer(const std::filesystem::path& trace) {
    socklen_t size = sizeof address_;
    {
      const Descriptor finder = new_socket();
      REQUIRE(bind(finder.get(), address(), size) == 0);
      REQUIRE(getsockname(finder.get(), address(), &size) == 0);
    }
    // It heeds -u only as root.
    Words words{std::string(LOOPSCOPE_BINARY_DIR) + "/bin/loopscope",
                "record",
                real_program("memcached"),
                "-o",
                trace,
                "--",
                "-l",
                "127.0.0.1",
                "-p",
                std::to_string(ntohs(address_.sin_port)),
                "-U",
                "0",
                "-t",
                "3",
                "-u",
                "nobody"};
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
  RecordedServer server(scratch.folder / "trace");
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
