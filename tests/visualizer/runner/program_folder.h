// A program's files exactly as they are given, with nothing put ahead of them.
#pragma once

#include "trace/error.h"
#include "visualizer/runner/sample_program.h"

namespace loopscope::testing {

inline bool mentions(const std::string& text, const char* words) {
  return text.find(words) != std::string::npos;
}

class ProgramFolder {
 public:
  // Those that are not headers make up the program.
  ProgramFolder(std::initializer_list<std::pair<std::string, std::string>> files) {
    spec.time_limit = 60s;
    for (const auto& [name, text] : files) {
      write(name, text);
      if (!name.ends_with(".h")) spec.program.push_back(path(name));
    }
  }

  [[nodiscard]] std::filesystem::path path(const std::string& name) const {
    return scratch_.folder / name;
  }

  void write(const std::string& name, const std::string& text) const {
    create_directories(path(name).parent_path());
    std::ofstream(path(name)) << text;
  }

  void shell(const std::string& command) const {
    setenv("D", scratch_.folder.c_str(), 1);
    REQUIRE(std::system(("cd \"$D\" && " + command).c_str()) == 0);
  }

  // From now on the program is the executable that this command makes.
  void build(const std::string& command) {
    shell(command + " -o built");
    spec.program = {path("built")};
  }

  [[nodiscard]] Trace record() const {
    Trace trace = record_run(spec, Streams::captured);
    REQUIRE_MESSAGE(trace.ending->kind == Ending::Kind::exited, trace.ending->detail);
    return trace;
  }

  [[nodiscard]] std::string failure() const {
    const Ending ending = *record_run(spec, Streams::captured).ending;
    REQUIRE(ending.kind == Ending::Kind::not_built);
    return ending.detail;
  }

  RunSpec spec;

 private:
  SampleProgram scratch_{""};
};

}  // namespace loopscope::testing
