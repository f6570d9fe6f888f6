#include "ui/screens/lesson/page_proof.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "trace/bits.h"
#include "ui/kit/imgui_versions.h"
#include "ui/render/unseen_window.h"
#include "ui/screens/lesson/lesson_activity.h"

namespace loopscope {
namespace {

constexpr Point smallest_display{1366, 768};
constexpr int most_repeats = 40;

// Plays recordings in place of runs, and keeps nothing.
class ProofHost : public Host {
 public:
  ProofHost(const Course& course, const Reference& reference, const Recorder& record)
      : course_(course), reference_(reference), record_(record) {}

  const Trace& trace_of(const Lesson& lesson) {
    if (!traces_.contains(lesson.folder)) traces_.emplace(lesson.folder, record_(lesson));
    return traces_.at(lesson.folder);
  }

  const Course& course() override { return course_; }
  std::unique_ptr<Player> start(const Lesson& lesson) override {
    return std::make_unique<Player>(trace_of(lesson));
  }
  const Reference& reference() override { return reference_; }
  Problem problem(ProblemStyle) override { refuse(); }
  Trace run_of(const Problem&) override { refuse(); }
  [[nodiscard]] bool runs_programs() const override { return true; }
  std::unique_ptr<Player> start(const RunSpec&) override { refuse(); }
  Rerun::SaveWatch watch(const RunSpec&) override { refuse(); }
  RunSpec own_copy(const Lesson&) override { refuse(); }
  std::string save_file(const std::string&, std::string_view) override { refuse(); }
  Progress& progress() override { return progress_; }
  std::optional<std::string> save_progress() override { return std::nullopt; }
  bool retry_saving_progress() override { return true; }

  bool was_asked_to_run = false;

 private:
  [[noreturn]] void refuse() {
    was_asked_to_run = true;
    throw Error("only the lesson's own run is checked");
  }

  const Course& course_;
  const Reference& reference_;
  const Recorder& record_;
  std::map<std::filesystem::path, Trace> traces_;
  Progress progress_;
};

class LessonScreen : public Screen {
 public:
  LessonScreen(Host& host, const Lesson& lesson) : activity(host, lesson) {}

  void draw(Frame& frame) override { activity.draw(frame); }
  bool poll() override { return activity.poll(); }

  LessonActivity activity;
};

// The timeline names every event, wherever it is.
bool is_in_picture(const ShownText& text, const Page& page) {
  const std::optional<Panel> panel = panel_named(text.region);
  return panel && panel != Panel::source && panel != Panel::stack && panel != Panel::sentence &&
         panel != Panel::output && (panel != Panel::timeline || page.focus == Panel::timeline);
}

// A picture may shorten a name, but keeps its start.
bool stands_for(const ShownText& text, std::string_view name) {
  const std::size_t cut = text.text.find("…");
  return text.text.find(name) != std::string::npos ||
         (cut != std::string::npos && cut > 1 && name.starts_with(text.text.substr(0, cut)));
}

class PageProof {
 public:
  PageProof(UnseenWindow& window, ProofHost& host, const Lesson& lesson, const Page& page)
      : window_(window), host_(host), screen_(host, lesson), page_(page) {
    host.was_asked_to_run = false;
    window_.settle(screen_);
  }

  std::vector<std::string> faults() && {
    for (const std::string& text : page_.shows) {
      if (!shows(text)) fault(fmt::format("\"{}\" is not in sight at 1366x768.", text));
    }
    for (const PictureLabel& label : page_.labels) {
      if (std::ranges::none_of(window_.shown(), [&](const ShownText& text) {
            return text.region == "labels" && text.text == label.name;
          })) {
        fault(fmt::format("no picture has a text that begins with \"{}\" to label.", label.text));
      }
    }
    if (page_.kind == Page::Kind::plain) {
      require_events_of(page_.prose);
      if (page_.prediction) require_events_of(page_.prediction->question);
      require_panels_named();
    }
    // What a "change" page asks for is done to the student's own copy.
    if (page_.kind != Page::Kind::change) follow_instructions();
    return std::move(faults_);
  }

 private:
  [[nodiscard]] const Player& player() const { return *screen_.activity.lesson().player(); }
  [[nodiscard]] StepIndex step() const { return player().replay().step(); }

  void fault(std::string text) {
    if (std::ranges::count(faults_, text) == 0) faults_.push_back(std::move(text));
  }

  [[nodiscard]] bool shows(const std::string& wanted) const {
    std::map<std::string, std::string> regions;
    const auto without_spaces = [](std::string text) {
      std::erase(text, ' ');
      return text;
    };
    for (const ShownText& text : window_.shown()) regions[text.region] += without_spaces(text.text);
    regions.erase("lesson");
    return std::ranges::any_of(regions, [&](const auto& region) {
      return region.second.find(without_spaces(wanted)) != std::string::npos;
    });
  }

