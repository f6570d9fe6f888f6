#include "course/check/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/check/changed_lesson.h"
#include "course/check/links_out.h"
#include "course/check/quotes.h"
#include "course/format/lesson_images.h"
#include "course/playback/route.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// Readings of the base's clock may differ between runs; what a student is told may not.
std::string description(const Replay& replay) {
  const Moment moment = replay.moment();
  return fmt::format("{} at {}: {}", name_of(moment.record.kind), time_text(moment.record.time()),
                     sentence(moment));
}

std::string outline(const Replay& replay) {
  const Moment moment = replay.moment();
  return fmt::format("{} {}", name_of(moment.record.kind), moment.name());
}

class Checker {
 public:
  Checker(const Lesson& lesson, const Trace& trace)
      : lesson_(lesson), trace_(trace), route_(lesson) {
    route_.follow(trace);
  }

  void check_ending() {
    const Ending ending = trace_.ending.value_or(Ending{Ending::Kind::cut_short});
    if (ending.kind == Ending::Kind::not_built) {
      report(1, fmt::format("the program does not compile:\n{}", trimmed(ending.detail)));
    } else if (ending.kind == Ending::Kind::step_limit && lesson_.saved_trace.empty()) {
      report(1, fmt::format("the program was still running after {}. Make it end, or raise "
                            "\"max_steps\".",
                            count_text(std::ssize(trace_.records), "step")));
    } else if (trace_.records.empty()) {
      report(1, "the run has no steps.");
    } else if (trace_.actions.size() < lesson_.run.script.size() && lesson_.saved_trace.empty()) {
      report(1,
             fmt::format("the program ended before the script's action at {}. Remove it, or make "
                         "it earlier.",
                         time_text(lesson_.run.script[trace_.actions.size()].time)));
    }
  }

  void check_repeats(const Trace& again) {
    const auto describe = lesson_.run.clock == Clock::real ? outline : description;
    Replay first(trace_);
    Replay second(again);
    for (StepIndex step = 0; step < std::min(trace_.records.size(), again.records.size()); ++step) {
      first.seek(step);
      second.seek(step);
      if (describe(first) == describe(second)) continue;
      return report(1,
                    fmt::format("two runs differ at step {}. Make the program repeatable, or use "
                                "a saved trace.\n  {}\n  {}",
                                step, description(first), description(second)));
    }
    if (trace_.records.size() != again.records.size()) {
      report(1, fmt::format("one run took {} steps and the next {}. Make the program repeatable.",
                            trace_.records.size(), again.records.size()));
    }
  }

  void check_pages() {
    for (std::size_t number = 0; number < lesson_.pages.size(); ++number) {
      const Page& page = lesson_.pages[number];
      if (!found(route_.page(number), page.cue)) continue;
      check_name(page.select, page.line);
      if (!page.beside.empty() &&
          !fs::exists(lesson_.folder.parent_path() / page.beside / lesson_file_name)) {
        report(page.line, fmt::format("there is no lesson \"{}\" next to this one.", page.beside));
      }
      if (page.change) continue;
      if (page.prediction && found(route_.outcome(number), page.prediction->settled)) {
        check_timing(number);
        check_answers(number);
      }
    }
  }

  void check_changes(const Recorder& record) try {
    for (std::size_t number = 0; number < lesson_.pages.size(); ++number) {
      const std::optional<SourceChange>& change = lesson_.pages[number].change;
      if (!change) continue;
      const ChangedLesson changed(lesson_, number);
      const Trace trace = record(changed.lesson);
      if (trace.records.empty()) {
        return report(change->line, fmt::format("with this change the program does not run:\n{}",
                                                trimmed(trace.ending.value_or(Ending{}).detail)));
      }
      Checker checker(changed.lesson, trace);
      checker.check_pages();
      problems.insert(problems.end(), checker.problems.begin(), checker.problems.end());
    }
  } catch (const Mistake& mistake) {
    report(mistake.line, mistake.what());
  }

  void check_quotes(const fs::path& sources) {
    for (const Prose* prose : prose_of(lesson_)) {
      for (const Block& block : *prose) {
        if (is_source_change(block)) continue;
        if (const auto fault = misquote(block, {lesson_.folder, sources}, trace_)) {
          report(fault->line, fault->what());
        }
      }
    }
  }

  void check_calls() {
    if (!lesson_.uses_libevent && !trace_.gaps.contains(Gap::no_engine))
      report(1, R"("engine" is none, but the program calls libevent.)");
    for (const std::string& function : lesson_.run.watched_functions) {
      const auto enters = [&](const Record& record) {
        return record.kind == Step::function_entered &&
               trace_.place(record.place).function == function;
      };
      if (std::ranges::none_of(trace_.records, enters))
        report(1, fmt::format(R"("calls" lists {}, but the run never calls it.)", function));
    }
  }

