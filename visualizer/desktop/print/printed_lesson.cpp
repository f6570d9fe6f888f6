#include "desktop/print/printed_lesson.h"

#include <fmt/format.h>

#include "course/check/changed_lesson.h"
#include "course/playback/route.h"
#include "desktop/files/arguments.h"
#include "desktop/print/html.h"
#include "desktop/print/prediction_html.h"
#include "desktop/print/step_html.h"
#include "trace/words.h"
#include "ui/panels/slot.h"
#include "ui/screens/lesson/lesson_slide.h"

namespace loopscope {
namespace {

Trace run_to_print(const Lesson& lesson, int line) {
  Trace trace = trace_of(lesson);
  if (!trace.records.empty()) return trace;
  throw Error(located(lesson.file(), line,
                      "the program does not run:\n" + trace.ending.value_or(Ending{}).detail));
}

StepIndex step_to_print(const Lesson& lesson, const Route::Stop& stop, const Cue& cue) {
  if (stop.step) return *stop.step;
  throw Error(located(lesson.file(), cue.line,
                      fmt::format("no step for \"{}\": {}", cue.text, stop.missed)));
}

// The whole run of the lesson that a page names with "beside:".
struct NeighbourRun {
  explicit NeighbourRun(const Lesson& lesson)
      : title(lesson.numbered_title()), trace(run_to_print(lesson, 1)), replay(trace) {
    replay.seek(trace.records.size() - 1);
  }

  std::string title;
  Trace trace;
  Replay replay;
};

bool is_only_text(const Prose& prose) {
  return std::ranges::all_of(prose, [](const Block& block) {
    return block.kind != Block::Kind::code && block.cells.empty() && !block.image;
  });
}

class LessonPrinter {
 public:
  LessonPrinter(const Lesson& lesson, bool with_answers)
      : lesson_(lesson),
        with_answers_(with_answers),
        player_(run_to_print(lesson, 1)),
        route_(lesson),
        surface_(PixelSize{640, 360}, false) {
    route_.follow(player_.trace());
  }

  std::string print() {
    std::string html = front_html() + program_html();
    for (std::size_t number = 0; number < lesson_.pages.size(); ++number) html += page_html(number);
    return html_document(lesson_.numbered_title() + (with_answers_ ? " (answers)" : ""), html);
  }

 private:
  [[nodiscard]] const Replay& replay() const { return player_.replay(); }

  [[nodiscard]] StepIndex step_of(std::size_t number) const {
    return step_to_print(lesson_, route_.page(number), lesson_.pages[number].cue);
  }

  // As in the window, a page shows nothing past the step of the next question.
  [[nodiscard]] StepIndex horizon_from(std::size_t number) const {
    for (; number < lesson_.pages.size(); ++number) {
      if (lesson_.pages[number].prediction && !lesson_.pages[number].change) return step_of(number);
    }
    return player_.trace().records.size() - 1;
  }

  [[nodiscard]] std::string front_html() const {
    std::string html = fmt::format("<h1>{}{}</h1>\n<p>{}</p>\n", escaped(lesson_.numbered_title()),
                                   with_answers_ ? " (answers)" : "", escaped(lesson_.about));
    Prose goals;
    for (const Prose& goal : lesson_.goals) {
      if (!goal.empty()) goals.push_back({.spans = goal.front().spans, .depth = 1, .marker = "•"});
    }
    if (!goals.empty()) {
      html += fmt::format("<div class=\"box\"><h3>You will be able to</h3>\n{}</div>\n",
                          prose_html(goals));
    }
    return html +
           "<p class=\"note\">Each picture is of one step of a real run. Where the "
           "text says to press or click, it means in loopscope’s window; on paper, read "
           "on, or write your answer.</p>\n";
  }

  [[nodiscard]] std::string program_html() const {
    std::string html;
    for (const std::filesystem::path& file : lesson_.run.program)
      html += listing_html({.name = file.string(), .text = read_text(file), .in_program = true});
    if (html.empty()) return html;
    return "<section><h2>The program</h2>\n" + html + "</section>\n";
  }

  std::optional<RunBeside> run_beside(const Page& page) {
    if (page.beside.empty()) return std::nullopt;
    if (!neighbours_.contains(page.beside)) {
      neighbours_.try_emplace(
          page.beside,
          load_lesson(std::filesystem::canonical(lesson_.folder).parent_path() / page.beside));
    }
    const NeighbourRun& other = neighbours_.at(page.beside);
    return RunBeside{&other.replay, other.title, lesson_.numbered_title()};
  }

  // The page's pictures at some other step than its own.
  std::string later_step_html(std::string_view heading, const Replay& run, const Page& page,
                              StepIndex horizon) {
    Figure figure(run, page, std::max(horizon, run.step()), run_beside(page));
    return fmt::format("<div class=\"step\"><h3>{}</h3>\n<figure>{}</figure>\n{}</div>\n", heading,
                       figure_image_html(surface_, figure, run), sentence_html(run));
  }

