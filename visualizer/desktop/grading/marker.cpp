#include "desktop/grading/marker.h"

#include "runner/compile/source_text.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

void remove_all_of(std::string& text, const std::string& unwanted) {
  for (std::size_t at = 0; (at = text.find(unwanted, at)) != std::string::npos;)
    text.erase(at, unwanted.size());
}

}  // namespace

Marker::Marker(const Exercise& exercise, const std::vector<HandedIn>& items, MarkerOptions options)
    : exercise_(exercise),
      options_(options),
      files_(lay_out_answer(exercise, items, canonical_path(folder_.path()))),
      run_(run_of(0)) {
  trial_.emplace(run_, options_.time_limit);
}

RunSpec Marker::run_of(std::size_t scenario) const {
  const fs::path folder = canonical_path(folder_.path());
  RunSpec spec = exercise_.scenarios[scenario].run;
  for (fs::path& file : spec.program)
    file = folder / file.lexically_relative(exercise_.cover.folder);
  if (exercise_.replaces_engine_file()) {
    spec.replacement = {exercise_.lab->engine_file, files_.answer};
  } else {
    spec.program.front() = files_.answer;
  }
  if (with_helpers_)
    spec.program.insert(spec.program.end(), files_.helpers.begin(), files_.helpers.end());
  spec.compiler_flags.insert(spec.compiler_flags.end(), {"-iquote", folder});
  // New and freed memory is filled with rubbish, so that to use it does not work by luck.
  spec.environment.insert(spec.environment.begin(),
                          "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=165");
  if (options_.in_sandbox) spec.sandbox = folder;
  return spec;
}

std::optional<Marking> Marker::advance(Micros patience) {
  std::optional<Trace> trace = trial_->advance(run_, patience);
  if (!trace) return std::nullopt;
  std::string& messages = trace->ending->detail;
  // The other sources may be no part of it, so they join in only if something is missing.
  if (!with_helpers_ && !files_.helpers.empty() &&
      messages.find("undefined ") != std::string::npos) {
    with_helpers_ = true;
    trial_.emplace(run_ = run_of(0), options_.time_limit);
    return std::nullopt;
  }
  for (const char* place : {"answer/", ""})
    remove_all_of(messages, canonical_path(folder_.path()) / place);
  marking_.functions = trial_->functions();
  marking_.add(exercise_, std::move(*trace));
  if (marking_.is_complete(exercise_) || (options_.stops_at_fault && marking_.verdict.has_fault()))
    return std::move(marking_);
  run_ = run_of(marking_.traces.size());
  return std::nullopt;
}

Marking Marker::finish() {
  for (;;) {
    if (std::optional<Marking> marking = advance(std::chrono::milliseconds(100)))
      return std::move(*marking);
  }
}

Marking mark_source(const Exercise& exercise, const std::string& source, MarkerOptions options) {
  const ScratchFolder folder;
  const std::string name = exercise.file_name();
  return Marker(exercise, {{folder.write(name, source), name}}, options).finish();
}

}  // namespace loopscope