  void check_files() {
    std::vector<fs::path> used = lesson_.run.program;
    used.insert(used.end(), lesson_.other_files.begin(), lesson_.other_files.end());
    used.insert(used.end(), {lesson_.file(), lesson_.saved_trace});
    for (const ProseImage& image : images_of(lesson_)) used.push_back(image.file);
    std::ranges::move(image_problems(lesson_), back_inserter(problems));
    for (const fs::path& file : fs::directory_iterator(lesson_.folder)) {
      const std::string name = file.filename().string();
      const auto inside = [&](const fs::path& one) {
        return std::ranges::mismatch(file, one).in1 == file.end();
      };
      if (name.starts_with('.') || name.ends_with('~') || std::ranges::any_of(used, inside))
        continue;
      report(1,
             fmt::format("the lesson does not use \"{}\". Remove it, or list it under \"files\".",
                         name));
    }
  }

  std::vector<std::string> problems;

 private:
  void report(int line, std::string_view text) {
    std::string problem = located(lesson_.file(), line, text);
    if (std::ranges::count(problems, problem) == 0) problems.push_back(std::move(problem));
  }

  bool found(const Route::Stop& stop, const Cue& cue) {
    if (!stop.step) report(cue.line, fmt::format("no step for \"{}\": {}", cue.text, stop.missed));
    return stop.step.has_value();
  }

  void check_name(const std::string& name, int line) {
    if (name.empty()) return;
    if (const auto complaint = unknown_event(trace_, name)) report(line, *complaint);
  }

  void check_timing(std::size_t number) {
    const int line = lesson_.pages[number].prediction->settled.line;
    const StepIndex settled = *route_.outcome(number).step;
    if (settled == route_.page(number).step) {
      report(line,
             "this is settled on the page's own step, so the answer is showing. Ask earlier.");
    }
    for (std::size_t later = number + 1; later < lesson_.pages.size(); ++later) {
      const std::optional<StepIndex> asked = route_.page(later).step;
      if (!lesson_.pages[later].prediction || !asked || *asked >= settled) continue;
      return report(line, fmt::format("this is settled at step {}, but the run waits at step {} "
                                      "for the question of \"{}\". Ask that one later.",
                                      settled, *asked, lesson_.pages[later].title));
    }
  }

  void check_answers(std::size_t number) {
    for (const Answer& answer : lesson_.pages[number].prediction->answers) {
      check_name(answer.fact.event, answer.fact.line);
      if (answer.claim.unit == Unit::names) {
        for (const std::string& name : split_list(answer.claim.value.text)) {
          if (!same_ignoring_case(name, "nothing")) check_name(name, answer.line);
        }
      }
      const Reading actual =
          read_fact(answer.fact, trace_, *route_.page(number).step, *route_.outcome(number).step);
      if (answer.claim.holds(actual) == answer.right) continue;
      report(answer.line,
             fmt::format("this answer is marked {}, but in the run \"{}\" is {}.",
                         answer.right ? "right" : "wrong", answer.fact.text, actual.text));
    }
  }

  const Lesson& lesson_;
  const Trace& trace_;
  Route route_;
};

}  // namespace

std::vector<const Prose*> prose_of(const Lesson& lesson) {
  std::vector<const Prose*> all;
  all.reserve(lesson.goals.size() + lesson.pages.size());
  for (const Prose& goal : lesson.goals) all.push_back(&goal);
  for (const Page& page : lesson.pages) {
    all.push_back(&page.prose);
    if (!page.prediction) continue;
    all.push_back(&page.prediction->question);
    for (const Answer& answer : page.prediction->answers) {
      all.insert(all.end(), {&answer.label, &answer.explanation});
    }
  }
  return all;
}

std::vector<std::string> check_lesson(const Lesson& lesson, const Recorder& record,
                                      const fs::path& sources) {
  if (auto links = links_out_of(lesson.folder); !links.empty()) return links;
  try {
    const Trace trace = record(lesson);
    Checker checker(lesson, trace);
    checker.check_ending();
    if (!trace.records.empty()) {
      if (lesson.saved_trace.empty()) checker.check_repeats(record(lesson));
      checker.check_calls();
      checker.check_pages();
      checker.check_changes(record);
    }
    checker.check_quotes(sources);
    checker.check_files();
    return checker.problems;
  } catch (const Error& failure) {
    return {located(lesson.file(), 1, failure.what())};
  }
}

}  // namespace loopscope
