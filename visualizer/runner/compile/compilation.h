#pragma once

#include "runner/compile/compiler_words.h"
#include "runner/compile/source_text.h"
#include "runner/system/process.h"

namespace loopscope {

// One run of the compiler. The executable lasts as long as this does.
class Compilation {
 public:
  Compilation(const RunSpec& spec, Recipe recipe);

  // Whether it has succeeded, once it is over. Waits up to `patience` for that.
  std::optional<bool> result(Micros patience);
  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] const std::string& messages() const { return messages_; }
  [[nodiscard]] const std::filesystem::path& executable() const { return executable_; }
  [[nodiscard]] const Process& compiler() const { return *compiler_; }
  // Once it has succeeded.
  SourceTexts take_sources();

 private:
  std::filesystem::path copy_as_utf8(const std::filesystem::path& file,
                                     const std::filesystem::path& folder);

  Recipe recipe_;
  std::filesystem::path executable_;
  std::filesystem::file_time_type started_ = std::filesystem::file_time_type::clock::now();
  SourceTexts sources_;
  std::map<std::filesystem::path, std::filesystem::path> originals_;  // by the path of the copy
  Descriptor output_;
  Descriptor errors_;
  std::string make_rules_;
  std::string messages_;
  std::optional<Process> compiler_;
};

// The program's own files and headers, as the preprocessor finds them.
std::vector<std::filesystem::path> files_of_program(const RunSpec& spec);

}  // namespace loopscope
