#include "desktop/commands/serve.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "course/text/lines.h"
#include "course/text/write_if_missing.h"
#include "desktop/files/user_folders.h"
#include "desktop/host/desktop_host.h"
#include "desktop/window/system_fonts.h"
#include "runner/system/descriptor.h"
#include "runner/system/inheritance.h"
#include "runner/system/installation.h"
#include "serve/remote_display.h"
#include "ui/editor/document.h"
#include "ui/screens/application.h"
#include "ui/screens/lesson/lesson_activity.h"
#include "ui/screens/run/run_activity.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

volatile std::sig_atomic_t serving_interrupted = 0;

class ServedHost : public DesktopHost {
 public:
  explicit ServedHost(FileExchange& exchange) : exchange_(exchange) {
    DesktopHost::documents()->download = [&exchange](const fs::path& file) {
      exchange.download(file);
    };
  }

  FileExchange* file_exchange() override { return &exchange_; }
  std::string save_file(const std::string& name, std::string_view bytes) override {
    const std::string path = DesktopHost::save_file(name, bytes);
    exchange_.download(path);
    return path + ", and among your downloads";
  }

 private:
  FileExchange& exchange_;
};

// Files that come together get a new folder, so that they keep their names and replace nothing.
std::vector<std::string> keep_uploaded_files(const std::vector<UploadedFile>& files) try {
  const fs::path uploads = work_folder() / "uploads";
  fs::create_directories(uploads);
  fs::path folder;
  int number = 0;
  do folder = uploads / std::to_string(++number);
  while (!fs::create_directory(folder));

  std::vector<std::string> all;
  std::vector<std::string> to_open;  // without headers and data
  for (const UploadedFile& file : files) {
    all.push_back(folder / file.name);
    write_if_missing(all.back(), file.bytes);
    if (DesktopFiles().kind_of(all.back()) != FileKind::other) to_open.push_back(all.back());
  }
  return to_open.empty() ? all : to_open;
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("The files cannot be kept in {}: {}.", error.path1().string(),
                          error.code().message()));
}

// As a browser writes it.
std::string origin_from(const std::string& argument) {
  std::string origin = lower_case(argument);
  if (origin.ends_with('/')) origin.pop_back();
  const bool has_scheme = origin.starts_with("http://") || origin.starts_with("https://");
  if (!argument.empty() && (!has_scheme || std::ranges::count(origin, '/') != 2))
    throw Error(fmt::format("--origin {} is not of the form https://HOST[:PORT]", argument));
  return origin;
}

// The address is about to be printed, with the secret in it.
void keep_stdout_private() {
  struct stat file{};
  constexpr mode_t others = S_IRWXG | S_IRWXO;
  if (fstat(STDOUT_FILENO, &file) != 0 || !S_ISREG(file.st_mode) || (file.st_mode & others) == 0)
    return;
  if (fchmod(STDOUT_FILENO, file.st_mode & S_IRWXU) != 0)
    fail_to("hide the secret address from other users, who can read the file that it would go to");
}

bool names_course_folder(const ProgramArguments& program) {
  return program.files.size() == 1 && fs::is_directory(program.files[0]) &&
         !is_lesson_folder(program.files[0]);
}

// Null for the list of lessons.
std::unique_ptr<Activity> first_served_activity(const ProgramArguments& program, Host& host) {
  const bool has_settings = !program.engine.empty() || !program.clock.empty() ||
                            !program.max_steps.empty() || !program.arguments.empty() ||
                            !program.compiler_flags.empty();
  const auto refuse_settings = [&] {
    if (has_settings) throw Error("flags and arguments for a program need a PROGRAM to run");
  };
  if (program.files.empty() || names_course_folder(program)) {
    refuse_settings();
    return nullptr;
  }
  if (program.files.size() == 1 && host.files()->kind_of(program.files[0]) == FileKind::trace) {
    refuse_settings();
    return std::make_unique<RunActivity>(std::make_unique<Player>(trace_from(program.files[0])));
  }
  if (const auto lesson = lesson_from(program); lesson && !has_settings)
    return std::make_unique<LessonActivity>(host, *lesson);
  return std::make_unique<RunActivity>(host, run_spec_from(program));
}

}  // namespace

void serve(const ProgramArguments& program, const ServeArguments& arguments) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const bool under_nohup = number == SIGHUP && inheritance().ignores(number);
    if (!under_nohup) std::signal(number, [](int) { serving_interrupted = 1; });
  }
  RemoteDisplay display({.host = arguments.host,
                         .port = arguments.port,
                         .proxy_origin = origin_from(arguments.origin),
                         .page_folder = data_folder() / "serve"},
                        find_system_fonts(), keep_uploaded_files);
  ServedHost host(display);
  if (names_course_folder(program)) host.follow_folder(program.files[0]);
  Application application(host);
  application.open(first_served_activity(program, host));

  keep_stdout_private();
  fmt::print("{}\n", display.address());
  if (std::fflush(stdout) != 0) fail_to("print the address");
  fmt::print(stderr,
             "Open that address in a browser, and keep it to yourself: whoever has it can run "
             "programs as you.\nCtrl-C ends loopscope.\n");
  if (!arguments.host.starts_with("127.")) {
    fmt::print(stderr,
               "It listens beyond loopback, and is not encrypted. Outside a container, prefer "
               "ssh -L.\n");
  }

  while (serving_interrupted == 0) display.turn(application);
  application.may_quit();  // a signal cannot be refused, but what is unsaved gets its last chance
}

}  // namespace loopscope
