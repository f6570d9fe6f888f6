#include "course/format/pages.h"

#include <fmt/format.h>

#include <algorithm>

#include "course/format/changed_program.h"
#include "course/format/settings.h"
#include "course/text/parts.h"
#include "trace/words.h"

namespace loopscope {
namespace {

constexpr std::size_t most_pages = 1000;

bool begins_page(std::string_view text) {
  return text.starts_with("## ");
}

bool begins_prediction(std::string_view text) {
  return same_ignoring_case(trimmed(text), "### predict");
}

bool begins_answer(std::string_view text) {
  const std::string box = lower_case(text.substr(0, 5));
  return box == "- [ ]" || box == "- [x]" || box == "* [ ]" || box == "* [x]";
}

Answer parse_answer(Part part, const Fact& fact) {
  const Line label{trimmed(part.head.text.substr(5)), part.head.number};
  const Settings settings(part.body, {"means", "fact"});
  const std::optional<Line> own_fact = settings.find("fact");
  Answer answer{.label = parse_prose({{label}}),
                .fact = own_fact ? parse_fact(*own_fact) : fact,
                .explanation = parse_prose(part.body),
                .right = part.head.text[3] != ' ',
                .line = label.number};
  if (answer.label.empty()) throw Mistake(answer.line, "write the answer after its box.");
  if (answer.explanation.empty()) {
    throw Mistake(answer.line, "on the lines below this answer, say why it is right or wrong.");
  }
  const std::string plain_label = plain_text(answer.label);
  const std::optional<Line> means = settings.find("means");
  try {
    answer.claim = parse_claim(answer.fact.unit, means.value_or(Line{plain_label, answer.line}));
  } catch (const Mistake& mistake) {
    if (means) throw;
    throw Mistake(answer.line,
                  fmt::format("under this answer, add \"means:\" and what it says \"{}\" will be.",
                              answer.fact.text));
  }
  return answer;
}

void require_sound_answers(const Prediction& prediction) {
  const std::vector<Answer>& answers = prediction.answers;
  if (answers.size() < 2 || std::ranges::count_if(answers, &Answer::right) != 1) {
    throw Mistake(prediction.line,
                  R"(give one right answer, "- [x] ...", and at least one wrong, "- [ ] ...".)");
  }
  for (const Answer& answer : answers) {
    if (&*std::ranges::find(answers, answer.label, &Answer::label) != &answer) {
      throw Mistake(answer.line, "another answer reads the same. Reword one.");
    }
  }
}

// The student makes these answers up, so each possible one needs an explanation.
void require_open_answers(const Prediction& prediction, const Fact& fact) {
  const bool slot = prediction.kind == Prediction::Kind::slot;
  if (fact.unit != (slot ? Unit::number : Unit::names)) {
    throw Mistake(fact.line, slot ? "a slot is clicked, so use a fact such as: slot of `tick`."
                                  : "events are clicked, so use a fact that gives events, such as: "
                                    "next callback.");
  }
  for (const Answer& answer : prediction.answers) {
    if (answer.fact.line != fact.line) {
      throw Mistake(answer.fact.line, "only in \"kind: pick\" can an answer have its own fact.");
    }
  }
  if (std::ranges::none_of(prediction.answers, [](const Answer& answer) {
        return answer.claim.test == Claim::Test::anything_else;
      })) {
    throw Mistake(prediction.line, "add \"- [ ] anything else\", to explain any other answer.");
  }
}

std::vector<std::string> items_to_order(const Prediction& prediction, std::optional<Line> given) {
  const auto* right = std::get_if<Reading::Names>(&prediction.right_answer().claim.value.value);
  std::vector<std::string> sorted = right ? *right : Reading::Names{};
  std::ranges::replace(sorted, std::string(), std::string("nothing"));
  std::ranges::sort(sorted);
  if (!given) return sorted;
  std::vector<std::string> items = split_list(given->text);
  if (!std::ranges::is_permutation(items, sorted, same_ignoring_case)) {
    throw Mistake(given->number, "list the same names as the right answer has, in any order.");
  }
  return items;
}

Cue settling_cue(const Fact& fact, std::optional<Line> when) {
  if (when && !fact.own_moment.empty()) {
    throw Mistake(when->number,
                  fmt::format("\"{}\" says when already. Remove this line.", fact.text));
  }
  if (!when && fact.own_moment.empty()) {
    throw Mistake(fact.line, "add \"when:\" and the step at which this fact is read.");
  }
  return parse_cue(when.value_or(Line{fact.own_moment, fact.line}));
}

Prediction parse_prediction(Part part) {
  using Kind = Prediction::Kind;
  const Settings settings(part.body, {"kind", "fact", "when", "items"});
  const auto [question, answers] = cut(part.body, begins_answer);
  Prediction prediction{.question = parse_prose(question), .line = part.head.number};
  if (prediction.question.empty()) throw Mistake(prediction.line, "write the question below this.");
  if (const auto kind = settings.find("kind")) {
    prediction.kind = static_cast<Kind>(choose(*kind, {"pick", "event", "slot", "order"}));
  }
  if (!settings.find("fact")) {
    throw Mistake(prediction.line, "add what settles this, such as \"fact: next callback\".");
  }
  const Fact fact = parse_fact(*settings.find("fact"));
  prediction.settled = settling_cue(fact, settings.find("when"));

  for (const Part& answer : answers) prediction.answers.push_back(parse_answer(answer, fact));
  require_sound_answers(prediction);
  if (prediction.kind != Kind::pick) require_open_answers(prediction, fact);
  if (prediction.kind == Kind::order) {
    prediction.items = items_to_order(prediction, settings.find("items"));
  } else if (const auto items = settings.find("items")) {
    throw Mistake(items->number, R"("items" belongs to "kind: order". Remove it.)");
  }
  return prediction;
}

std::string only_name(Line value, std::string_view what) {
  const std::vector<std::string> names = split_list(value.text);
  if (names.size() != 1) throw Mistake(value.number, fmt::format("name one {}.", what));
  return names.front();
}

// For texts that may have a comma in them.
std::vector<std::string> split_at_bars(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('|', start), text.size());
    parts.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::vector<PictureLabel> parse_labels(Line value) {
  std::vector<PictureLabel> labels;
  for (const std::string_view part : split_at_bars(value.text)) {
    const std::size_t sign = part.rfind('=');
    if (sign == 0 || sign == std::string_view::npos || sign + 1 == part.size())
      throw Mistake(value.number, "write each label as TEXT = NAME, with | between them.");
    labels.push_back(
        {std::string(trimmed(part.substr(0, sign))), std::string(trimmed(part.substr(sign + 1)))});
  }
  return labels;
}

void read_focus(Line value, Page& page) {
  page.focus = parse_panels({only_name(value, "panel"), value.number}).front();
  if (!page.panels.empty() && std::ranges::count(page.panels, *page.focus) == 0)
    page.panels.push_back(*page.focus);
}

void read_page_settings(const Settings& settings, Page& page) {
  if (const auto at = settings.find("at")) page.cue = parse_cue(*at);
  if (const auto panels = settings.find("panels")) page.panels = parse_panels(*panels);
  if (!page.panels.empty()) page.focus = page.panels.front();
  if (const auto focus = settings.find("focus")) read_focus(*focus, page);
  if (const auto was = settings.find("was")) page.earlier_titles = split_at_bars(was->text);
  if (const auto function = settings.find("function"))
    page.function = only_name(*function, "function");
  if (const auto shows = settings.find("shows")) page.shows = split_list(shows->text);
  if (const auto labels = settings.find("labels")) page.labels = parse_labels(*labels);
  if (const auto reaches = settings.find("reaches")) page.reaches = parse_cue(*reaches);
  if (const auto fold = settings.find("fold")) page.folding = parse_folding(*fold);
  if (const auto source = settings.find("source")) {
    page.source = static_cast<SourceTab>(choose(*source, {"program", "reactor"}));
  }
  if (const auto kind = settings.find("kind")) {
    page.kind = static_cast<Page::Kind>(choose(*kind, {"plain", "summary", "change"}));
  }
  if (const auto axis = settings.find("axis"))
    page.axis_by_time = choose(*axis, {"time", "steps"}) == 0;
  if (const auto beside = settings.find("beside")) {
    page.beside = beside->text;
    if (page.beside.find('/') != std::string::npos || page.beside.starts_with('.'))
      throw Mistake(beside->number,
                    "name a lesson's folder next to this one, such as 02-blocking.");
  }
  if (const auto select = settings.find("select"))
    page.select = only_name(*select, "event to select");
}

Page parse_page(Part part, const Lesson& lesson) {
  Page page{.title = std::string(trimmed(part.head.text.substr(3))),
            .cue = {.text = "same step", .line = part.head.number},
            .panels = lesson.panels,
            .folding = lesson.folding,
            .line = part.head.number};
  if (page.title.empty()) throw Mistake(page.line, "give this page a title.");
  read_page_settings(
      Settings(part.body, {"at", "panels", "fold", "source", "select", "kind", "focus", "function",
                           "shows", "reaches", "was", "beside", "axis", "labels"}),
      page);

  const auto [prose, predictions] = cut(part.body, begins_prediction);
  if (const Parts stray = cut(prose, begins_answer); !stray.parts.empty()) {
    throw Mistake(stray.parts[0].head.number, "put \"### Predict\" above this answer's question.");
  }
  page.prose = parse_prose(prose);
  page.instructions = instructions_in(page.prose);
  if (predictions.size() > 1) {
    throw Mistake(predictions[1].head.number, "a page has one prediction. Start a new page here.");
  }
  if (!predictions.empty()) page.prediction = parse_prediction(predictions.front());
  read_change(page, lesson);
  return page;
}

}  // namespace

std::vector<Page> parse_pages(Lines lines, const Lesson& lesson) {
  const auto [before, parts] = cut(lines, begins_page);
  for (const Line& line : before) {
    if (trimmed(line.text).empty()) continue;
    throw Mistake(line.number, "this is on no page. Put \"## A title\" above it.");
  }
  if (parts.size() > most_pages)
    throw Mistake(parts[most_pages].head.number,
                  "a lesson has at most 1,000 pages. Split it in two.");
  std::vector<Page> pages;
  for (const Part& part : parts) {
    Page page = parse_page(part, lesson);
    if (std::ranges::find(pages, page.title, &Page::title) != pages.end()) {
      throw Mistake(page.line, "an earlier page has this title. Give each its own.");
    }
    pages.push_back(std::move(page));
  }
  return pages;
}

}  // namespace loopscope
