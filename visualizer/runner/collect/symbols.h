// Names the code addresses of another process, from the files it has loaded.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "trace/builder.h"

struct Dwfl;
struct Dwfl_Module;

namespace loopscope {

// The compiler makes several functions of some that the source has once. Each calls a later one.
enum class Layer : std::uint8_t {
  shell,  // the destructor that `delete` calls, or what destroys a coroutine
  whole,
  body,  // of a coroutine, or a part that was split off
};

struct Symbol {
  std::string function;        // empty if unknown
  std::filesystem::path file;  // empty if unknown
  int line = 0;
  bool in_program = false;  // not in the engine, nor in the C or C++ library
  Address address = 0;
  Layer layer = Layer::whole;
};

// What the debugging information says of the source file that an address is in.
struct Origin {
  std::filesystem::path module;
  std::filesystem::path unit;            // the source that the compiler was given
  std::map<int, std::string> functions;  // those that the file defines, by line
};

struct Module {
  std::filesystem::path path;
  Address bias = 0;
  Address start = 0;
  Address end = 0;
  bool is_executable = false;
};

class Symbols {
 public:
  void add(Module module) { modules_.push_back({std::move(module)}); }
  [[nodiscard]] bool is_in_program(Address address) const;
  Symbol find(Address address);
  // `symbol` has a file.
  Origin origin_of(const Symbol& symbol);
  // Empty if the executable has not been added, or has no such function.
  Symbol find_main();
  // The executable's classes that are defined in one of the files that `is_own`.
  std::vector<ClassOutline> find_classes(
      const std::function<bool(const std::filesystem::path&)>& is_own);

 private:
  struct CloseFile {
    void operator()(Dwfl* file) const;
  };
  // A file is opened only when an address in it is asked about.
  struct Entry {
    Module module;
    std::unique_ptr<Dwfl, CloseFile> file;
    Dwfl_Module* contents = nullptr;
  };

  Entry* opened_entry(Address address);
  Dwfl_Module* executable_contents();

  std::vector<Entry> modules_;
};

// "Server::on_read" for the symbol of Server::on_read(int, short, void*).
std::string plain_function_name(const std::string& symbol);

}  // namespace loopscope
