// Runs the real window on a display of its own, presses real keys, and reads what it shows.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace gui {

using Words = std::vector<std::string>;

struct Text {
  std::string region;
  std::string text;
  float x, y, width, height;
  bool shortened;
};

class Process {
 public:
  Process(const Words& command, const Words& environment, const std::filesystem::path& log = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  int wait();  // the exit status, as a shell gives it
  [[nodiscard]] pid_t pid() const { return pid_; }

 private:
  pid_t pid_ = 0;
};

// A display, and a folder that stands for the user's home and temporary files.
class Desktop {
 public:
  explicit Desktop(const std::string& size = "1366x768");
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  // Runs loopscope to its end, and returns its exit status. What it prints is in `log()`.
  // A setting is NAME=VALUE, or a NAME to unset.
  int loopscope(const Words& arguments, const Words& settings = {});
  [[nodiscard]] std::string log() const;
  [[nodiscard]] Words environment() const;

  std::filesystem::path folder;
  bool animated = false;  // without a graphics card, motion takes most of a test's time

 private:
  std::unique_ptr<Process> server_;
  std::string display_;
};

class Window {
 public:
  Window(Desktop& desktop, const Words& arguments);

  // Each returns once the window has drawn the result. Keys have X's names: "Right", "shift+c".
  void press(const Words& keys);
  void type(const std::string& text);
  void click(const std::string& region, const std::string& text);
  void choose_from_more(const std::string& item);
  void click_at(float x, float y);
  void point_away();  // so that no hint covers anything
  void drag(float x, float y, float to_x, float to_y);
  int close();
  // These return at once.
  void hold(const std::string& key);
  void let_go(const std::string& key);

  // Waits for the text to appear in that part of the window, and fails the test if it does not.
  void expect(const std::string& region, const std::string& text);
  // Presses a key until it does.
  void press_until(const std::string& key, const std::string& region, const std::string& text);

  [[nodiscard]] std::vector<Text> texts() const;
  [[nodiscard]] std::string text(const std::string& region) const;  // all of it, joined by spaces
  [[nodiscard]] bool shows(const std::string& region, const std::string& text) const;
  [[nodiscard]] Text find(const std::string& region, const std::string& text) const;
  [[nodiscard]] Text find_first(const std::string& region, const std::string& text) const;
  [[nodiscard]] pid_t pid() const { return process_.pid(); }

 private:
  void xdotool(const Words& arguments);

  Desktop& desktop_;
  Process process_;
};

// Tries until the condition holds. False if it still does not after a long time.
bool eventually(const std::function<bool()>& condition);

std::string program(const std::string& name);  // in tests/gui/programs

}  // namespace gui
