#include "desktop/grading/submissions.h"

#include <fmt/format.h>

#include <algorithm>

#include "desktop/grading/answer_files.h"
#include "desktop/grading/zip_file.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// The part of a name that a platform puts in front of each of one student's files.
struct PlatformPrefix {
  std::string student;
  std::string owner;  // tells apart two students of one name
  std::string rest;
};

std::optional<PlatformPrefix> platform_prefix(const std::string& name) {
  constexpr std::size_t npos = std::string::npos;
  // Moodle: "Li Lei_123_assignsubmission_file_main.c"
  if (const std::size_t at = name.find("_assignsubmission_"); at != npos) {
    const std::string owner = name.substr(0, at);
    const std::size_t end = name.find('_', at + std::string_view("_assignsubmission_").size());
    return PlatformPrefix{owner.substr(0, owner.rfind('_')), owner,
                          end == npos ? "" : name.substr(end + 1)};
  }
  // Blackboard: "Task 1_llei_attempt_2025-01-31-09-00-00_main.c"
  if (const std::size_t at = name.find("_attempt_2"); at != npos) {
    const std::size_t end = name.find_first_of("_.", at + std::string_view("_attempt_").size());
    const std::string front = name.substr(0, at);
    return PlatformPrefix{front.substr(front.rfind('_') + 1), name.substr(0, end),
                          end == npos ? "" : name.substr(end + 1)};
  }
  // Canvas: "lilei_LATE_1234_56789_main.c"
  const std::string student = name.substr(0, name.find('_'));
  std::string_view rest = std::string_view(name).substr(student.size());
  if (lower_case(rest).starts_with("_late")) rest.remove_prefix(5);
  std::string owner = student;
  for (const bool is_user : {true, false}) {
    const std::size_t end = rest.find_first_not_of("0123456789", 1);
    if (end == npos || end < 4 || rest[0] != '_' || rest[end] != '_') return std::nullopt;
    if (is_user) owner += rest.substr(0, end);
    rest.remove_prefix(end);
  }
  return PlatformPrefix{student, owner, std::string(rest.substr(1))};
}

std::string student_named_by(const Exercise& exercise, fs::path path) {
  path = fs::absolute(path).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  if (const auto prefix = platform_prefix(path.filename())) return prefix->student;
  std::error_code missing;
  if (fs::is_directory(path, missing)) return path.filename();
  const fs::path name = without_text_ending(path.filename());
  return same_ignoring_case(name.native(), exercise.file_name()) ? path.parent_path().filename()
                                                                 : name.stem();
}

std::vector<Submission> submissions_in(const fs::path& folder, const fs::path& shown) {
  std::vector<Submission> found;
  std::map<std::string, std::size_t> by_owner;
  for (const fs::path& entry : entries_of(folder)) {
    const fs::path name = entry.filename();
    const auto prefix = platform_prefix(name);
    if (!prefix && is_header_name(name)) continue;
    const auto [known, is_new] =
        by_owner.try_emplace(prefix ? prefix->owner : name.string(), found.size());
    if (is_new) {
      const fs::path student = fs::is_directory(entry) ? name : without_text_ending(name).stem();
      found.push_back({prefix ? prefix->student : student.string(), shown / name});
    }
    Submission& submission = found[known->second];
    const fs::path own_name = prefix && !prefix->rest.empty() ? fs::path(prefix->rest) : name;
    submission.items.push_back({entry, own_name});
    if (is_source_name(own_name)) submission.file = shown / name;
  }
  return found;
}

// One answer at the top, and none in the folders beside it.
bool holds_one_answer(const Exercise& exercise, const fs::path& folder) {
  int answers = 0;
  for (const fs::path& entry : entries_of(folder)) {
    if (is_zip_name(entry) || platform_prefix(entry.filename())) return false;
    if (!fs::is_directory(entry)) {
      answers += looks_like_answer(exercise, entry) ? 1 : 0;
      continue;
    }
    for (const fs::path& file : fs::recursive_directory_iterator(entry)) {
      if (is_zip_name(file) || (is_source_name(file) && looks_like_answer(exercise, file)))
        return false;
    }
  }
  return answers == 1;
}

}  // namespace

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = lower_case(entry.path().filename().string());
    if (name.starts_with('.') || name.ends_with('~') || name == "__macosx" || name == "thumbs.db" ||
        name == "desktop.ini" || name == "index.html" || entry.is_symlink()) {
      continue;
    }
    entries.push_back(entry);
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<Submission> find_submissions(const Exercise& exercise,
                                         const std::vector<std::string>& arguments,
                                         bool is_one_student, const fs::path& scratch) {
  std::vector<Submission> given;
  given.reserve(arguments.size());
  for (const std::string& argument : arguments)
    given.push_back({student_named_by(exercise, argument),
                     argument,
                     {{argument, fs::path(argument).filename()}}});
  fs::path folder = arguments.front();
  fs::path shown = folder;
  std::error_code missing;
  if (arguments.size() > 1 || is_one_student) return given;
  if (is_zip_name(folder) && fs::is_regular_file(folder, missing)) {
    unpack_zip(folder, scratch / "class", class_zip_limits);
    folder = scratch / "class";
  }
  if (!fs::is_directory(folder, missing)) return given;

  // A zip often holds one folder, which holds the rest.
  for (auto entries = entries_of(folder); entries.size() == 1 && fs::is_directory(entries[0]);
       entries = entries_of(folder)) {
    if (platform_prefix(entries[0].filename())) break;
    folder = entries[0];
    shown /= folder.filename();
  }
  if (holds_one_answer(exercise, folder))
    return {{student_named_by(exercise, shown == arguments[0] ? shown : folder),
             shown,
             {{folder, ""}}}};
  std::vector<Submission> found = submissions_in(folder, shown);
  if (found.empty()) throw Error(fmt::format("{} holds no submission", arguments.front()));
  return found;
}

}  // namespace loopscope
