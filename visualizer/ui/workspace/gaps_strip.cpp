#include "ui/workspace/gaps_strip.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "trace/program_words.h"
#include "ui/scene/actors.h"

namespace loopscope {

void draw_gaps(Scene& scene, Rect& box, bool without_libevent) {
  const Trace& trace = scene.trace();
  std::vector<std::string> sentences;
  const History& history = scene.replay.history();
  const bool is_its_own_loop =
      without_libevent || (does_without_base(history) && !history.saw(Step::forked));
  for (const Gap lack : trace.gaps) {
    if (lack != Gap::no_engine || !is_its_own_loop) sentences.emplace_back(gap_text(lack));
  }
  // Any other ending is the program's last step.
  if (trace.ending && (trace.ending->kind == Ending::Kind::cut_short ||
                       trace.ending->kind == Ending::Kind::ran_on ||
                       trace.ending->kind == Ending::Kind::step_limit)) {
    sentences.push_back(ending_text(*trace.ending));
  }
  if (sentences.empty()) return;

  Canvas& canvas = scene.canvas;
  canvas.set_region("gaps");
  constexpr std::string_view title = "Not the whole run";
  const std::string text = fmt::format("{}", fmt::join(sentences, " "));
  const float title_width = canvas.width(title, Face::small_bold);
  const float high =
      canvas.paragraph_height(text, Face::small, box.width - title_width - 3 * padding);
  const Rect strip = box.cut_bottom(high + 2 * gap, gap);
  canvas.box(strip, scene.theme().bad_wash, scene.theme().bad, 8);
  Rect inside = strip.inset(padding, gap);
  canvas.label(inside.cut_left(title_width, padding), title, Face::small_bold, scene.theme().bad);
  canvas.paragraph(inside, text, Face::small, scene.theme().text);
}

}  // namespace loopscope
