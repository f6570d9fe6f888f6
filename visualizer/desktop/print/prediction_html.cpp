#include "desktop/print/prediction_html.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "desktop/print/html.h"

namespace loopscope {
namespace {

using PredictionKind = Prediction::Kind;

// Only answers to pick from are ever offered, so only they have letters.
std::string letter_of(const Prediction& prediction, const Answer& answer) {
  if (prediction.kind != PredictionKind::pick) return "";
  return {static_cast<char>('A' + (&answer - prediction.answers.data()) % 26)};
}

std::string blank_html(std::string_view label) {
  return fmt::format("<div class=\"blank\">{}</div>\n", label);
}

std::string room_html(const Prediction& prediction, const EventColours& colours) {
  if (prediction.kind == PredictionKind::event) return blank_html("The event’s name:");
  if (prediction.kind == PredictionKind::slot) return blank_html("The slot’s number:");
  if (prediction.kind == PredictionKind::order) {
    const std::string items = fmt::to_string(fmt::join(prediction.items, " · "));
    return fmt::format("<p>Put these in order: <strong>{}</strong></p>\n{}", escaped(items),
                       blank_html("First to last:"));
  }
  std::string html;
  for (const Answer& answer : prediction.answers) {
    html += fmt::format(R"(<div class="option"><span class="letter">☐ {}</span>{}</div>)",
                        letter_of(prediction, answer), prose_html(answer.label, colours));
  }
  return html;
}

std::string question_box(const Prediction& prediction, const EventColours& colours,
                         std::string_view below) {
  return fmt::format("<div class=\"box question\"><h3>Predict</h3>\n{}{}</div>\n",
                     prose_html(prediction.question, colours), below);
}

}  // namespace

std::string question_html(const Prediction& prediction, const EventColours& colours) {
  return question_box(prediction, colours,
                      room_html(prediction, colours) + blank_html("Why?") + blank_html(""));
}

std::string answered_html(const Prediction& prediction, const EventColours& colours) {
  std::string html;
  for (const Answer& answer : prediction.answers) {
    Prose label = answer.label;
    if (prediction.kind == PredictionKind::slot && answer.claim.test != Claim::Test::anything_else)
      label.front().spans.insert(label.front().spans.begin(), {.text = "slot "});
    html += fmt::format(R"(<div class="option{}"><span class="letter">{} {}</span>)"
                        R"(<div class="label">{}</div><div class="why">{}</div></div>)",
                        answer.right ? " right" : "", answer.right ? "✓" : "✗",
                        letter_of(prediction, answer), prose_html(label, colours),
                        prose_html(answer.explanation, colours));
  }
  return question_box(prediction, colours, html);
}

}  // namespace loopscope
