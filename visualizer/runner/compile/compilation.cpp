#include "runner/compile/compilation.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "probe/channel.h"
#include "runner/compile/compiler_output.h"
#include "runner/compile/program.h"
#include "runner/compile/tool_output.h"
#include "runner/system/installation.h"
#include "runner/system/sandbox.h"
#include "runner/system/scratch_folder.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_messages = 1 << 20;

void append_words(std::vector<std::string>& words, std::vector<std::string> more) {
  std::ranges::move(more, std::back_inserter(words));
}

std::string as_c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text)
    literal += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  return literal + '"';
}

}  // namespace

Compilation::Compilation(const RunSpec& spec, Recipe recipe) : recipe_(std::move(recipe)) {
  const fs::path library =
      library_folder() / fmt::format("libloopscope-{}-traced.so", engine_text(recipe_.engine));
  if (access(library.c_str(), R_OK) != 0) fail_to("find the engine " + library.string());
  std::vector<std::string> words = reading_words(spec, recipe_);
  const std::vector<std::string> linking = linking_words(spec, recipe_.engine);
  Pipe output = pipe_from_child();
  Pipe errors = pipe_from_child();
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "open /dev/null");
  const fs::path folder = canonical_path(make_temporary_folder());

  std::vector<fs::path> files = spec.program;
  for (const fs::path& file : files) sources_[canonical_path(file)] = source_text(file);
  if (spec.replacement) sources_[spec.replacement->file] = source_text(spec.replacement->file);
  // The compiler cannot read UTF-16. A header is looked for among the copies, and then as usual.
  if (!recipe_.utf16_files.empty()) {
    for (const fs::path& file : recipe_.utf16_files)
      words.insert(words.end(), {"-iquote", copy_as_utf8(file, folder).parent_path()});
    for (fs::path& file : files) file = copy_as_utf8(file, folder);
    for (const auto& [copy, original] : originals_)
      words.insert(words.end(), {"-iquote", original.parent_path()});
  }

  executable_ = folder / spec.program.front().stem();
  append_words(words, source_words(files, recipe_));
  append_words(words, linking);
  append_words(words, {"-o", executable_, "-MD", "-MF", "-"});
  // Its messages are read here too, so they must not be translated.
  Command command{.words = words,
                  .environment = {"TMPDIR=" + folder.string(), "LANGUAGE=C"},
                  .input = nothing.get(),
                  .output = output.theirs.get(),
                  .errors = errors.theirs.get(),
                  .folder_to_remove = folder,
                  .confinement = spec.confined ? Confinement::limited : Confinement::none};
  if (!spec.sandbox.empty()) put_compiler_in_sandbox(command, spec.sandbox, folder);
  compiler_.emplace(command);
  output_ = std::move(output.ours);
  errors_ = std::move(errors.ours);
}

// A copy that cannot be written is one that the compiler reports as missing.
fs::path Compilation::copy_as_utf8(const fs::path& file, const fs::path& folder) {
  const fs::path original = canonical_path(file);
  fs::path copy = folder / "utf8.d" / original.parent_path().relative_path() / file.filename();
  const std::string& text = sources_[copy] = source_text(original);
  std::error_code ignored;
  create_directories(copy.parent_path(), ignored);
  std::ofstream(copy) << "#line 1 " << as_c_string(original.native()) << '\n'
                      << std::string_view(text).substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
  originals_[copy] = original;
  return copy;
}

std::optional<bool> Compilation::result(Micros patience) {
  // Once its output has closed, its end is a moment away.
  const timespec limit =
      probe::to_timespec(std::min(patience, Micros{errors_ ? 50'000 : 200}).count());
  std::array<pollfd, 2> readable{{{output_.get(), POLLIN}, {errors_.get(), POLLIN}}};
  ppoll(readable.data(), readable.size(), &limit, nullptr);
  const std::optional<int> status = compiler_->status();
  output_.read_into(make_rules_);
  errors_.read_into(messages_);
  messages_.resize(std::min(messages_.size(), most_messages));
  return status ? std::optional(*status == 0) : std::nullopt;
}

SourceTexts Compilation::take_sources() {
  for (const fs::path& name : files_in_make_rules(make_rules_)) {
    const fs::path file = canonical_path(name);
    if (const auto original = originals_.find(file); original != originals_.end())
      sources_[original->second] = sources_[file];
    const auto [entry, is_new] = sources_.try_emplace(file);
    if (!is_new) continue;
    // If it was saved while the compiler ran, either text may be the one that was built.
    std::error_code error;
    entry->second = source_text(file);
    const fs::file_time_type saved = last_write_time(file, error);
    if (saved > started_ && saved <= fs::file_time_type::clock::now()) entry->second.clear();
  }
  return std::move(sources_);
}

std::vector<fs::path> files_of_program(const RunSpec& spec) {
  std::vector<fs::path> files = spec.program;
  if (spec.replacement) files.push_back(spec.replacement->file);
  if (!std::ranges::all_of(spec.program, is_source_file)) return files;

  const Recipe recipe{.engine = spec.engine.value_or(Engine::modern)};
  std::vector<std::string> words = reading_words(spec, recipe);
  append_words(words, source_words(spec.program, recipe));
  append_words(words, spec.compiler_flags);
  append_words(words, {"-MM", "-MG", "-MF", "-"});
  const Command preprocessor{.words = words, .confinement = Confinement::limited};
  std::ranges::copy_if(files_in_make_rules(output_of(preprocessor, Listen::to_output)),
                       std::back_inserter(files),
                       [](const fs::path& file) { return access(file.c_str(), F_OK) == 0; });
  return files;
}

}  // namespace loopscope
