// What `loopscope site` writes and the page reads. The two always come from the same release.
#pragma once

#include <nlohmann/json.hpp>

#include "course/problems/problem.h"

namespace loopscope {

// A site's data comes in parts. Each is a set of files, as a CBOR map from path to bytes, which the
// page unpacks into a file system in its memory.
namespace site {

inline constexpr const char* contents_file = "/contents.json";
inline constexpr const char* own_lessons_folder = "/course";
inline constexpr const char* regular_font = "/fonts/regular";
inline constexpr const char* bold_font = "/fonts/bold";
inline constexpr const char* mono_font = "/fonts/mono";
inline constexpr const char* chinese_font = "/fonts/chinese";
inline constexpr const char* chinese_part = "chinese";

// The trace in a part that is a recording. A lesson's images come in the same part.
inline std::string trace_file(const std::string& part) {
  return "/recordings/" + part;
}

}  // namespace site

struct RecordedProblem {
  Problem problem;
  std::string part;
};

struct SiteContents {
  std::string listed;                             // the folder of the lessons on the first screen
  std::map<std::string, std::string> recordings;  // from a lesson's folder to its part
  std::vector<RecordedProblem> problems;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ProblemStyle, kind, difficulty, engine)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Problem, style, program, question, events, marked_lines, cue)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecordedProblem, problem, part)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SiteContents, listed, recordings, problems)

}  // namespace loopscope
