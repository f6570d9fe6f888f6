#include "ui/screens/reference/link_follower.h"

#include <imgui.h>

#include "course/reference/reference_check.h"
#include "ui/screens/reference/reference_activity.h"
#include "ui/screens/reference/reference_parts.h"

namespace loopscope {
namespace {

using ProseLinkKind = ProseLink::Kind;

constexpr float card_width = 380;

bool card_button(Canvas& canvas, Rect& rest, std::string_view label) {
  rest.cut_top(gap);
  Rect row = rest.cut_top(button_height, 2);
  const bool pressed = button(canvas, row.cut_left(button_width(canvas, label)), label);
  if (pressed) Popup::close();
  return pressed;
}

}  // namespace

LinkFollower::LinkFollower(Host& host) : host_(host) {}
LinkFollower::~LinkFollower() = default;

Activity* LinkFollower::open_activity() const {
  return reference_.get();
}

void LinkFollower::close() {
  reference_.reset();
}

bool LinkFollower::draw_if_open(Frame& frame) {
  if (!reference_) return false;
  const IdScope scope("reference");
  if (reference_->draw(frame) == Activity::Then::leave) reference_.reset();
  return true;
}

void LinkFollower::open(const ProseLink& link) {
  if (!reference_) reference_ = std::make_unique<ReferenceActivity>(host_);
  reference_->show(link);
}

const Lesson* LinkFollower::follow_links(Frame& frame) {
  // Some keyboards need Shift for a slash.
  if (frame.pressed({Key{'/'}}) || frame.pressed({Key{'/'}, true}) ||
      frame.pressed({.key = Key{'f'}, .control = true})) {
    frame.followed = {ProseLinkKind::index, ""};
  }
  const std::optional<ProseLink> link = std::exchange(frame.followed, std::nullopt);
  if (!link) return draw_card(frame, false);
  if (!link->target.empty()) {
    const auto fault = broken_link(*link, host_.reference(), host_.course().lessons);
    if (fault) throw Error("This link leads nowhere: " + *fault);
  }
  if (link->target.empty() || link->kind == ProseLinkKind::index ||
      link->kind == ProseLinkKind::misconception) {
    open(*link);
    frame.opens_field = link->target.empty();
    return nullptr;
  }
  on_card_ = *link;
  card_anchor_ = Canvas::mouse();
  return draw_card(frame, true);
}

const Lesson* LinkFollower::draw_card(Frame& frame, bool opening) {
  Popup popup("card", opening, Rect::around(card_anchor_, 60, 20), card_width);
  if (!popup) return nullptr;
  if (!frame.keys.empty()) Popup::close();
  Canvas& canvas = frame.canvas;
  canvas.set_region("card");
  ProsePen pen{canvas};
  Rect& rest = popup.rest;
  if (on_card_.kind == ProseLinkKind::glossary) {
    write_term(pen, rest, *host_.reference().term(on_card_.target), Face::large);
    if (card_button(canvas, rest, "Open in the glossary")) open(on_card_);
    if (pen.link && pen.link->kind == ProseLinkKind::glossary) {
      on_card_ = *pen.link;
    } else if (pen.link) {
      Popup::close();
      open(*pen.link);
    }
  } else if (on_card_.kind == ProseLinkKind::web) {
    pen.write(rest, on_card_.target, Face::body, canvas.theme.text);
    if (card_button(canvas, rest, "Copy the address")) {
      ImGui::SetClipboardText(on_card_.target.c_str());
    }
  } else {
    const Lesson* lesson = host_.reference().lesson(on_card_.target, host_.course().lessons);
    pen.write(rest, lesson->numbered_title(), Face::large, canvas.theme.text);
    pen.write(rest, lesson->about, Face::body, canvas.theme.muted);
    if (!card_button(canvas, rest, "Open this lesson")) return nullptr;
    reference_.reset();
    return lesson;
  }
  return nullptr;
}

void draw_reference_buttons(Frame& frame, Rect& row) {
  row.cut_right(padding);
  for (auto part = reference_parts.rbegin(); part != reference_parts.rend(); ++part) {
    const Rect box = row.cut_right(button_width(frame.canvas, part->title), 4);
    if (part->kind == ProseLinkKind::index) hint(frame.canvas, box, "/, from any screen");
    if (button(frame.canvas, box, part->title)) frame.followed = {part->kind, ""};
  }
  row.cut_right(gap);
}

}  // namespace loopscope
