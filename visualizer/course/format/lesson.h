// A lesson, as read from its folder. docs/lessons.md describes the format.
#pragma once

#include <filesystem>

#include "course/format/instructions.h"
#include "course/format/panel.h"
#include "course/format/source_change.h"
#include "course/queries/fact.h"
#include "course/text/prose.h"
#include "model/run/player.h"
#include "model/run/run_spec.h"

namespace loopscope {

inline constexpr int lesson_format = 1;
inline constexpr std::string_view lesson_file_name = "lesson.md";

struct Answer {
  Prose label;
  Fact fact;  // the prediction's, unless this answer names another
  Claim claim;
  Prose explanation;
  bool right = false;
  int line = 0;
};

struct Prediction {
  enum class Kind : std::uint8_t { pick, event, slot, order };
  Kind kind = Kind::pick;
  Prose question;
  std::vector<Answer> answers;
  std::vector<std::string> items;  // what is to be put in order, as first shown
  Cue settled;                     // counted from the page's step
  int line = 0;

  [[nodiscard]] const Answer& right_answer() const;
  [[nodiscard]] std::string right_response() const;
  // A response is the plain text of a label, an event's name, a slot's number or a list of names.
  // Null if the prediction has no answer for it.
  [[nodiscard]] const Answer* answer_for(const std::string& response) const;
};

enum class SourceTab : std::uint8_t { program, reactor };

// A tag that calls a part of the picture by another name.
struct PictureLabel {
  std::string text;  // that the part begins with
  std::string name;
};

struct Page {
  enum class Kind : std::uint8_t { plain, summary, change };
  std::string title;                        // unique in the lesson; progress is kept by it
  std::vector<std::string> earlier_titles;  // under which progress may have been kept
  Kind kind = Kind::plain;
  Cue cue;
  std::vector<Panel> panels;  // the lesson's, unless the page names its own
  Folding folding;            // the same
  std::optional<SourceTab> source;
  std::string select;  // an event's name
  std::string beside;  // a neighbouring lesson, whose run the timeline shows too
  std::optional<bool> axis_by_time;
  std::string function;            // that the source stays in
  std::optional<Panel> focus;      // the picture that gets the room
  std::vector<std::string> shows;  // texts that `check` must find in the window
  std::vector<PictureLabel> labels;
  Prose prose;
  std::vector<Instruction> instructions;
  std::optional<Cue> reaches;  // where they leave the run
  std::optional<Prediction> prediction;
  // With one, the prediction is about the changed program, from its start.
  std::optional<SourceChange> change;
  int line = 0;
};

struct Lesson {
  std::filesystem::path folder;
  std::string name;  // the folder's: "08-heap"
  std::string key;   // what progress is kept under: a bundled lesson's name, or another's full path
  std::string title;
  std::string section;
  std::string about;  // one sentence for the lesson list
  int minutes = 0;
  std::vector<Prose> goals;
  std::vector<int> misconceptions;

  RunSpec run;                        // it needs no program if there is a saved trace
  std::filesystem::path saved_trace;  // shown in place of a run of the program
  bool uses_libevent = true;
  std::vector<std::filesystem::path> other_files;
  std::vector<Panel> panels;
  Folding folding;
  std::vector<Page> pages;  // at least one

  [[nodiscard]] std::filesystem::path file() const { return folder / lesson_file_name; }
  [[nodiscard]] std::optional<int> number() const;   // that its name begins with
  [[nodiscard]] std::string numbered_title() const;  // "8 · The heap"
};

// Throws Error, which names the file, the line and the fix.
Lesson load_lesson(const std::filesystem::path& folder);

}  // namespace loopscope
