#include "ui/workspace/explore/why_tab.h"

#include <fmt/format.h>

#include "trace/words.h"
#include "ui/kit/flow.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float ring_room = 30;
constexpr float title_height = 22;

std::string whereabouts(const Scene& scene, const Reason& link) {
  if (!link.step) return "";
  return fmt::format("{} · step {}", time_text(scene.trace().records[*link.step].time()),
                     *link.step);
}

// A ring of the chain, and the join to the next one. What has not happened is dashed.
void draw_ring(Canvas& canvas, Rect room, const Reason& link, const Reason* next, Colour colour) {
  const Point centre{room.x + 12, room.y + title_height / 2};
  if (link.step) {
    canvas.disc(centre, 7, colour);
  } else {
    canvas.ring(centre, 7.5F, canvas.theme.bad, 2);
    canvas.line(centre + Point{-4, -4}, centre + Point{3, 3}, canvas.theme.bad, 2);
    canvas.line(centre + Point{-4, 3}, centre + Point{3, -4}, canvas.theme.bad, 2);
  }
  if (next == nullptr) return;
  const Point from = centre + Point{0, 9};
  const Point to{centre.x, room.bottom() + 2};
  if (next->step) return canvas.arrow(from, to, colour, 2);
  for (Point dash = from; dash.y + 4 <= to.y; dash.y += 8)
    canvas.line(dash, dash + Point{0, 4}, canvas.theme.faint, 2);
}

}  // namespace

EventId event_in_question(const Scene& scene) {
  if (scene.selected != EventId::none) return scene.selected;
  const EventId running = running_event(scene.replay);
  return running != EventId::none ? running : scene.record().event();
}

void WhyTab::refresh(const Scene& scene) {
  const StepIndex now = scene.replay.step();
  // A lesson selects an event whenever the run reaches another of its pages.
  if (scene.just_moved && now == visited_) selected_ = scene.selected;
  if (scene.selected == selected_ && (now == asked_at_ || now == visited_)) return;
  // Stepping on through steps that name no event keeps to the same one.
  const EventId named = event_in_question(scene);
  const EventId event = named != EventId::none ? named : why_.event;
  why_ = event == EventId::none ? Explanation{} : explain(scene.replay, event);
  selected_ = scene.selected;
  asked_at_ = now;
  visited_.reset();
  frames_shown_ = 0;
}

void WhyTab::visit(Scene& scene, StepIndex step) {
  scene.requests.go_to = visited_ = step;
}

void WhyTab::draw(Scene& scene, Rect box, bool moving) {
  scene.canvas.set_region("why");
  if (!moving) refresh(scene);
  if (why_.chain.empty()) {
    return empty_note(
        scene.canvas, box,
        "Click any event to ask why it has not run, or go to a callback to ask why it did.");
  }
  draw_heading(scene, box.cut_top(36));
  ScrollArea area("why", box);
  area.rest.cut_top(2);
  for (const Reason& link : why_.chain)
    draw_link(scene, area.rest, link, &link == &why_.chain.back() ? nullptr : &link + 1);
  // What is missing is the answer, and it comes last. A scrolling area learns its size late.
  if (frames_shown_ >= 2 || why_.chain.back().step) return;
  ++frames_shown_;
  area.reveal({area.rest.x, area.rest.y - 1, area.rest.width, 1});
}

void WhyTab::draw_heading(Scene& scene, Rect row) {
  Canvas& canvas = scene.canvas;
  const auto offered = [&](std::string_view label) {
    return button(canvas, row.cut_right(button_width(canvas, label), gap).with_height(28), label,
                  Look::quiet);
  };
  if (scene.replay.step() != asked_at_ && visited_) {
    if (offered(fmt::format("Return to step {}", *asked_at_))) visit(scene, *asked_at_);
  } else if (why_.last_run && offered("Why did it run before?")) {
    scene.requests.go_to = why_.last_run;
  }
  canvas.label(row, why_.question, Face::bold, scene.theme().text);
}

void WhyTab::draw_link(Scene& scene, Rect& rest, const Reason& link, const Reason* next) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const Rect words{
      rest.x, rest.y, rest.width,
      title_height + canvas.paragraph_height(link.text, Face::small, rest.width - ring_room - 4)};
  const bool here = link.step == scene.replay.step();
  if (here || (link.step && Canvas::hovered(words)))
    canvas.fill(words, here ? theme.accent_wash : theme.hover, 6);
  if (link.step && Canvas::clicked(words)) visit(scene, *link.step);

  Rect body = rest;
  Rect ring = body.cut_left(ring_room);
  body.cut_right(4);
  Rect title = body.cut_top(title_height);
  canvas.label(title.cut_left(canvas.width(link.title, Face::small_bold), gap), link.title,
               Face::small_bold, link.step ? theme.text : theme.bad);
  canvas.label(title, whereabouts(scene, link), Face::small, theme.primary, Align::right);
  body.cut_top(canvas.paragraph(body, link.text, Face::small, theme.text), 4);
  if (link.line && source_.draw_strip(scene, body.cut_top(24, 4), *link.line))
    visit(scene, *link.step);

  Flow flow(body, chip_height, 6);
  for (const auto& [event, step] : link.others) {
    if (!draw_chip(scene, flow.next(chip_width(scene, {event})), {event}) || !step) continue;
    scene.requests.event.reset();
    visit(scene, *step);
  }
  if (link.others_left > 0)
    canvas.label(flow.next(120), more_text(link.others_left), Face::small, theme.muted);

  ring.height = rest.cut_top(body.y - rest.y).height;
  draw_ring(canvas, ring, link, next, event_colour(scene, why_.event));
}

}  // namespace loopscope
