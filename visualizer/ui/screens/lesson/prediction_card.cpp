#include "ui/screens/lesson/prediction_card.h"

#include <fmt/format.h>

#include <algorithm>

#include "trace/bits.h"
#include "ui/kit/tick.h"

namespace loopscope {
namespace {

using Ask = LessonRequest::Kind;

constexpr float spacing = 6;
constexpr std::size_t most_choices = 16;

Prose as_code(const std::string& name) {
  return {{.spans = {{.text = name, .code = true}}}};
}

class Card {
 public:
  Card(ProsePen& pen, const LessonPlayer& lesson, LessonRequest& request)
      : pen_(pen),
        theme_(pen.canvas.theme),
        lesson_(lesson),
        prediction_(*lesson.page().prediction),
        request_(request) {}

  void write(Rect& rest) {
    pen_.write(rest, "PREDICT", Face::small_bold, theme_.primary);
    pen_.write(rest, prediction_.question, Face::body, theme_.text);
    if (lesson_.revealed()) return write_verdict(rest);
    switch (prediction_.kind) {
      case Prediction::Kind::pick: return write_answers(rest);
      case Prediction::Kind::event: return write_events(rest);
      case Prediction::Kind::slot: return write_slots(rest);
      case Prediction::Kind::order: return write_order(rest);
    }
  }

 private:
  void write_answers(Rect& rest) {
    for (const Answer& answer : prediction_.answers) {
      const std::string response = plain_text(answer.label);
      const bool chosen = response == lesson_.response();
      rest.cut_top(spacing);
      const Rect box = pen_.boxed(rest, {gap, 5}, chosen ? theme_.primary_wash : theme_.card,
                                  chosen ? theme_.primary : theme_.border, [&](Rect& inside) {
                                    write_radio(inside.cut_left(14, 6), chosen);
                                    pen_.write(inside, answer.label, Face::small, theme_.text);
                                  });
      if (pen_.measuring) continue;
      if (Canvas::hovered(box)) pen_.canvas.outline(box, theme_.primary, 6);
      if (Canvas::clicked(box)) request_ = {.kind = Ask::choose, .response = response};
    }
  }

  void write_radio(Rect margin, bool chosen) {
    if (pen_.measuring) return;
    const Point centre{margin.centre().x, margin.y + Canvas::line_height(Face::small) / 2};
    draw_radio(pen_.canvas, centre, chosen);
  }

  // Buttons that flow onto as many rows as they need. Returns the one that was clicked.
  template <typename LookOf>
  std::optional<std::size_t> write_buttons(Rect& rest, const std::vector<std::string>& labels,
                                           LookOf look_of) {
    std::optional<std::size_t> clicked;
    Rect row;
    for (std::size_t at = 0; at < labels.size(); ++at) {
      const float wide = std::min(button_width(pen_.canvas, labels[at]), rest.width);
      if (wide > row.width) {
        rest.cut_top(spacing);
        row = rest.cut_top(28);
      }
      const Rect box = row.cut_left(wide, spacing);
      if (!pen_.measuring && button(pen_.canvas, box, labels[at], look_of(at))) clicked = at;
    }
    return clicked;
  }

  void write_advice(Rect& rest, std::string_view advice) {
    rest.cut_top(4);
    pen_.write(rest, advice, Face::small, theme_.muted);
  }

  void write_choices(Rect& rest, const std::vector<std::string>& responses, bool bracketed) {
    std::vector<std::string> labels = responses;
    for (std::string& label : labels) label = bracketed ? fmt::format("[{}]", label) : label;
    const auto clicked = write_buttons(rest, labels, [&](std::size_t at) {
      return responses[at] == lesson_.response() ? Look::chosen : Look::plain;
    });
    if (clicked) request_ = {.kind = Ask::choose, .response = responses[*clicked]};
  }

