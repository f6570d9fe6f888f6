#include "gui/driver.h"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <thread>
#include <utility>

namespace gui {
namespace {

std::string contents(const std::filesystem::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return text.str();
}

Words loopscope_command(Words arguments) {
  arguments.insert(arguments.begin(), LOOPSCOPE_BINARY_DIR "/bin/loopscope");
  return arguments;
}

nlohmann::json latest_frame(const Desktop& desktop) {
  const std::string text = contents(desktop.folder / "screen.json");
  return nlohmann::json::parse(text.empty() ? R"({"frame": 0, "settled": false, "texts": []})"
                                            : text);
}

bool settled_after(const Desktop& desktop, int frame) {
  return eventually([&] {
    const nlohmann::json latest = latest_frame(desktop);
    return latest["frame"] > frame && latest["settled"];
  });
}

std::string pixel(float position) {
  return std::to_string(static_cast<int>(position));
}

const Words& forgetting_the_screen(const Desktop& desktop, const Words& arguments) {
  std::filesystem::remove(desktop.folder / "screen.json");
  return arguments;
}

}  // namespace

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

std::string program(const std::string& name) {
  return LOOPSCOPE_SOURCE_DIR "/tests/gui/programs/" + name;
}

Process::Process(const Words& command, const Words& environment, const std::filesystem::path& log)
    : pid_(fork()) {
  if (pid_ != 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  for (const std::string& setting : environment) putenv(const_cast<char*>(setting.c_str()));
  if (!log.empty()) {
    dup2(open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
  }
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  execvp(words[0], words.data());
  _exit(127);
}

Process::~Process() {
  if (pid_ <= 0) return;
  kill(pid_, SIGTERM);
  wait();
}

int Process::wait() {
  int status = 0;
  waitpid(std::exchange(pid_, 0), &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Desktop::Desktop(const std::string& size) {
  std::string name = std::filesystem::temp_directory_path() / "loopscope gui XXXXXX";
  folder = mkdtemp(name.data());
  std::filesystem::create_directory(folder / "tmp");
  server_ = std::make_unique<Process>(
      Words{"sh", "-c", R"(exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "$0" 3>"$1")",
            size + "x24", folder / "display"},
      Words{}, folder / "server.log");
  REQUIRE(eventually([&] { return (display_ = contents(folder / "display")).ends_with('\n'); }));
  display_.pop_back();
}

Desktop::~Desktop() {
  server_.reset();
  std::filesystem::remove_all(folder);
}

Words Desktop::environment() const {
  return {"DISPLAY=:" + display_,
          "XDG_STATE_HOME=" + (folder / "state").string(),
          "XDG_RUNTIME_DIR=" + folder.string(),
          "XDG_DATA_HOME=" + (folder / "data").string(),
          animated ? "LOOPSCOPE_NO_MOTION" : "LOOPSCOPE_NO_MOTION=1",
          "TMPDIR=" + (folder / "tmp").string(),
          "LOOPSCOPE_SCREEN_TEXT=" + (folder / "screen.json").string()};
}

int Desktop::loopscope(const Words& arguments, const Words& settings) {
  Words all = environment();
  all.insert(all.end(), settings.begin(), settings.end());
  return Process(loopscope_command(arguments), all, folder / "log").wait();
}

std::string Desktop::log() const {
  return contents(folder / "log");
}

Window::Window(Desktop& desktop, const Words& arguments)
    : desktop_(desktop),
      process_(loopscope_command(forgetting_the_screen(desktop, arguments)),
               desktop.environment()) {
  REQUIRE(settled_after(desktop_, 0));
}

void Window::xdotool(const Words& arguments) {
  const int before = latest_frame(desktop_)["frame"];
  Words command{"xdotool"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  REQUIRE(Process(command, desktop_.environment()).wait() == 0);
  REQUIRE(settled_after(desktop_, before));
}

void Window::press(const Words& keys) {
  Words arguments{"key"};
  arguments.insert(arguments.end(), keys.begin(), keys.end());
  xdotool(arguments);
}

void Window::type(const std::string& text) {
  xdotool({"type", text});
}

void Window::click(const std::string& region, const std::string& text) {
  expect(region, text);
  const Text target = find(region, text);
  click_at(target.x + target.width / 2, target.y + target.height / 2);
}

void Window::choose_from_more(const std::string& item) {
  click("toolbar", "More");
  click("toolbar", item);
}

void Window::click_at(float x, float y) {
  xdotool({"mousemove", pixel(x), pixel(y), "click", "1"});
}

void Window::point_away() {
  xdotool({"mousemove", "1", "1"});
}

void Window::drag(float x, float y, float to_x, float to_y) {
  xdotool({"mousemove", pixel(x), pixel(y), "mousedown", "1"});
  xdotool({"mousemove", pixel(to_x), pixel(to_y)});
  xdotool({"mouseup", "1"});
}

int Window::close() {
  Process({"xdotool", "key", "ctrl+q"}, desktop_.environment()).wait();
  return process_.wait();
}

void Window::hold(const std::string& key) {
  REQUIRE(Process({"xdotool", "keydown", key}, desktop_.environment()).wait() == 0);
}

void Window::let_go(const std::string& key) {
  REQUIRE(Process({"xdotool", "keyup", key}, desktop_.environment()).wait() == 0);
}

void Window::expect(const std::string& region, const std::string& text) {
  const bool appeared =
      eventually([&] { return shows(region, text) && latest_frame(desktop_)["settled"]; });
  INFO(region, " should show \"", text, "\", and shows: ", this->text(region));
  REQUIRE(appeared);
}

void Window::press_until(const std::string& key, const std::string& region,
                         const std::string& text) {
  for (int presses = 0; presses < 40 && !shows(region, text); ++presses) press({key});
  expect(region, text);
}

std::vector<Text> Window::texts() const {
  std::vector<Text> all;
  const nlohmann::json frame = latest_frame(desktop_);
  for (const nlohmann::json& piece : frame["texts"]) {
    const nlohmann::json& box = piece["box"];
    all.push_back(
        {piece["region"], piece["text"], box[0], box[1], box[2], box[3], piece["shortened"]});
  }
  return all;
}

std::string Window::text(const std::string& region) const {
  std::string joined;
  for (const Text& piece : texts()) {
    if (piece.region != region) continue;
    std::istringstream words(piece.text);
    for (std::string word; words >> word;) joined += (joined.empty() ? "" : " ") + word;
  }
  return joined;
}

bool Window::shows(const std::string& region, const std::string& text) const {
  return this->text(region).find(text) != std::string::npos;
}

// The last piece with exactly this text, or else the last that contains it.
Text Window::find(const std::string& region, const std::string& text) const {
  Text best{};
  for (const Text& piece : texts()) {
    if (piece.region != region) continue;
    if (piece.text == text || (best.text != text && piece.text.find(text) != std::string::npos))
      best = piece;
  }
  INFO(region, " has no \"", text, "\" in one piece: ", this->text(region));
  REQUIRE(!best.text.empty());
  return best;
}

Text Window::find_first(const std::string& region, const std::string& text) const {
  for (const Text& piece : texts()) {
    if (piece.region == region && piece.text == text) return piece;
  }
  return find(region, text);
}

}  // namespace gui
