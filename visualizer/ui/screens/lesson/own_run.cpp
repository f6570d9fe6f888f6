#include "ui/screens/lesson/own_run.h"

#include <fmt/format.h>

#include <utility>

#include "course/format/changed_program.h"
#include "ui/editor/editing.h"

namespace loopscope {
namespace {

bool same_but_for_spacing(std::string one, std::string other) {
  for (std::string* text : {&one, &other})
    std::erase_if(*text, [](char byte) { return static_cast<unsigned char>(byte) <= ' '; });
  return one == other;
}

std::optional<SourceChange::Result> attempt_change(const SourceChange& change,
                                                   std::string_view text) try {
  return change.applied_to(text);
} catch (const Mistake&) {
  return std::nullopt;
}

// Returns the room below the words.
Rect cut_own_copy_card(Canvas& canvas, Rect& box, std::string_view words, float below) {
  const float high = words.empty()
                         ? 0
                         : canvas.paragraph_height(words, Face::small, box.width - 2 * gap) +
                               (below > 0 ? 4.0F : 0.0F);
  const Rect whole = box.cut_bottom(high + below + 2 * gap, 4);
  canvas.box(whole, canvas.theme.primary_wash, canvas.theme.border, 8);
  Rect inside = whole.inset(gap);
  canvas.paragraph(inside.cut_top(high), words, Face::small, canvas.theme.text);
  return inside;
}

}  // namespace

OwnRun::OwnRun(Host& host, LessonPlayer& lesson, Workspace& workspace)
    : spec(host.own_copy(lesson.lesson())),
      rerun([&host, run = spec] { return host.start(run); }, host.watch(spec)),
      player(host.start(spec)),
      editor(*host.documents(), spec.program),
      lesson_(lesson),
      workspace_(workspace) {}

Document* OwnRun::changed_document() {
  return after_.empty() ? nullptr : editor.document(spec.program[file_]);
}

void OwnRun::follow_page() {
  if (page_ == lesson_.page().title) return;
  page_ = lesson_.page().title;
  after_.clear();
  awaited_ = false;
  trial_.reset();
  outcome_.reset();
  if (!lesson_.page().change) return;
  file_ = changed_file(lesson_.lesson(), *lesson_.page().change);
  before_ = editing::as_buffer_text(changed_text(lesson_.lesson(), file_, lesson_.page_number()));
  after_ = changed_text(lesson_.lesson(), file_, lesson_.page_number() + 1);
}

void OwnRun::edit() {
  follow_page();
  workspace_.show_editor();
  editor.focus();
  const Document* const document = changed_document();
  if (document == nullptr) return;
  if (const auto result = attempt_change(*lesson_.page().change, document->buffer.text()))
    editor.go_to_line(document->path(), result->first_line);
}

void OwnRun::find_out() {
  follow_page();
  const Document* const document = changed_document();
  if (document == nullptr) return lesson_.find_out();
  const bool asked_before = std::exchange(awaited_, true);
  const std::string& text = document->buffer.text();
  if (same_but_for_spacing(text, after_) ||
      (asked_before && !same_but_for_spacing(text, before_))) {
    editor.save();
  } else {
    edit();
  }
}

// The run has just been replaced.
void OwnRun::try_saved_text() {
  trial_.reset();
  outcome_.reset();
  const Document* const document = changed_document();
  if (awaited_ && document != nullptr && lesson_.asking() &&
      !same_but_for_spacing(document->saved_text(), before_)) {
    trial_.emplace(*lesson_.asking());
  }
}

bool OwnRun::poll() {
  follow_page();
  const bool edited = editor.poll();
  const bool moved = workspace_.poll(player, rerun);
  if (std::exchange(polled_, player.get()) != player.get()) try_saved_text();
  if (!trial_) return edited || moved;
  outcome_ = trial_->update(*player);
  if (!outcome_) return edited || moved;
  trial_.reset();
  if (outcome_->agrees) lesson_.find_out();
  return true;
}

void OwnRun::type_change() {
  TextBuffer& buffer = changed_document()->buffer;
  const auto result = attempt_change(*lesson_.page().change, buffer.text());
  if (same_but_for_spacing(buffer.text(), before_) && result) {
    buffer.replace_all(result->text);
  } else if (!same_but_for_spacing(buffer.text(), after_)) {
    // On top of the student's own, the change might be made twice. Theirs stays until they save.
    buffer.replace_all(after_);
    changed_document()->notice = {
        "This is the page's whole version. Ctrl+S saves it over yours; Ctrl+Z brings yours back."};
    workspace_.show_editor();
    return editor.focus();
  }
  workspace_.show_editor();
  editor.save();
}

std::string OwnRun::status() const {
  if (!awaited_ || !lesson_.asking()) return {};
  if (trial_) return "Running your change …";
  if (!outcome_) return "Make the change in the editor, and press Ctrl+S to run it.";
  constexpr std::size_t longest = 60;
  const std::string found = !outcome_->reading ? "never gets as far as the question"
                            : outcome_->reading->size() > longest
                                ? "gives something else"
                                : fmt::format("gives \"{}\"", *outcome_->reading);
  return fmt::format("Your run {}, unlike the page's change. Compare the two.", found);
}

bool OwnRun::draw_card(Canvas& canvas, Rect& box) {
  follow_page();
  Rect row = cut_own_copy_card(canvas, box, status(), 28);
  const auto pressed = [&](std::string_view label) {
    return button(canvas, row.cut_left(row.width / 2 - 2, 4), label);
  };
  const bool asking = lesson_.asking() != nullptr;
  if (changed_document() != nullptr && (awaited_ || !asking) && pressed("Type it for me"))
    type_change();
  if (!asking || !outcome_) return button(canvas, row, "The lesson's run");
  if (button(canvas, row, "Show the answer")) lesson_.find_out();
  return false;
}

bool draw_recording_card(Canvas& canvas, Rect& box, bool offers_run) {
  const Rect below =
      cut_own_copy_card(canvas, box, "Recorded on another machine.", offers_run ? 28 : 0);
  return offers_run && button(canvas, below, "Measure this machine");
}

bool draw_own_copy_offer(Canvas& canvas, Rect& box) {
  return button(canvas, cut_own_copy_card(canvas, box, {}, 28), "Edit my own copy of the program");
}

void draw_no_own_copy_card(Canvas& canvas, Rect& box) {
  cut_own_copy_card(canvas, box,
                    "Trying this needs a live run, not a recording. Run “loopscope serve” on "
                    "Linux, in WSL2 or in a container.",
                    0);
}

}  // namespace loopscope
