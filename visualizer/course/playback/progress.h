// What a user has done and chosen, kept from one day to the next.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/playground/scenario.h"
#include "trace/error.h"

namespace loopscope {

inline constexpr int progress_version = 1;

struct PageProgress {
  std::string response;  // to its prediction; empty until one is given
  bool right = false;
  bool reviewed = false;  // it was wrong, and they have since got it right

  bool operator==(const PageProgress&) const = default;
};

struct LessonProgress {
  std::map<std::string, PageProgress> pages;  // those reached, by title
  std::string page;                           // the title of the one last shown
  bool finished = false;

  bool operator==(const LessonProgress&) const = default;
};

struct ExerciseProgress {
  std::string file;  // the student's copy
  int hints = 0;     // how many they have asked for
  bool passed = false;

  bool operator==(const ExerciseProgress&) const = default;
};

// What was opened together: a trace, an executable, or a program's sources.
struct RecentFiles {
  std::vector<std::string> files;
  bool virtual_clock = false;

  bool operator==(const RecentFiles&) const = default;
};

// A run's bookmarks: each note, by its step's number. Two windows' notes then merge one by one.
using BookmarkNotes = std::map<std::string, std::string>;

struct Progress {
  std::map<std::string, LessonProgress> lessons;  // by Lesson::key
  std::string last_lesson;
  std::string theme;  // "light" or "dark"; empty until the user chooses
  double zoom = 1;
  std::map<std::string, ExerciseProgress> exercises;  // keyed as lessons are
  std::vector<RecentFiles> recent;                    // the latest first
  std::map<std::string, BookmarkNotes> bookmarks;     // by Frame::run_key
  Scenario playground;
  std::vector<Scenario> playground_shelf;  // their own, which gave way to another; the latest first
  std::string path;                        // a LearningPath's title; empty for the whole course

  bool operator==(const Progress&) const = default;
};

// The text was written by a later release, so it is not damaged and must be left alone.
class NewerProgress : public Error {
 public:
  using Error::Error;
};

std::string progress_text(const Progress& progress);
// Throws Error if the text is damaged.
Progress parse_progress(std::string_view text);

// Applies to `saved` the changes that led from `before` to `after`. All else in it stays: another
// window's work, and fields that this release does not know.
std::string merge_progress(std::string_view saved, const Progress& before, const Progress& after);

}  // namespace loopscope
