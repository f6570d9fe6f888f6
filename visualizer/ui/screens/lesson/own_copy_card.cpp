#include "ui/screens/lesson/own_copy_card.h"

#include <imgui.h>

#include "ui/kit/widgets.h"

namespace loopscope {

bool draw_own_copy_card(Canvas& canvas, Rect& box, const std::filesystem::path& file) {
  const Theme& theme = canvas.theme;
  constexpr std::string_view advice = "Edit this file. Saving reruns it.";
  const std::string path = file.string();
  const float room = box.width - 2 * padding;
  const float words = file.empty() ? 0
                                   : Canvas::line_height(Face::small_bold) +
                                         canvas.paragraph_height(path, Face::mono_small, room) + 4;
  const Rect whole = box.cut_bottom(words + button_height + 2 * gap, 4);
  canvas.box(whole, theme.primary_wash, theme.border, 8);
  Rect inside = whole.inset(padding, gap);
  if (file.empty()) return button(canvas, inside, "Edit my own copy of the program", Look::primary);

  canvas.label(inside.cut_top(Canvas::line_height(Face::small_bold)), advice, Face::small_bold,
               theme.text);
  inside.cut_top(canvas.paragraph(inside, path, Face::mono_small, theme.text), 4);
  if (button(canvas, inside.cut_left(inside.width / 2 - 2, 4), "Copy the path"))
    ImGui::SetClipboardText(path.c_str());
  return button(canvas, inside, "The lesson's run");
}

void draw_no_own_copy_card(Canvas& canvas, Rect& box) {
  constexpr std::string_view words =
      "This is a recording. Changing the program needs the desktop program, on Linux.";
  const float high = canvas.paragraph_height(words, Face::small, box.width - 2 * padding);
  const Rect whole = box.cut_bottom(high + 2 * gap, 4);
  canvas.box(whole, canvas.theme.primary_wash, canvas.theme.border, 8);
  canvas.paragraph(whole.inset(padding, gap), words, Face::small, canvas.theme.text);
}

}  // namespace loopscope