  std::string page_html(std::size_t number) {
    const Page& page = lesson_.pages[number];
    player_.go_to(step_of(number));
    Figure figure(replay(), page, horizon_from(number), run_beside(page));
    figure.shows_labels = true;
    const std::string image = figure_image_html(surface_, figure, replay());
    const EventColours& colours = figure.event_colours;

    // A summary or a change is about the whole run, unless it goes to a step of its own.
    const bool shows_step = page.kind == Page::Kind::plain || number == 0 ||
                            step_of(number) != step_of(number - 1) ||
                            (page.prediction && !page.change);
    const bool follows_question =
        !with_answers_ && number > 0 && lesson_.pages[number - 1].prediction;
    std::string html = fmt::format(
        "<section class=\"{} {}\"><div class=\"together\">\n"
        "<h2><span class=\"note\">Page {} of the lesson</span>{}</h2>\n",
        follows_question ? "new-sheet" : "", page.prediction && !with_answers_ ? "whole" : "",
        number + 1, escaped(page.title));
    const bool shows_image = shows_step && !image.empty();
    const bool beside = shows_image && figure.size.x <= narrow_picture && is_only_text(page.prose);
    if (beside) html += "<figure class=\"beside\">" + image + "</figure>\n";
    html += prose_html(page.prose, colours);
    if (shows_step) {
      const std::string below = shows_image && !beside ? "<figure>" + image + "</figure>\n" : "";
      html += fmt::format("<div class=\"step\">{}{}</div>\n", below, sentence_html(replay()));
    }
    html += "</div>\n";
    if (shows_step) html += "<div class=\"step\">" + source_html(page, figure) + "</div>\n";
    if (page.kind != Page::Kind::change) html += presses_html(number);
    if (!page.prediction) return html + "</section>\n";
    if (with_answers_)
      return html + answered_html(*page.prediction, colours) + "</section>\n" +
             outcome_html(number);
    html += question_html(*page.prediction, colours);
    if (number + 1 < lesson_.pages.size())
      html += "<p class=\"note turn\">Answer before you read on.</p>\n";
    return html + "</section>\n";
  }

  [[nodiscard]] std::string source_html(const Page& page, const Figure& figure) const {
    const bool is_about_it = page.focus == Panel::source || !page.function.empty();
    const bool names_stack = lower_case(plain_text(page.prose)).find("stack") != std::string::npos;
    // Between callbacks, the program's line is only its call of the loop.
    const bool tells_something =
        page.source == SourceTab::reactor || (page.source && !is_in_loop(replay().state()));
    if (!figure.source_line || !(is_about_it || names_stack || tells_something)) return "";
    const std::string excerpt =
        excerpt_html(player_.trace(), *figure.source_line, is_about_it ? 8 : 3);
    return is_about_it || names_stack ? excerpt + stack_html(player_.trace(), figure.stack)
                                      : excerpt;
  }

  // Presses the button, and returns a table's row for each step that it leads to.
  std::string follow(const Instruction& instruction, std::optional<StepIndex> goal) {
    constexpr int most_presses = 40;
    const bool to_goal = instruction.repeated && goal;
    std::string rows;
    for (int done = 0; done < (to_goal ? most_presses : instruction.times); ++done) {
      const StepIndex before = replay().step();
      press(*instruction.control, player_);
      while (player_.moving()) player_.update(std::chrono::seconds(1));
      if (replay().step() == before) break;
      rows +=
          fmt::format("<tr><td>{}</td><td>{}</td><td>{}</td></tr>\n", escaped(instruction.label),
                      replay().step(), escaped(sentence(replay().moment())));
      if (to_goal && replay().step() == goal) break;
    }
    return rows;
  }

  // What a student at the window would see on doing as the page says.
  std::string presses_html(std::size_t number) {
    const Page& page = lesson_.pages[number];
    const StepIndex own = step_of(number);
    const std::optional<StepIndex> goal =
        page.reaches ? CueSearch(*page.reaches, own).find(player_.trace()) : std::nullopt;
    player_.folding = page.folding;
    player_.set_barrier(horizon_from(number));
    std::string rows;
    for (const Instruction& instruction : page.instructions) {
      if (instruction.control) {
        rows += follow(instruction, goal);
      } else if (event_named(player_.trace(), instruction.label) == EventId::none) {
        break;  // it may be an outside action, which begins another run
      }
    }
    player_.set_barrier(std::nullopt);
    if (rows.empty()) return rows;
    std::string html =
        "<table><thead><tr><th>Pressing</th><th>Step</th><th>Shows</th></tr></thead>\n" + rows +
        "</table>\n";
    const bool comes_next =
        number + 1 < lesson_.pages.size() && step_of(number + 1) == replay().step();
    if (page.prediction || comes_next || replay().step() == own) return html;
    return html + later_step_html("After the last press", replay(), page, horizon_from(number));
  }

  // Whether the page after this one has the very picture that this one would have now.
  [[nodiscard]] bool next_page_repeats(std::size_t number) const {
    if (number + 1 == lesson_.pages.size()) return false;
    const Page& next = lesson_.pages[number + 1];
    return next.kind == Page::Kind::plain && next.panels == lesson_.pages[number].panels &&
           step_of(number + 1) == replay().step();
  }

  std::string outcome_html(std::size_t number) {
    const Page& page = lesson_.pages[number];
    const Cue& settled = page.prediction->settled;
    if (!page.change) {
      player_.go_to(step_to_print(lesson_, route_.outcome(number), settled));
      if (next_page_repeats(number)) return "";
      return later_step_html("The step that settles it", replay(), page, horizon_from(number + 1));
    }
    if (!lesson_.saved_trace.empty()) return "";
    const ChangedLesson changed(lesson_, number);
    const Trace trace = run_to_print(changed.lesson, page.change->line);
    Route route(changed.lesson);
    route.follow(trace);
    Replay run(trace);
    run.seek(step_to_print(lesson_, route.outcome(0), settled));
    return later_step_html("The step that settles it, in the changed program", run,
                           changed.lesson.pages.front(), trace.records.size() - 1);
  }

  const Lesson& lesson_;
  bool with_answers_;
  Player player_;
  Route route_;
  Surface surface_;
  std::map<std::string, NeighbourRun> neighbours_;
};

}  // namespace

std::string printed_lesson(const Lesson& lesson, bool with_answers) try {
  return LessonPrinter(lesson, with_answers).print();
} catch (const Mistake& mistake) {
  throw Error(located(lesson.file(), mistake.line, mistake.what()));
}

}  // namespace loopscope
