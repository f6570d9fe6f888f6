#include "ui/editor/find_bar.h"

#include <fmt/format.h>

#include "ui/editor/editing.h"
#include "ui/editor/editor_keys.h"
#include "ui/kit/imgui_versions.h"
#include "ui/kit/widgets.h"

namespace loopscope {

void FindBar::open(const TextBuffer& buffer) {
  const std::string_view selected = buffer.selected_text();
  if (!selected.empty() && selected.find('\n') == std::string_view::npos)
    wanted_.replace_all(selected);
  wanted_.select({0, wanted_.text().size()});
  open_ = typing_ = true;
}

void FindBar::select_match(TextBuffer& buffer, std::size_t place, bool backwards) const {
  const std::vector<Selection> matches = editing::find_all(buffer, wanted_.text());
  if (const auto match = editing::nearest_match(matches, place, backwards)) buffer.select(*match);
}

void FindBar::obey_keys(TextBuffer& buffer, std::span<const KeyPress> shortcuts) {
  const std::uint64_t revision = wanted_.revision();
  obey_field_keys(wanted_, shortcuts, true);
  const bool enter = edit_key_pressed(EditKey::enter);
  if (edit_key_pressed(EditKey::up) || (enter && shift_is_down())) {
    select_match(buffer, buffer.selection().from(), true);
  } else if (enter || edit_key_pressed(EditKey::down)) {
    select_match(buffer, buffer.selection().to(), false);
  } else if (wanted_.revision() != revision) {
    select_match(buffer, buffer.selection().from(), false);
  }
}

void FindBar::draw_field(Canvas& canvas, Rect box, bool has_keyboard) {
  const Theme& theme = canvas.theme;
  const bool active = has_keyboard && typing_;
  canvas.box(box, theme.card, active ? theme.primary : theme.border);
  if (Canvas::clicked(box)) {
    typing_ = true;
    wanted_.select({0, wanted_.text().size()});
  }
  const Rect inside = box.inset(gap, 4);
  const std::string_view text = wanted_.text();
  const auto across = [&](std::size_t place) {
    return inside.x + std::min(canvas.width(text.substr(0, place), Face::mono_small), inside.width);
  };
  const float left = across(wanted_.selection().from());
  if (active) {
    canvas.fill({left, inside.y, across(wanted_.selection().to()) - left, inside.height},
                with_alpha(theme.primary, 0.25F));
    canvas.fill({across(wanted_.cursor()) - 1, inside.y, 2, inside.height}, theme.text);
    place_input_method({across(wanted_.cursor()), inside.y}, inside.height);
  }
  canvas.label(inside, text.empty() ? "Find" : text, Face::mono_small,
               text.empty() ? theme.muted : theme.text);
}

std::vector<Selection> FindBar::draw(Canvas& canvas, Rect row, TextBuffer& buffer,
                                     bool has_keyboard) {
  const auto pressed = [&](std::string_view label, std::string_view key) {
    const Rect box = row.cut_right(button_width(canvas, label), 4);
    hint(canvas, box, key);
    return button(canvas, box, label);
  };
  if (pressed("Close", "Key Esc")) close();
  if (pressed("Next", "Key Enter")) select_match(buffer, buffer.selection().to(), false);
  if (pressed("Previous", "Shift+Enter")) select_match(buffer, buffer.selection().from(), true);

  std::vector<Selection> matches = editing::find_all(buffer, wanted_.text());
  const auto present = std::find(matches.begin(), matches.end(), buffer.selection());
  const std::string count =
      wanted_.text().empty() ? ""
      : matches.empty()      ? "Not found"
      : present == matches.end()
          ? fmt::format("{} found", matches.size())
          : fmt::format("{} of {}", present - matches.begin() + 1, matches.size());
  canvas.label(row.cut_right(90, 4), count, Face::small,
               matches.empty() ? canvas.theme.bad : canvas.theme.muted, Align::centre);
  draw_field(canvas, row, has_keyboard);
  return matches;
}

}  // namespace loopscope