  // An event that is in none of the base's structures has no place in a picture of them.
  void require_events_of(const Prose& prose) {
    for (const Block& block : prose) {
      for (const Span& span : block.spans) {
        const EventId id = span.code ? event_named(player().trace(), span.text) : EventId::none;
        const Moment moment = player().replay().moment();
        if (id == EventId::none || moment.name(id) != span.text) continue;
        const EventState& event = moment.state.event(id);
        const bool held = event.life == Life::alive &&
                          (event.ev_flags & (flag::inserted | flag::timeout | flag::active)) != 0;
        if (!held || std::ranges::any_of(window_.shown(), [&](const ShownText& text) {
              return is_in_picture(text, page_) && stands_for(text, span.text);
            })) {
          continue;
        }
        fault(
            fmt::format("this page names `{}`, which is pending or active, but no picture shows it "
                        "at 1366x768. "
                        "List one that does under \"panels\", or give it the \"focus\".",
                        span.text));
      }
    }
  }

  void require_panels_named() {
    for (const Block& block : page_.prose) {
      for (const Span& span : block.spans) {
        for (const Panel panel : all_panels) {
          const PanelDescription& description = description_of(panel);
          if (span.strong && description.column && span.text == description.title.value &&
              !is_open(panel)) {
            fault(
                fmt::format("this page names {}, which is not open at 1366x768. Add \"focus: {}\".",
                            span.text, panel_names[index_of(panel)]));
          }
        }
      }
    }
  }

  [[nodiscard]] bool is_open(Panel panel) const {
    const auto is_in_it = [&](const ShownText& text) {
      return text.region == panel_names[index_of(panel)];
    };
    // A panel that is shut has its title and "Show".
    return std::ranges::count_if(window_.shown(), is_in_it) > 2;
  }

  // The last that is drawn is in front.
  [[nodiscard]] std::optional<Point> place_of(const Instruction& instruction) const {
    std::optional<Point> place;
    for (const ShownText& text : window_.shown()) {
      const bool can_be_it = instruction.control
                                 ? text.region == "toolbar"
                                 : text.region != "source" && text.region != "stack" &&
                                       text.region != "timeline" && text.region != "lesson";
      if (can_be_it && text.text == instruction.label) place = text.box.centre();
    }
    return place;
  }

  [[nodiscard]] bool has_reached(StepIndex from) const {
    const Cue& cue = *page_.reaches;
    const std::optional<StepIndex> before = step() > from ? from
                                            : step() > 0  ? std::optional(step() - 1)
                                                          : std::nullopt;
    return CueSearch(cue, before).find(player().trace()) == step();
  }

  // False if nothing after it can be tried.
  bool follow(const Instruction& instruction, StepIndex from) {
    const bool to_a_goal = instruction.repeated && page_.reaches;
    for (int done = 0; done < (to_a_goal ? most_repeats : instruction.times); ++done) {
      const std::optional<Point> place = place_of(instruction);
      if (!place) {
        fault(fmt::format("this page says to press \"{}\", which is not in sight at 1366x768.",
                          instruction.label));
        return false;
      }
      const StepIndex before = step();
      window_.click(screen_, *place);
      // An outside action begins a run that is not the lesson's.
      if (host_.was_asked_to_run) return false;
      if (!instruction.control) continue;
      if (step() == before || step() == 0) {
        fault(fmt::format("press {} of \"{}\" {}.", done + 1, instruction.label,
                          step() != before     ? "goes back to the start of the run. Fold less"
                          : player().barrier() ? "does nothing, since the run waits for a question"
                                               : "does nothing, since the run ends there"));
        return false;
      }
      if (to_a_goal && has_reached(from)) break;
    }
    return true;
  }

  void follow_instructions() {
    const StepIndex from = step();
    for (const Instruction& instruction : page_.instructions) {
      if (!follow(instruction, from)) return;
    }
    if (screen_.activity.lesson().page().title != page_.title)
      fault("doing what this page says turns the page.");
    if (page_.reaches && !has_reached(from)) {
      fault(fmt::format("doing what this page says does not reach \"{}\". It ends at step {}: {}",
                        page_.reaches->text, step(), sentence(player().replay().moment())));
    }
  }

  UnseenWindow& window_;
  ProofHost& host_;
  LessonScreen screen_;
  const Page& page_;
  std::vector<std::string> faults_;
};

}  // namespace

std::vector<std::string> prove_pages(const Lesson& lesson, const Course& course,
                                     const Reference& reference, const Recorder& record,
                                     const FontFiles& fonts) {
  UnseenWindow window(fonts, smallest_display);
  ProofHost host(course, reference, record);
  std::vector<std::string> problems;
  LessonProgress so_far;
  for (const Page& page : lesson.pages) {
    so_far.page = page.title;
    host.progress().lessons[lesson.key] = so_far;
    for (const std::string& fault : PageProof(window, host, lesson, page).faults())
      problems.push_back(located(lesson.file(), page.line, fault));
    close_popups();
    if (page.prediction) so_far.pages[page.title] = {page.prediction->right_response(), true};
  }
  return problems;
}

}  // namespace loopscope
