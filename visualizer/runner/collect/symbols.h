// Names the code addresses of another process, from the files it has loaded.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "trace/builder.h"

struct Dwfl;
struct Dwfl_Module;

namespace loopscope {

struct Symbol {
  std::string function;        // empty if unknown
  std::filesystem::path file;  // empty if unknown
  int line = 0;
  bool in_program = false;  // not in the engine, nor in the C or C++ library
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

  std::vector<Entry> modules_;
};

// "Server::on_read" for the symbol of Server::on_read(int, short, void*).
std::string plain_function_name(const std::string& symbol);

}  // namespace loopscope
