// Lessons and runs that are small enough to read in a test.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>

#include "course/format/lesson.h"

namespace loopscope {

inline const std::filesystem::path samples =
    LOOPSCOPE_SOURCE_DIR "/tests/visualizer/course/samples";

// Equal to any text that has this part.
struct Contains {
  explicit Contains(std::string wanted) : part(std::move(wanted)) {}
  bool operator==(const std::string& text) const { return text.find(part) != std::string::npos; }
  friend std::ostream& operator<<(std::ostream& out, const Contains& self) {
    return out << self.part;
  }

  std::string part;
};

// A temporary folder with a space and Chinese in its path.
struct Folder {
  Folder() {
    std::string name = (std::filesystem::temp_directory_path() / "my 课程 XXXXXX").string();
    path = mkdtemp(name.data());
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path); }

  void write(const std::filesystem::path& name, const std::string& text) const {
    std::filesystem::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << text;
  }

  [[nodiscard]] Lesson load(const std::string& text) const {
    write("program.c", "int main(void) {\n  first();\n\n  second();\n  third();\n}\n");
    write("lesson.md", text);
    return load_lesson(path);
  }

  std::filesystem::path path;
};

// The pages begin on line 5.
inline std::string with_settings(const std::string& pages) {
  return "---\nformat: 1\ntitle: A test\n---\n" + pages;
}

inline Lesson lesson_of(const std::string& pages) {
  return Folder().load(with_settings(pages));
}

// In which `tick` is called at steps 3 and 9, and `retry` at 7.
inline Trace short_run() {
  constexpr EventId none{};
  constexpr EventId tick{1};
  constexpr EventId retry{2};
  Trace trace;
  trace.events = {{}, {"tick", "on_timer"}, {"retry", "on_timer"}};
  trace.places = {{}, {.function = "timeout_process"}, {PlaceId{1}, "event_active"}};
  trace.texts = {"tick 1\n"};
  const auto add = [&](int ms, Step kind, EventId event, std::int64_t value = 0, int place = 0) {
    trace.records.push_back(
        {ms * 1000LL, kind, value, 0, event, static_cast<PlaceId>(place), BaseId{1}, {}});
  };
  add(0, Step::program_started, none);
  add(0, Step::wait_begins, none, 100'000);
  add(100, Step::timer_due, tick, 0, 2);
  add(100, Step::callback, tick);
  add(100, Step::output, none);
  add(100, Step::wait_begins, none, -1);
  add(300, Step::timer_due, retry, 0, 1);
  add(300, Step::callback, retry);
  add(300, Step::timer_due, tick, 0, 1);
  add(300, Step::callback, tick);
  add(300, Step::program_ended, none, 3);
  trace.ending = Ending{.code = 3};
  return trace;
}

}  // namespace loopscope
