// Every field of one event, or of the base, with its value and what it is for.
#include <fmt/format.h>

#include "explain/fields.h"
#include "trace/bits.h"
#include "ui/panels/fields.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float field_name_width = 146;

// One of the ways in which the loop holds an event: its neighbours on either side, or why it has
// none.
struct Membership {
  std::string_view field;
  bool member = false;
  std::string_view container;
  EventId before = EventId::none;
  EventId after = EventId::none;
  std::string position;
};

std::vector<Membership> memberships_of(const Scene& scene) {
  const EventState& event = scene.event(scene.selected);
  const BaseState& base = scene.state().base(event.ev_base);
  const auto list = [&](std::string_view field, Chain chain, bool member,
                        std::string_view container) {
    return Membership{field, member, container, event.link(chain).previous, event.link(chain).next};
  };
  const bool inserted = (event.ev_flags & flag::inserted) != 0;
  const bool signal = (event.ev_events & condition::signal) != 0;

  std::vector<Membership> memberships;
  if (!scene.modern())
    memberships.push_back(list("ev_next", Chain::inserted, inserted, "eventqueue"));
  memberships.push_back(list("ev_active_next", Chain::active,
                             (event.ev_flags & (flag::active | flag::active_later)) != 0,
                             "an active queue"));
  if (signal || !scene.modern()) {
    memberships.push_back(
        list("ev_signal_next", Chain::watchers, inserted && signal, "a signal's list"));
  } else {
    memberships.push_back(
        list("ev_io_next", Chain::watchers, inserted && event.ev_fd >= 0, "a descriptor's list"));
  }

  const std::vector<EventId>& slots = base.timeheap.slots;
  const auto slot = [&](std::int64_t index) {
    return index < std::ssize(slots) ? slots[index] : EventId::none;
  };
  const std::int64_t index = event.min_heap_idx;
  if (index < 0 && scene.modern() && (event.ev_flags & flag::timeout) != 0 &&
      base.timeheap.sifting != scene.selected) {
    memberships.push_back(list("common timeout", Chain::common, true, "a common-timeout list"));
  } else if (index < 0) {
    memberships.push_back({"min_heap_idx", false, "the heap"});
  } else {
    memberships.push_back({"min_heap_idx", true, "the heap",
                           index > 0 ? slot((index - 1) / 2) : EventId::none, slot(2 * index + 1),
                           fmt::format("[{}]", index)});
  }
  return memberships;
}

// The event is one tall box, and each link is a line that passes through it.
void draw_links(Scene& scene, Rect& rest) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::vector<Membership> memberships = memberships_of(scene);
  constexpr float pitch = chip_height + 6;
  Rect picture =
      rest.cut_top(pitch * static_cast<float>(memberships.size() + 1) + 4, padding).inset(3, 0);
  const Rect body = Rect::around(picture.centre(), 156, picture.height);
  const Colour colour = event_colour(scene, scene.selected);
  canvas.box(body, theme.well, colour, 8, 2);
  canvas.fill({body.x, body.y, body.width, pitch - 4}, colour, 8);
  canvas.label({body.x + 4, picture.cut_top(pitch).y, body.width - 8, pitch - 4},
               scene.name(scene.selected), Face::small_bold, theme.on_event, Align::centre);

  for (const Membership& membership : memberships) {
    Rect row = picture.cut_top(pitch).with_height(chip_height);
    const Rect left = row.cut_left(body.x - row.x - 26, 26);
    const Rect right = row.cut_right(row.right() - body.right() - 26, 26);
    canvas.label(row,
                 fmt::format("{}{}", membership.field,
                             membership.position.empty() ? "" : " " + membership.position),
                 Face::mono_small, membership.member ? theme.text : theme.muted, Align::centre);
    if (!membership.member) {
      canvas.label_that_fits(
          {body.right() + gap, right.y, right.width + 18, right.height},
          std::to_array<std::string>({fmt::format("not in {}", membership.container), "unused"}),
          Face::small, theme.muted);
      continue;
    }
    canvas.arrow(left.right_middle() + Point{3, 0}, row.left_middle(), theme.text);
    canvas.arrow(row.right_middle(), right.left_middle() - Point{3, 0}, theme.text);
    const auto neighbour = [&](Rect side, EventId id, std::string_view otherwise, Align align) {
      if (id == EventId::none) {
        const std::array<std::string, 2> wordings{std::string(otherwise),
                                                  align == Align::right ? "first" : "last"};
        canvas.label_that_fits(side, wordings, Face::small, theme.text, align);
        return;
      }
      const float wide = std::min(chip_width(scene, {id}), side.width);
      draw_chip(scene, align == Align::right ? side.cut_right(wide) : side.cut_left(wide), {id});
    };
    const bool in_heap = !membership.position.empty();
    neighbour(left, membership.before, in_heap ? "top of the heap" : membership.container,
              Align::right);
    neighbour(right, membership.after, in_heap ? "no children" : "end of the list", Align::left);
  }
}

void draw_field(Canvas& canvas, Rect& rest, const Field& field) {
  const Theme& theme = canvas.theme;
  canvas.line(rest.top_left(), {rest.right(), rest.y}, theme.border);
  rest.cut_top(4);
  Rect row = rest.cut_top(21);
  canvas.label(
      row.cut_left(std::max(canvas.width(field.name, Face::mono_small), field_name_width), gap),
      field.name, Face::mono_small, theme.constant);
  canvas.label(row, field.value, Face::mono_small, theme.text);
  rest.cut_top(canvas.paragraph(rest, field.meaning, Face::small, theme.muted), 4);
}

}  // namespace

void draw_fields(Scene& scene, Rect box) {
  const bool of_event = scene.selected != EventId::none;
  const Life life = of_event ? scene.event(scene.selected).life : scene.base().life;
  if (life != Life::alive) {
    const std::string name = of_event ? scene.name(scene.selected) : "The base";
    return empty_note(
        scene.canvas, box,
        name + (life == Life::unborn ? " has not been set up yet." : " has been freed."));
  }

  ScrollArea area("fields", box);
  area.rest.cut_top(6);
  if (of_event) draw_links(scene, area.rest);
  const std::vector<Field> fields = of_event
                                        ? event_fields(scene.trace(), scene.state(), scene.selected)
                                        : base_fields(scene.trace(), scene.state(), scene.base_id);
  for (const bool named : {true, false}) {
    for (const Field& field : fields) {
      if (named == (scene.memory != nullptr && scene.memory->names_on_page.contains(field.name)))
        draw_field(scene.canvas, area.rest, field);
    }
  }
}

const PanelDescription fields_panel{
    .title = "Fields",
    .draw =
        [](Scene& scene, Rect box) {
          card(scene.canvas, box);
          if (scene.selected == EventId::none) scene.selected = scene.record().event();
          draw_fields(scene, box.inset(padding));
        },
    .size_alone = Point{600, 1200},
    .slide_width = 1.6F,
};

}  // namespace loopscope
