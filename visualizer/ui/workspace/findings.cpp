#include "ui/workspace/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include "trace/program_words.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr std::string_view findings_help =
    "loopscope reads the steps for common mistakes, and says here when it is sure of one. It also "
    "reports a crash, a hang, a spin, a stall or a failed call whose cause it does not know. "
    "It goes by what the program did in this run, never by its source, so a mistake on a path "
    "that was not taken stays unseen.\n\n`loopscope diagnose` prints the same for a saved trace.";
constexpr std::string_view account_title = "This run";
constexpr std::string_view account_help =
    "How the whole run ended, where its time went, and what it left pending, unread or unsent."
    "\n\n`loopscope diagnose` prints the same for a saved trace.";

constexpr std::chrono::milliseconds budget{15};
constexpr std::size_t steps_between_looks = 4096;  // at the stopwatch
constexpr float heading_height = 28;
constexpr float margin = 5;
constexpr float most_prose = 130;  // longer text scrolls
constexpr float entry_indent = 72;
constexpr float entry_gap = 2;

// The cause and the fix stand side by side.
float cause_width(float width) {
  return (width - 2 * padding) * 0.66F;
}

float fix_width(float width) {
  return width - 4 * padding - cause_width(width);
}

std::string fix_text(const Finding& finding) {
  return "Fix: " + finding.fix;
}

}  // namespace

void FindingsStrip::follow(const Trace& trace, StepIndex last, bool at_once) {
  if (trace_ != &trace || diagnosis_->steps_read() > trace.records.size()) {
    *this = {};
    trace_ = &trace;
    diagnosis_ = std::make_unique<Diagnosis>(trace);
  }
  const std::size_t had = known_.size();
  const auto deadline = Stopwatch::now() + budget;
  while (diagnosis_->steps_read() <= last && (at_once || Stopwatch::now() < deadline))
    diagnosis_->read(std::min(diagnosis_->steps_read() + steps_between_looks, last + 1));
  behind_ = diagnosis_->steps_read() <= last;

  const std::vector<Finding>& all = diagnosis_->findings();
  known_ = {all.begin(), std::ranges::upper_bound(all, last, {}, &Finding::certain_at)};
  if (known_.size() > had) {
    chosen_ = had;
    folded_ = account_chosen_ = false;
  }
  if (behind_ || !trace.ending || last + 1 < trace.records.size()) {
    account_.clear();
  } else if (account_.empty()) {
    account_ = diagnosis_->account();
  }
  if (chosen_ >= known_.size()) chosen_ = 0;
}

float FindingsStrip::height(const Canvas& canvas, float width) const {
  const float heading = heading_height + 2 * margin;
  if (has_account() && account_chosen_) {
    float entries = 0;
    for (const AccountEntry& entry : account_) {
      entries += entry_gap + canvas.paragraph_height(entry.text, Face::small,
                                                     width - 2 * padding - entry_indent);
    }
    return heading + std::min(entries, most_prose) + 4;
  }
  if (empty() || folded_) return heading;
  const Finding& finding = known_[chosen_];
  const float prose =
      std::max(canvas.paragraph_height(finding.text, Face::small, cause_width(width)),
               canvas.paragraph_height(fix_text(finding), Face::small_bold, fix_width(width)));
  return heading + std::min(prose, most_prose) + 4;
}

void FindingsStrip::draw_pager(Canvas& canvas, Rect& row) {
  const std::size_t count = known_.size();
  badge(canvas, row, count == 1 ? "Finding" : fmt::format("Finding {} of {}", chosen_ + 1, count),
        canvas.theme.card, canvas.theme.bad);
  if (count > 1 && button(canvas, row.cut_left(button_width(canvas, "Next"), gap), "Next"))
    chosen_ = (chosen_ + 1) % count;
}

bool FindingsStrip::draw_heading(Scene& scene, Rect row) {
  Canvas& canvas = scene.canvas;
  const Finding& finding = known_[chosen_];
  if (button(canvas, row.cut_right(button_width(canvas, "More"), 4), folded_ ? "More" : "Less"))
    folded_ = !folded_;
  if (has_account() && row.width > 600 &&
      button(canvas, row.cut_right(button_width(canvas, account_title), 4), account_title))
    account_chosen_ = true;
  const std::string go = fmt::format("Go to step {}", finding.step);
  const bool asked = button(canvas, row.cut_right(button_width(canvas, go), gap), go,
                            scene.replay.step() == finding.step ? Look::chosen : Look::plain);
  if (asked) scene.requests.go_to = finding.step;

  draw_pager(canvas, row);
  const std::string_view title = title_text(finding.pitfall);
  canvas.label(row.cut_left(std::min(canvas.width(title, Face::bold), row.width), padding), title,
               Face::bold, scene.theme().bad);
  canvas.label(row,
               fmt::format("{}{}{}", line_text(scene.trace(), finding.line),
                           finding.line ? " · " : "", kind_text(finding.pitfall)),
               Face::mono_small, scene.theme().muted);
  return asked;
}

void FindingsStrip::draw_account(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  canvas.set_region("account");
  card(canvas, box);
  Rect inside = box.inset(padding, margin);
  Rect row = inside.cut_top(heading_height, 2);
  help_button(canvas, row, account_title, account_help);
  const bool had_room = account_chosen_;
  const std::string_view other = !empty() ? "Findings" : had_room ? "Less" : "More";
  if (button(canvas, row.cut_right(button_width(canvas, other), gap), other))
    account_chosen_ = !account_chosen_;
  canvas.label(row.cut_left(canvas.width(account_title, Face::bold), padding), account_title,
               Face::bold, theme.text);
  if (empty()) {
    const std::string ending = had_room ? "" : ' ' + ending_text(*scene.trace().ending);
    canvas.label(row, "No finding." + ending, Face::small, theme.muted);
  }
  if (!had_room) return;
  ScrollArea area("account", inside);
  for (const AccountEntry& entry : account_) {
    Rect line = area.rest;
    canvas.paragraph(line.cut_left(entry_indent), entry.heading, Face::small_bold, theme.muted);
    area.rest.cut_top(canvas.paragraph(line, entry.text, Face::small, theme.text), entry_gap);
  }
}

bool FindingsStrip::draw(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const IdScope scope("findings");
  if (shows_account()) {
    draw_account(scene, box);
    return false;
  }
  canvas.set_region("findings");
  if (empty()) {
    card(canvas, box);
  } else {
    canvas.box(box, theme.bad_wash, theme.bad, 8);
  }
  Rect inside = box.inset(padding, margin);
  Rect row = inside.cut_top(heading_height, 2);
  help_button(canvas, row, "Findings", findings_help);
  if (empty()) {
    canvas.label(row.cut_left(canvas.width("Findings", Face::bold), padding), "Findings",
                 Face::bold, theme.text);
    canvas.label(row, "No step so far shows one of the common mistakes.", Face::small, theme.muted);
    return false;
  }

  const Finding& finding = known_[chosen_];
  const bool had_room = !folded_;
  const bool asked = draw_heading(scene, row);
  if (!had_room) return asked;
  ScrollArea area("prose", inside);
  Rect columns = area.rest;
  const float cause = canvas.paragraph(columns.cut_left(cause_width(box.width), 2 * padding),
                                       finding.text, Face::small, theme.text);
  const float fix = canvas.paragraph(columns, fix_text(finding), Face::small_bold, theme.text);
  area.rest.cut_top(std::max(cause, fix));
  return asked;
}

const PanelDescription findings_panel{
    .title = "Findings",
    .draw = nullptr,
    .size_alone = Point{1000, 130},
    .slide_width = 0,
};

}  // namespace loopscope