  void write_events(Rect& rest) {
    write_advice(rest, "Click it in the picture, or here:");
    if (!pen_.scene) return;
    std::vector<std::string> names;
    for (std::size_t index = 1; index < pen_.scene->state().events.size(); ++index) {
      const auto id = static_cast<EventId>(index);
      const std::string& name = pen_.scene->name(id);
      // The library's own events are offered only where the author has thought of them.
      const EventState& event = pen_.scene->event(id);
      const bool offered = (event.ev_flags & flag::internal) == 0 ||
                           prediction_.answer_for(name)->claim.test != Claim::Test::anything_else;
      if ((event.life == Life::alive && offered && names.size() < most_choices) ||
          name == lesson_.response()) {
        names.push_back(name);
      }
    }
    write_choices(rest, names, false);
  }

  void write_slots(Rect& rest) {
    write_advice(rest, "Click the slot in the heap, or here:");
    if (!pen_.scene) return;
    // The next free slot is offered too, since a new timer starts there.
    const HeapState& heap = pen_.scene->base().timeheap;
    const std::size_t count = heap.slots.size() + (heap.hole < 0 ? 1 : 0);
    std::vector<std::string> slots;
    for (std::size_t slot = 0; slot < count; ++slot) {
      const std::string number = std::to_string(slot);
      if (slot < most_choices || number == lesson_.response()) slots.push_back(number);
    }
    write_choices(rest, slots, true);
  }

  void write_order(Rect& rest) {
    write_advice(rest, "Click them in order. Click again to take one back.");
    const std::vector<std::size_t>& order = lesson_.order();
    std::vector<std::string> labels = prediction_.items;
    for (std::size_t place = 0; place < order.size(); ++place) {
      labels[order[place]].insert(0, fmt::format("{}. ", place + 1));
    }
    const auto clicked = write_buttons(rest, labels, [&](std::size_t item) {
      return std::ranges::count(order, item) > 0 ? Look::chosen : Look::plain;
    });
    if (clicked) request_ = {.kind = Ask::toggle_item, .number = *clicked};
  }

  [[nodiscard]] Prose shown(const Answer& answer, const std::string& response) const {
    if (prediction_.kind == Prediction::Kind::pick) return answer.label;
    if (prediction_.kind == Prediction::Kind::slot) return as_code(fmt::format("[{}]", response));
    Block names;
    for (const std::string& name : split_list(response)) {
      if (!names.spans.empty()) names.spans.push_back({", "});
      names.spans.push_back({.text = name, .code = true});
    }
    return {names};
  }

  void write_judged(Rect& rest, std::string_view heading, const Answer& answer,
                    const std::string& response) {
    const Colour ink = answer.right ? theme_.good : theme_.bad;
    Prose headline = shown(answer, response);
    headline[0].spans.insert(headline[0].spans.begin(),
                             {.text = std::string(heading), .strong = true});
    rest.cut_top(spacing);
    pen_.boxed(rest, {gap, 6}, answer.right ? theme_.good_wash : theme_.bad_wash, ink,
               [&](Rect& inside) {
                 pen_.write(inside, headline, Face::small, ink);
                 inside.cut_top(3);
                 pen_.write(inside, answer.explanation, Face::small, theme_.text);
               });
  }

  void write_verdict(Rect& rest) {
    const Answer& given = *lesson_.given_answer(lesson_.page_number());
    write_judged(rest, given.right ? "Right: " : "You said: ", given, lesson_.response());
    const Answer& right = prediction_.right_answer();
    if (!given.right) write_judged(rest, "In fact: ", right, right.claim.value.text);
  }

  ProsePen& pen_;
  const Theme& theme_;
  const LessonPlayer& lesson_;
  const Prediction& prediction_;
  LessonRequest& request_;
};

}  // namespace

Rect draw_prediction(ProsePen& pen, Rect& rest, const LessonPlayer& lesson,
                     LessonRequest& request) {
  const Theme& theme = pen.canvas.theme;
  Card card(pen, lesson, request);
  return pen.boxed(rest, {gap, gap}, theme.well, theme.border,
                   [&](Rect& inside) { card.write(inside); });
}

}  // namespace loopscope
