// `lessons` and `check`.
#include <fmt/format.h>

#include <algorithm>

#include "course/check/check.h"
#include "course/reference/reference_check.h"
#include "desktop/commands/commands.h"
#include "desktop/commands/exercises.h"
#include "desktop/window/system_fonts.h"
#include "runner/system/installation.h"
#include "trace/words.h"
#include "ui/screens/lesson/page_proof.h"

namespace loopscope {
namespace {

Course course_from(const std::string& argument) {
  const Library library = bundled_library();
  if (argument.empty()) return library.bundled_course();
  if (std::filesystem::is_directory(argument)) return library.course_in(argument);
  if (const auto folder = library.folder_of(argument)) return library.course_in(*folder);
  throw Error(fmt::format("there is no folder or lesson \"{}\"", argument));
}

bool holds_lessons(const std::string& argument) {
  std::error_code missing;
  return bundled_library().folder_of(argument) ||
         std::ranges::any_of(std::filesystem::directory_iterator(argument, missing),
                             is_lesson_folder);
}

void print_problems(const std::vector<std::string>& problems) {
  std::fflush(stdout);
  for (const std::string& problem : problems) fmt::print(stderr, "{}\n", problem);
}

std::string contents_text(const Lesson& lesson) {
  const auto predictions = std::ranges::count_if(
      lesson.pages, [](const Page& page) { return page.prediction.has_value(); });
  return fmt::format("{}, {}", count_text(std::ssize(lesson.pages), "page"),
                     count_text(predictions, "prediction"));
}

std::vector<std::string> problems_of(const Lesson& lesson, const Course& course,
                                     const Reference& reference) {
  Trace unchanged;
  const auto record_and_keep = [&](const Lesson& version) {
    return &version == &lesson ? unchanged = trace_of(version) : trace_of(version);
  };
  std::vector<std::string> problems = check_lesson(lesson, record_and_keep, data_folder());
  std::ranges::move(check_links(lesson, reference, course.lessons), back_inserter(problems));
  if (!problems.empty()) return problems;
  const auto record = [&](const Lesson& one) {
    return one.folder == lesson.folder ? unchanged : trace_of(one);
  };
  return prove_pages(lesson, course, reference, record, find_system_fonts());
}

bool prove(const Reference& reference) {
  const std::vector<std::string> problems = check_reference(reference, trace_of);
  fmt::print("{:<6}  the reference ({} names, {} terms, {} misconceptions)\n",
             problems.empty() ? "ok" : "FAILED", reference.index.size(), reference.glossary.size(),
             reference.misconceptions.size());
  print_problems(problems);
  return problems.empty();
}

}  // namespace

int print_lessons(const std::string& folder) {
  const Course course = course_from(folder);
  std::size_t widest = 0;
  for (const Lesson& lesson : course.lessons) widest = std::max(widest, lesson.name.size());
  for (const Lesson& lesson : course.lessons) {
    fmt::print("{:<{}}  {}{}\n", lesson.name, widest, lesson.title,
               lesson.minutes > 0 ? fmt::format(" ({} min)", lesson.minutes) : "");
  }
  print_problems(course.mistakes);
  return course.mistakes.empty() ? 0 : 1;
}

int check_lessons(const std::string& folder) {
  if (std::error_code absent;
      std::filesystem::equivalent(folder, data_folder() / "lessons/reference", absent))
    return prove(load_reference(data_folder())) ? 0 : 1;
  const ExerciseList exercises = exercises_to_check(folder);
  const bool only_exercises = exercises.exercises.size() + exercises.mistakes.size() > 0 &&
                              !folder.empty() && !holds_lessons(folder);
  const Course course = only_exercises ? Course{} : course_from(folder);
  print_problems(course.mistakes);
  auto failed = std::ssize(course.mistakes) - (course.paths_are_faulty ? 1 : 0);
  const Reference reference = load_reference(data_folder());
  for (const Lesson& lesson : course.lessons) {
    const std::vector<std::string> problems = problems_of(lesson, course, reference);
    fmt::print("{:<6}  {} ({})\n", problems.empty() ? "ok" : "FAILED", lesson.name,
               contents_text(lesson));
    print_problems(problems);
    failed += problems.empty() ? 0 : 1;
  }
  const bool reference_holds = !folder.empty() || prove(reference);
  const auto failed_exercises = check_exercises(exercises);
  if (failed + failed_exercises == 0 && course.paths_are_faulty)
    throw Error(fmt::format("{} failed the check", paths_file_name));
  if (failed + failed_exercises == 0) return reference_holds ? 0 : 1;
  throw Error(fmt::format("{}{}{} failed the check", failed > 0 ? count_text(failed, "lesson") : "",
                          failed > 0 && failed_exercises > 0 ? " and " : "",
                          failed_exercises > 0 ? count_text(failed_exercises, "exercise") : ""));
}

}  // namespace loopscope
