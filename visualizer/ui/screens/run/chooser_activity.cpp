#include "ui/screens/run/chooser_activity.h"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "course/text/lines.h"
#include "trace/words.h"
#include "ui/host/file_exchange.h"
#include "ui/kit/tick.h"
#include "ui/kit/widgets.h"
#include "ui/screens/run/opening.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr float row_pitch = 32;
constexpr float widest_page = 1240;

constexpr std::string_view folder_help =
    "Click a .c or .cpp file to compile and run it, an executable that uses libevent to run it, or "
    "a trace to step through it. A source file runs again whenever you save it.\n\nFor a program "
    "of several files, tick them all. Arguments and compiler flags need the command `loopscope "
    "run`.";
constexpr std::string_view recent_help =
    "What you last opened from this window. Each program runs again with the clock that it had.";

std::string_view kind_text(FileKind kind) {
  return std::to_array<std::string_view>(
      {"folder", "source", "trace", "executable"})[index_of(kind)];
}

void draw_icon(Canvas& canvas, Point at, FileKind kind) {
  const Theme& theme = canvas.theme;
  if (kind == FileKind::folder) {
    canvas.fill({at.x - 9, at.y - 8, 9, 5}, theme.primary, 2);
    canvas.fill({at.x - 9, at.y - 5, 18, 13}, theme.primary, 2);
  } else if (kind == FileKind::executable) {
    canvas.triangle(at + Point{8, 0}, at + Point{-6, 8}, at + Point{-6, -8}, theme.good);
  } else {
    canvas.ring(at, 8, theme.bad);
    canvas.disc(at + Point{0.5F, 0.5F}, 4, theme.bad);
  }
}

}  // namespace

ChooserActivity::ChooserActivity(Host& host) : host_(host), files_(*host.files()) {
  to_enter_ = files_.present_folder();
  obey();
}

void ChooserActivity::enter(fs::path folder) {
  folder = (folder / "").lexically_normal().parent_path();
  entries_ = files_.list(folder);
  std::erase_if(entries_, [](const FileEntry& entry) {
    return entry.kind >= FileKind::other || entry.path.filename().string().starts_with('.');
  });
  std::ranges::sort(entries_, {}, [](const FileEntry& entry) {
    return std::pair(entry.kind != FileKind::folder, lower_case(entry.path.native()));
  });
  folder_ = std::move(folder);
  typed_ = folder_.string();
}

void ChooserActivity::follow_typed_path() {
  const std::string_view text = trimmed(typed_);
  const bool from_home = text == "~" || text.starts_with("~/");
  const fs::path path = from_home ? files_.home_folder() += text.substr(1) : folder_ / text;
  if (files_.kind_of(path) == FileKind::folder) {
    to_enter_ = path;
  } else {
    to_open_ = {path.lexically_normal().string()};
  }
}

void ChooserActivity::obey() try {
  if (to_enter_ || !to_open_.empty()) problem_.clear();
  if (const auto folder = std::exchange(to_enter_, std::nullopt)) enter(*folder);
  if (!to_open_.empty()) run_ = open_files(host_, std::exchange(to_open_, {}), clock_);
} catch (const Error& error) {
  problem_ = error.what();
}

Activity::Then ChooserActivity::draw(Frame& frame) {
  if (run_) return run_->draw(frame);
  Canvas& canvas = frame.canvas;
  Rect box = frame.screen.inset(gap);
  Rect row = box.cut_top(button_height, 2 * gap);
  canvas.set_region("toolbar");
  const bool leave =
      button(canvas, row.cut_left(button_width(canvas, "Lessons"), padding), "Lessons");
  if (FileExchange* const exchange = host_.file_exchange()) {
    constexpr std::string_view label = "Upload from my computer";
    if (button(canvas, row.cut_right(button_width(canvas, label), gap), label))
      exchange->ask_for_files();
  }
  canvas.label(row, "Open a program or a trace", Face::bold, canvas.theme.text);

  box = box.inset(std::max((box.width - widest_page) / 2, 0.0F), 0);
  draw_recent(canvas, box.cut_left(box.width * 0.3F, padding));
  draw_folder(canvas, box);
  obey();
  return leave || frame.pressed({Key::escape}) || frame.pressed({Key{'l'}}) ? Then::leave
                                                                            : Then::stay;
}

