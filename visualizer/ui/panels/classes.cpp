// A class diagram of a C++ program, in which the member functions that are running are lit.
#include <algorithm>
#include <cmath>

#include "model/diagrams/calls.h"
#include "ui/panels/panels.h"

namespace loopscope {
namespace {

constexpr float class_title_height = 27;
constexpr float method_height = 20;
constexpr float class_spacing = 40;
constexpr float class_key_height = 22;
constexpr float detour_height = 12;
constexpr std::size_t deepest_row = 8;

struct ClassBox {
  const ClassOutline* outline = nullptr;
  std::size_t row = 0;
  Rect box;
};

// A member's type is known only by its last name.
const ClassBox* class_named(const std::vector<ClassBox>& boxes, const std::string& name) {
  const auto found = std::ranges::find_if(boxes, [&](const ClassBox& one) {
    return one.outline->name == name || one.outline->name.ends_with("::" + name);
  });
  return found == boxes.end() ? nullptr : &*found;
}

// A class stands in the row below its base.
std::vector<ClassBox> class_boxes(const Scene& scene) {
  std::vector<ClassBox> boxes;
  for (const ClassOutline& outline : scene.trace().classes) {
    ClassBox one{&outline};
    one.box.width = scene.canvas.width(outline.name, Face::small_bold);
    for (const std::string& method : outline.methods)
      one.box.width = std::max(one.box.width, scene.canvas.width(method, Face::small));
    one.box.width += 20;
    one.box.height =
        class_title_height + 6 + method_height * static_cast<float>(outline.methods.size());
    boxes.push_back(one);
  }
  // The compiler may describe a class before its base.
  for (std::size_t pass = 1; pass < std::min(boxes.size(), deepest_row + 1); ++pass) {
    for (ClassBox& one : boxes) {
      for (const std::string& name : one.outline->bases) {
        const ClassBox* base = class_named(boxes, name);
        if (base != nullptr && base != &one)
          one.row = std::min(std::max(one.row, base->row + 1), pass);
      }
    }
  }
  return boxes;
}

// Spreads each row across the width, and goes on below if it is too long. Returns the height.
float place_classes(std::vector<ClassBox>& boxes, Rect room) {
  float top = room.y;
  std::vector<Rect*> line;
  float used = 0;
  const auto end_line = [&] {
    if (line.empty()) return;
    const float between = (room.width - used) / static_cast<float>(line.size());
    float left = room.x + (line.size() > 2 ? 0 : between / 2);
    const float apart =
        line.size() > 2 ? (room.width - used) / static_cast<float>(line.size() - 1) : between;
    float tallest = 0;
    for (Rect* box : line) {
      box->x = left;
      box->y = top;
      left += box->width + apart;
      tallest = std::max(tallest, box->height);
    }
    top += tallest + class_spacing;
    line.clear();
    used = 0;
  };
  for (std::size_t row = 0; row < boxes.size(); ++row) {
    for (ClassBox& one : boxes) {
      if (one.row != row) continue;
      if (used + one.box.width + 20 * static_cast<float>(line.size()) > room.width) end_line();
      one.box.width = std::min(one.box.width, room.width);
      line.push_back(&one.box);
      used += one.box.width;
    }
    end_line();
  }
  return top - room.y - class_spacing;
}

void draw_inheritance(Canvas& canvas, Point from, Point tip) {
  const Point along = tip - from;
  const Point back = along * (-13 / std::max(std::hypot(along.x, along.y), 1.0F));
  const Point side{-back.y * 0.55F, back.x * 0.55F};
  const Point foot = tip + back;
  canvas.line(from, foot, canvas.theme.text, 1.5F);
  canvas.line(foot + side, foot - side, canvas.theme.text, 1.5F);
  canvas.line(foot + side, tip, canvas.theme.text, 1.5F);
  canvas.line(foot - side, tip, canvas.theme.text, 1.5F);
}

// A point on the top or the bottom edge, a little towards the other box.
Point edge_towards(Rect box, Rect other) {
  const float lean =
      std::clamp((other.centre().x - box.centre().x) / 5, -box.width / 3, box.width / 3);
  return {box.centre().x + lean, other.y > box.y ? box.bottom() : box.y};
}

bool has_box_between(Rect a, Rect b, const std::vector<ClassBox>& boxes) {
  return std::ranges::any_of(boxes, [&](const ClassBox& one) {
    return std::abs(one.box.y - a.y) <= 1 && one.box.x > std::min(a.x, b.x) &&
           one.box.x < std::max(a.x, b.x);
  });
}

void draw_class_links(Canvas& canvas, const ClassBox& from, const std::vector<ClassBox>& boxes) {
  for (const std::string& name : from.outline->bases) {
    if (const ClassBox* base = class_named(boxes, name))
      draw_inheritance(canvas, edge_towards(from.box, base->box),
                       edge_towards(base->box, from.box));
  }
  for (const std::string& name : from.outline->holds) {
    const ClassBox* held = class_named(boxes, name);
    if (held == nullptr || held == &from) continue;
    if (std::abs(held->box.y - from.box.y) > 1) {
      canvas.arrow(edge_towards(from.box, held->box), edge_towards(held->box, from.box),
                   canvas.theme.muted);
    } else if (has_box_between(from.box, held->box, boxes)) {
      const Point start = edge_towards(from.box, held->box);
      const Point end = edge_towards(held->box, from.box);
      const Point up{0, -detour_height};
      canvas.line(start, start + up, canvas.theme.muted, 1.5F);
      canvas.line(start + up, end + up, canvas.theme.muted, 1.5F);
      canvas.arrow(end + up, end, canvas.theme.muted);
    } else if (held->box.x > from.box.x) {
      canvas.arrow({from.box.right(), from.box.y + 34}, {held->box.x, from.box.y + 34},
                   canvas.theme.muted);
    } else {
      canvas.arrow({from.box.x, from.box.y + 46}, {held->box.right(), from.box.y + 46},
                   canvas.theme.muted);
    }
  }
}

void draw_class(Scene& scene, const ClassBox& one, const std::vector<PartyFunction>& stack) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::string& name = one.outline->name;
  const bool running = !stack.empty() && stack.back().party == name;
  const bool waiting = std::ranges::count(stack, name, &PartyFunction::party) > 0;
  canvas.box(one.box, theme.card,
             running   ? theme.accent
             : waiting ? theme.primary
                       : theme.faint,
             6, waiting ? 2 : 1);
  Rect rest = one.box;
  canvas.label(rest.cut_top(class_title_height), name, Face::small_bold, theme.text, Align::centre);
  canvas.line(rest.top_left(), {rest.right(), rest.y}, theme.border);
  rest = rest.inset(3);
  for (const std::string& method : one.outline->methods) {
    const Rect row = rest.cut_top(method_height);
    const PartyFunction function{name, method};
    const bool called = std::ranges::count(stack, function) > 0;
    if (called && stack.back() == function) {
      canvas.box(row, theme.accent_wash, theme.accent, 4);
    } else if (called) {
      canvas.fill(row, theme.primary_wash, 4);
    }
    canvas.label(row.inset(6, 0), method, Face::small, called ? theme.text : theme.muted);
  }
}

void draw_class_key(Canvas& canvas, Rect row) {
  const Theme& theme = canvas.theme;
  const auto explain = [&](std::string_view words) {
    const float wide = canvas.width(words, Face::small);
    if (wide + 32 > row.width) return Rect{};
    const Rect sign = row.cut_left(26, 6);
    canvas.label(row.cut_left(wide, 18), words, Face::small, theme.muted);
    return sign;
  };
  if (const Rect sign = explain("is a"); sign.width > 0)
    draw_inheritance(canvas, sign.left_middle(), sign.right_middle());
  if (const Rect sign = explain("has or knows"); sign.width > 0)
    canvas.arrow(sign.left_middle(), sign.right_middle(), theme.muted);
  if (const Rect sign = explain("running"); sign.width > 0)
    canvas.box(sign.inset(0, 3), theme.accent_wash, theme.accent, 4);
  if (const Rect sign = explain("its callers"); sign.width > 0)
    canvas.fill(sign.inset(0, 3), theme.primary_wash, 4);
}

void draw_classes(Scene& scene, Rect box) {
  Rect inside = panel_card(scene.canvas, box, classes_panel.heading(scene, ""));
  std::vector<ClassBox> boxes = class_boxes(scene);
  if (boxes.empty())
    return empty_note(scene.canvas, inside, "No C++ class was recorded for this program.");
  draw_class_key(scene.canvas, inside.cut_bottom(class_key_height, 2));
  const float spare = inside.height - place_classes(boxes, inside.inset(2, 0));

  ScrollArea area("classes", inside);
  area.rest.cut_top(std::max(spare / 2 - 2, detour_height + 2));
  area.rest.cut_top(place_classes(boxes, area.rest.inset(2, 0)));
  const std::vector<PartyFunction> stack = parties_at(scene.trace(), scene.replay.step());
  for (const ClassBox& one : boxes) {
    draw_class(scene, one, stack);
    if (scene.just_moved && !stack.empty() && stack.back().party == one.outline->name)
      area.reveal(one.box);
  }
  // A line that passed behind a box would seem to end there.
  for (const ClassBox& one : boxes) draw_class_links(scene.canvas, one, boxes);
}

Point classes_wants(const Scene& scene) {
  constexpr float wide = 580;
  std::vector<ClassBox> boxes = class_boxes(scene);
  return {wide, std::clamp(place_classes(boxes, {0, 0, wide - 30, 0}) + 80, 160.0F, 520.0F)};
}

}  // namespace

const PanelDescription classes_panel{
    .title = "Classes",
    .help =
        "The program's C++ classes and their member functions, as its compiler described them. A "
        "hollow arrowhead points to a base class. A plain arrow points to a class that a data "
        "member holds or refers to.\n\nThe function that is running is lit, and so are those that "
        "called it.",
    .draw = draw_classes,
    .size_alone = Point{620, 420},
    .column = ColumnPlace{.height = 240, .in_use = [](const History&) { return false; }},
    .slide_width = 1.3F,
    .wants = classes_wants,
};

}  // namespace loopscope
