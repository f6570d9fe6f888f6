#include "ui/workspace/bookmarks.h"

#include <fmt/format.h>
#include <imgui.h>

#include <charconv>
#include <filesystem>
#include <utility>

#include "trace/chunks.h"
#include "trace/file.h"

namespace loopscope {
namespace {

void draw_note(Canvas& canvas, Rect& row, const std::string& note) {
  canvas.set_region("note");
  const float wide = std::min(canvas.width(note, Face::body) + 2 * padding + 2, row.width * 0.42F);
  const Rect box = row.cut_right(wide, gap);
  canvas.box(box, canvas.theme.primary_wash, canvas.theme.primary, 8);
  const Rect inside = box.inset(padding, 3);
  const float high = canvas.paragraph_height(note, Face::body, inside.width);
  if (high <= inside.height) {
    canvas.paragraph(inside.with_height(high), note, Face::body, canvas.theme.text);
    return;
  }
  ScrollArea area("note", inside);
  area.rest.cut_top(canvas.paragraph(area.rest, note, Face::small, canvas.theme.text));
}

// The same for every copy of a recording, whatever its file is called.
std::string key_of_recording(const Trace& trace) {
  std::string contents;
  for (const SourceFile& file : trace.files) {
    if (file.in_program) contents += file.text;
  }
  for (const Bookmark& mark : trace.bookmarks) contents += std::to_string(mark.step) + mark.note;
  return fmt::format("recording {} {} steps {} us {:08x}", trace.program, trace.records.size(),
                     trace.records.back().time().count(), chunks::checksum(contents));
}

}  // namespace

void Bookmarks::adopt(const Trace& trace) {
  if (std::exchange(adopted_, true)) return;
  saved_ = marks_ = trace.bookmarks;
  file_name_ = std::filesystem::path(trace.program).stem().string() + ".trace";
}

void Bookmarks::recall(const Frame& frame, const Trace& trace) {
  run_key_ = frame.run_key.empty() ? key_of_recording(trace) : frame.run_key;
  const auto& runs = frame.store->bookmarks();
  if (const auto notes = runs.find(run_key_); notes != runs.end()) {
    marks_.clear();
    for (const auto& [number, note] : notes->second) {
      Bookmark& mark = marks_.emplace_back(Bookmark{.note = note});
      std::from_chars(number.data(), number.data() + number.size(), mark.step);
    }
    std::ranges::sort(marks_, {}, &Bookmark::step);
  }
  kept_ = marks_;
}

void Bookmarks::keep(UserStore& store) {
  if (marks_ == kept_) return;
  auto& notes = store.bookmarks()[run_key_];
  notes.clear();
  for (const Bookmark& mark : marks_) notes[std::to_string(mark.step)] = mark.note;
  kept_ = marks_;
}

const Bookmark* Bookmarks::at(StepIndex step) const {
  const auto found = std::ranges::find(marks_, step, &Bookmark::step);
  return found == marks_.end() ? nullptr : &*found;
}

std::string Bookmarks::count_text(StepIndex step) const {
  const Bookmark* const here = at(step);
  return here ? fmt::format("{} of {}", here - marks_.data() + 1, marks_.size())
              : fmt::format("step {}", step);
}

void Bookmarks::obey_page_keys(const Frame& frame, Player& player) const {
  const auto [here, later] =
      std::ranges::equal_range(marks_, player.replay().step(), {}, &Bookmark::step);
  if (frame.pressed({Key::page_down}) && later != marks_.end()) player.go_to(later->step);
  if (frame.pressed({Key::page_up}) && here != marks_.begin()) player.go_to(std::prev(here)->step);
}

void Bookmarks::save(Frame& frame, const Replay& replay) {
  if (frame.store->save_file(file_name_, moment_bytes(replay.trace(), marks_, replay.step())))
    saved_ = marks_;
}

void Bookmarks::draw(Frame& frame, Scene& scene, Rect& row) {
  Canvas& canvas = frame.canvas;
  const StepIndex step = scene.replay.step();
  if (frame.store != nullptr && run_key_.empty()) recall(frame, scene.trace());
  if (frame.pressed({.key = Key{'s'}, .control = true})) save(frame, scene.replay);

  canvas.set_region("bookmarks");
  const std::string_view label = marks_ == saved_ ? "Bookmarks" : "Bookmarks (not saved)";
  const bool adding = frame.pressed({Key{'m'}});
  const bool has_button = !marks_.empty() || marks_ != saved_;
  const float wide = has_button ? button_width(canvas, label, Icon::down) : 0;
  const Rect box = row.cut_right(wide, has_button ? gap : 0).with_height(button_height);
  bool open = std::exchange(asked_for_, false);
  if (has_button && button(canvas, box, label, at(step) ? Look::chosen : Look::plain, Icon::down))
    open = true;
  if (Popup menu{"bookmarks", open || adding, box, 460}) {
    draw_list(scene, menu);
    draw_editor(frame, menu, step, adding);
    scene.bookmarks = marks_;
    draw_saving(frame, scene, menu);
  }
  if (frame.store != nullptr) keep(*frame.store);
  if (const Bookmark* here = at(step); here && !here->note.empty())
    draw_note(canvas, row, here->note);
}

void Bookmarks::draw_list(Scene& scene, Popup& menu) {
  for (const Bookmark& mark : marks_) {
    if (menu.item(scene.canvas, mark.note.empty() ? "No note" : mark.note,
                  fmt::format("step {}", mark.step))) {
      scene.requests.go_to = mark.step;
    }
  }
}

void Bookmarks::draw_editor(Frame& frame, Popup& menu, StepIndex step, bool adding) {
  Canvas& canvas = frame.canvas;
  auto mark = std::ranges::lower_bound(marks_, step, {}, &Bookmark::step);
  if (!at(step)) {
    menu.rest.cut_top(4);
    const Rect box = menu.rest.cut_top(button_height, 4);
    adding = button(canvas, box, "Bookmark this step (M)", Look::primary) || adding;
    if (!adding) return;
    mark = marks_.insert(mark, {step});
  }
  // A pop-up takes no focus in the frame in which it is being measured.
  if (adding) {
    frames_to_focus_ = 2;
    frame.opens_field = true;
  }

  menu.caption(canvas, fmt::format("The note on step {}", step));
  Rect row = menu.rest.cut_top(button_height, 4);
  const bool removed = button(canvas, row.cut_right(button_width(canvas, "Remove"), 4), "Remove");
  if (frames_to_focus_ > 0 && --frames_to_focus_ == 0) ImGui::SetKeyboardFocusHere();
  if (text_field(canvas, row, "note", mark->note, "What is there to see? Then Enter"))
    Popup::close();
  if (removed) marks_.erase(mark);
}

void Bookmarks::draw_saving(Frame& frame, const Scene& scene, Popup& menu) {
  Canvas& canvas = frame.canvas;
  menu.caption(canvas, "Save the run with its bookmarks, to open at this step");
  Rect row = menu.rest.cut_top(button_height);
  constexpr std::string_view label = "Save (Ctrl S)";
  const bool pressed = button(canvas, row.cut_right(button_width(canvas, label), 4), label);
  if (text_field(canvas, row, "file", file_name_, "The file's name") || pressed) {
    save(frame, scene.replay);
    Popup::close();
  }
}

}  // namespace loopscope