void ChooserActivity::draw_recent(Canvas& canvas, Rect box) {
  const Theme& theme = canvas.theme;
  canvas.set_region("recent");
  Rect inside = panel_card(canvas, box, {"Recent", "", recent_help});
  const Rect target = inside.cut_bottom(96, gap).inset(0, 4);
  canvas.dashed_outline(target, theme.faint);
  canvas.paragraph(target.inset(padding, 34), "Or drop files on this window.", Face::small,
                   theme.muted, Align::centre);
  if (host_.progress().recent.empty())
    return empty_note(canvas, inside, "What you open is listed here next time.");

  ScrollArea area("recent", inside);
  for (const auto& [files, virtual_clock] : host_.progress().recent) {
    if (files.empty()) continue;
    Rect row = area.rest.cut_top(50, 2);
    if (Canvas::hovered(row)) canvas.fill(row, theme.hover, 6);
    if (Canvas::clicked(row)) {
      to_open_ = files;
      clock_ = virtual_clock ? Clock::virtual_time : Clock::real;
    }
    row = row.inset(6, 3);
    const fs::path first = files.front();
    canvas.label(row.cut_top(22),
                 first.filename().string() +
                     (files.size() > 1 ? fmt::format(" and {} more", files.size() - 1) : ""),
                 Face::bold, theme.text);
    canvas.label(row, first.parent_path().string(), Face::small, theme.muted);
  }
}

void ChooserActivity::draw_folder(Canvas& canvas, Rect box) {
  canvas.set_region("files");
  Rect inside = panel_card(canvas, box, {"Files", "", folder_help});
  draw_path(canvas, inside.cut_top(button_height, gap));
  draw_options(canvas, inside.cut_bottom(button_height + gap, 4).with_height(button_height));
  canvas.line({inside.x, inside.bottom() + 2}, {inside.right(), inside.bottom() + 2},
              canvas.theme.border);
  if (!problem_.empty()) {
    const float high = canvas.paragraph_height(problem_, Face::small, inside.width - 2 * gap);
    const Rect strip = inside.cut_top(high + 2 * gap, gap);
    canvas.box(strip, canvas.theme.bad_wash, canvas.theme.bad);
    canvas.paragraph(strip.inset(gap), problem_, Face::small, canvas.theme.text);
  }
  if (entries_.empty())
    return empty_note(canvas, inside, "There is no program, trace or folder here.");
  draw_entries(canvas, inside);
}

void ChooserActivity::draw_path(Canvas& canvas, Rect row) {
  const auto pressed = [&](std::string_view label) {
    return button(canvas, row.cut_left(button_width(canvas, label), 4), label);
  };
  if (pressed("Up")) to_enter_ = folder_.parent_path();
  if (pressed("Home")) to_enter_ = files_.home_folder();
  const bool go = button(canvas, row.cut_right(button_width(canvas, "Go"), 4), "Go");
  if (text_field(canvas, row, "path", typed_, "Type a path") || go) follow_typed_path();
}

void ChooserActivity::draw_entries(Canvas& canvas, Rect box) {
  const IdScope each_scrolls_by_itself(folder_.native());
  ScrollArea area("entries", box);
  for (const FileEntry& entry : entries_) {
    if (const Rect row = area.rest.cut_top(row_pitch); Canvas::visible(row))
      draw_entry(canvas, row, entry);
  }
}

void ChooserActivity::draw_entry(Canvas& canvas, Rect row, const FileEntry& entry) {
  const Theme& theme = canvas.theme;
  if (Canvas::hovered(row)) canvas.fill(row, theme.hover, 6);
  const Rect mark = row.cut_left(36);
  const bool source = entry.kind == FileKind::source;
  if (source) {
    draw_tick(canvas, mark.centre(), ticked_.contains(entry.path.string()));
  } else {
    draw_icon(canvas, mark.centre(), entry.kind);
  }

  const bool clicked = Canvas::clicked(row) || Canvas::clicked(mark);
  if (clicked && source && (Canvas::clicked(mark) || !ticked_.empty())) {
    if (ticked_.erase(entry.path.string()) == 0) ticked_.insert(entry.path.string());
  } else if (clicked && entry.kind == FileKind::folder) {
    to_enter_ = entry.path;
  } else if (clicked) {
    to_open_ = {entry.path.string()};
  }
  row.cut_right(gap);
  canvas.label(row.cut_right(100), kind_text(entry.kind), Face::small, theme.muted, Align::right);
  canvas.label(row, entry.path.filename().string(), Face::body, theme.text);
}

void ChooserActivity::draw_options(Canvas& canvas, Rect row) {
  if (!ticked_.empty()) {
    const std::string label = "Run " + count_text(std::ssize(ticked_), "file");
    if (button(canvas, row.cut_right(button_width(canvas, label), 4), label, Look::primary))
      to_open_.assign(ticked_.begin(), ticked_.end());
    if (button(canvas, row.cut_right(button_width(canvas, "Untick"), gap), "Untick"))
      ticked_.clear();
  }
  for (const Clock clock : {Clock::real, Clock::virtual_time}) {
    const std::string_view label = clock == Clock::real ? "Real clock" : "Virtual clock";
    if (button(canvas, row.cut_left(button_width(canvas, label), 4), label,
               clock == clock_ ? Look::chosen : Look::plain))
      clock_ = clock;
  }
  canvas.label(row.inset(gap, 0),
               clock_ == Clock::real ? "Waits take as long as they say."
                                     : "Waits take no time, and “What if?” works.",
               Face::small, canvas.theme.muted);
}

}  // namespace loopscope
