#include "runner/compile/build.h"

#include <fmt/format.h>

#include <algorithm>

#include "runner/compile/compiler_output.h"
#include "runner/compile/missing_parts.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// What the classic engine's stand-ins for those headers say. See real_libevent.cmake.
bool met_modern_header(const Compilation& compilation) {
  return compilation.messages().find("Only the modern engine has the event2/ headers") !=
         std::string::npos;
}

bool calls_undeclared_function(const Compilation& compilation) {
  return compilation.messages().find("[-Wimplicit-function-declaration]") != std::string::npos;
}

std::deque<Recipe> recipes_for(const RunSpec& spec) {
  const bool has_capital_c = std::ranges::count(spec.program, ".C", &fs::path::extension) > 0;
  std::deque<Recipe> recipes;
  for (const Engine engine : {Engine::classic, Engine::modern}) {
    if (spec.engine.value_or(engine) != engine) continue;
    recipes.push_back({.engine = engine});
    if (has_capital_c) recipes.push_back({.engine = engine, .capital_c_is_c = true});
  }
  return recipes;
}

}  // namespace

Build::Build(RunSpec spec) : spec_(std::move(spec)), recipes_(recipes_for(spec_)) {
  for (const fs::path& file : spec_.program) {
    if (is_utf16_file(file)) utf16_files_.insert(canonical_path(file));
  }
  start_next();
}

void Build::start_next() {
  recipes_.front().utf16_files = utf16_files_;
  running_ = std::make_unique<Compilation>(spec_, recipes_.front());
}

std::optional<bool> Build::result(Micros patience) {
  const std::optional<bool> compiled = running_->result(patience);
  if (!spec_.engine && met_modern_header(*running_) && recipes_.front().engine == Engine::classic) {
    recipes_.pop_front();  // with no need to hear the rest
  } else if (!compiled) {
    return std::nullopt;
  } else if (*compiled) {
    if (succeed()) return true;
  } else if (built_) {
    return true;
  } else if (!finds_more_utf16()) {
    keep_if_closer();
    recipes_.pop_front();
    if (recipes_.empty()) return false;
  }
  start_next();
  return std::nullopt;
}

// Returns whether that is the end. C guesses that an undeclared function gives an int, which cuts a
// pointer in half. So if libevent 2.1's <event.h> might have declared it, there is one more try.
bool Build::succeed() {
  best_ = std::move(running_);
  Recipe again = best_->recipe();
  if (std::exchange(built_, true) || again.engine != Engine::classic ||
      !calls_undeclared_function(*best_)) {
    return true;
  }
  again.with_system_headers = true;
  recipes_ = {again};
  return false;
}

bool Build::finds_more_utf16() {
  const std::size_t known = utf16_files_.size();
  for (const Complaint& complaint : complaints_in(running_->messages())) {
    const bool is_copy = complaint.file.starts_with(running_->executable().parent_path().native());
    if (!is_copy && is_utf16_file(complaint.file))
      utf16_files_.insert(canonical_path(complaint.file));
  }
  return utf16_files_.size() > known;
}

// With the wrong engine the compiler has the program's own mistakes to report, and more.
void Build::keep_if_closer() {
  const auto count = [](const Compilation& one) { return complaints_in(one.messages()).size(); };
  if (!best_ || (!running_->recipe().capital_c_is_c && count(*running_) < count(*best_)))
    best_ = std::move(running_);
}

std::string Build::cause() const {
  const std::vector<Complaint> complaints = complaints_in(best_->messages());
  const std::string program = spec_.program.front().filename();
  if (met_modern_header(*best_))
    return fmt::format("{} includes an event2/ header, which only the modern engine has", program);
  if (std::string lacks = missing_parts_text(program, complaints); !lacks.empty()) return lacks;
  // One that is damaged, or that the compiler finds ahead of its copy. Both balk at the mark.
  for (const fs::path& file : utf16_files_) {
    const auto is_stray_byte = [&](const Complaint& complaint) {
      return (complaint.text.starts_with("stray '\\377'") ||
              complaint.text.starts_with("stray ‘\\377’") ||
              complaint.text.starts_with("UTF-16")) &&
             canonical_path(complaint.file) == file;
    };
    if (std::ranges::any_of(complaints, is_stray_byte))
      return fmt::format("{} is in UTF-16. Save it as UTF-8", file.filename().string());
  }
  return {};
}

}  // namespace loopscope
