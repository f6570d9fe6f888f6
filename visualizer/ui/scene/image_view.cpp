#include "ui/scene/image_view.h"

#include <imgui.h>

#include <algorithm>

namespace loopscope {
namespace {

Point scaled_to_fit(Point size, float width, float height, float most) {
  return size * std::max(std::min({width / size.x, height / size.y, most}), 0.0F);
}

void draw_enlarged(Canvas& canvas, Rect screen, const Block& block, Point size) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({screen.width, screen.height});
  if (!ImGui::BeginPopup("enlarged", ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollbar))
    return;
  Rect room = screen.inset(padding);
  const std::string_view way_out = "Click or Esc to close";
  Rect foot = room.cut_bottom(Canvas::line_height(Face::body), gap);
  canvas.label(foot.cut_right(canvas.width(way_out, Face::small), padding), way_out, Face::small,
               canvas.theme.muted);
  canvas.label(foot, block.text(), Face::body, canvas.theme.text);
  const Point shown = scaled_to_fit(size, room.width, room.height, 4);
  canvas.image(Rect::around(room.centre(), shown.x, shown.y), block.image->file);
  if (!ImGui::IsWindowAppearing() && Canvas::clicked(screen)) Popup::close();
  ImGui::EndPopup();
}

}  // namespace

bool write_image(ProsePen& pen, Rect& rest, const Block& block) {
  Canvas& canvas = pen.canvas;
  const std::optional<Point> size = canvas.image_size(block.image->file);
  if (!size) return false;
  const Rect screen{0, 0, ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y};
  constexpr float share_of_height = 0.45F;  // so that some of the words stay in sight
  const Point shown = scaled_to_fit(*size, rest.width - 2, screen.height * share_of_height, 1);
  const Rect box = Rect::around(rest.cut_top(shown.y + 2).centre(), shown.x, shown.y);
  Rect foot = rest.cut_top(Canvas::line_height(Face::small));
  if (pen.measuring) return true;

  canvas.image(box, block.image->file);
  const bool hovered = Canvas::hovered(box) || Canvas::hovered(foot);
  canvas.outline(box.inset(-1), hovered ? canvas.theme.primary : canvas.theme.border);
  canvas.label(foot, "Click to enlarge", Face::small,
               hovered ? canvas.theme.primary : canvas.theme.muted, Align::centre);
  ImGui::PushID(&block);
  if (Canvas::clicked(box) || Canvas::clicked(foot)) ImGui::OpenPopup("enlarged");
  draw_enlarged(canvas, screen, block, *size);
  ImGui::PopID();
  return true;
}

}  // namespace loopscope
