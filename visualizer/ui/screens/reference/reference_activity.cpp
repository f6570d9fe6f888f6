#include "ui/screens/reference/reference_activity.h"

#include <fmt/format.h>

#include "trace/words.h"
#include "ui/kit/search_field.h"
#include "ui/screens/reference/reference_parts.h"
#include "ui/screens/reference/step_visit.h"

namespace loopscope {
namespace {

using ProseLinkKind = ProseLink::Kind;

// Returns its box, cut from the top of `rest`.
Rect draw_hit(Canvas& canvas, Rect& rest, const Hit& hit, bool chosen) {
  const Theme& theme = canvas.theme;
  const bool numbered = hit.link.kind == ProseLinkKind::misconception;
  constexpr float number_room = 30;
  const float text_room = rest.width - 2 * gap - number_room;
  const Rect box =
      rest.cut_top(numbered ? canvas.paragraph_height(hit.title, Face::small, text_room) + 10 : 28);
  if (!Canvas::visible(box)) return box;
  if (chosen || Canvas::hovered(box)) {
    canvas.fill(box, chosen ? theme.primary_wash : theme.hover, 6);
  }
  const Colour ink = chosen ? theme.primary : theme.text;
  Rect row = box.inset(gap, numbered ? 5 : 0);
  if (numbered) {
    canvas.paragraph(row.cut_left(number_room), hit.note, Face::small_bold, theme.muted);
    canvas.paragraph(row, hit.title, Face::small, ink);
    return box;
  }
  const Face face = hit.link.kind == ProseLinkKind::index ? Face::mono_small : Face::body;
  const float note_width = canvas.width(hit.note, Face::small);
  if (canvas.width(hit.title, face) + note_width + gap <= row.width) {
    canvas.label(row.cut_right(note_width), hit.note, Face::small, theme.muted);
  }
  canvas.label(row, hit.title, face, ink);
  return box;
}

std::optional<Key> key_pressed(const Frame& frame) {
  for (const Key key : {Key::up, Key::down, Key::enter, Key::escape}) {
    if (frame.pressed({key})) return key;
  }
  return std::nullopt;
}

}  // namespace

ReferenceActivity::ReferenceActivity(Host& host)
    : host_(host), reference_(host.reference()), search_(reference_), article_(reference_) {}

void ReferenceActivity::show(const ProseLink& link) {
  visit_.reset();
  if (link.target.empty()) {
    trail_.clear();
    wants_keyboard_ = true;
  } else if (!hits_.empty()) {
    trail_.push_back(hits_[chosen_].link);
  }
  choose(link);
}

void ReferenceActivity::choose(const ProseLink& link) {
  tab_ = link.kind;
  query_.clear();
  list(search_.all(tab_));
  const auto found = std::ranges::find(hits_, reference_.proper(link), &Hit::link);
  if (found != hits_.end()) chosen_ = found - hits_.begin();
}

void ReferenceActivity::list(std::vector<Hit> hits) {
  hits_ = std::move(hits);
  chosen_ = 0;
  frames_to_reveal_ = 2;  // the scroll area learns a list's length a frame late
}

void ReferenceActivity::move_choice(std::ptrdiff_t by) {
  const std::size_t next = chosen_ + by;
  if (next < hits_.size()) chosen_ = next;
  frames_to_reveal_ = 1;
}

void ReferenceActivity::set_out(ExampleVisit visit) {
  const auto find = [search = CueSearch(visit.example->cue, std::nullopt)](
                        const Trace& trace) mutable { return search.find(trace); };
  visited_run_ = visit.example->run;
  visit_ = std::make_unique<StepVisit>(host_.start(*reference_.run(visit.example->run)), find,
                                       std::move(visit.title), std::move(visit.words),
                                       visit.example->panels);
}

Activity::Then ReferenceActivity::draw(Frame& frame) {
  if (visit_) {
    frame.run_key = "example " + visited_run_;
    if (visit_->draw(frame) == Then::leave) visit_.reset();
    return Then::stay;
  }
  Canvas& canvas = frame.canvas;
  Rect box = frame.screen.inset(gap, gap - 1);
  const bool back =
      draw_toolbar(frame, box.cut_top(box.width < 480 ? 2 * button_height : button_height, gap));

  frame.folds = true;
  Rect left = box.width < 980 ? box.cut_top(180, gap)
                              : box.cut_left(std::clamp(box.width * 0.3F, 300.0F, 420.0F), gap);
  card(canvas, left);
  left = left.inset(gap);
  const std::optional<Key> key = draw_search(frame, left.cut_top(button_height + 4, 4));
  if (key == Key::up || key == Key::down) move_choice(key == Key::up ? -1 : 1);
  draw_hits(canvas, left);
  draw_article(frame, box, key == Key::enter);

  if (key == Key::escape || (back && trail_.empty())) return Then::leave;
  if (back) {
    choose(trail_.back());
    trail_.pop_back();
  }
  return Then::stay;
}

bool ReferenceActivity::draw_toolbar(Frame& frame, Rect rows) {
  Rect row = rows.cut_top(button_height);
  Canvas& canvas = frame.canvas;
  canvas.set_region("toolbar");
  const std::string_view label = trail_.empty() ? "Return" : "Previous page";
  const Rect way_back = row.cut_left(button_width(canvas, label, Icon::back), 2 * padding);
  if (rows.height > 0) row = rows;
  for (const ReferencePart& part : reference_parts) {
    if (tab(canvas, row, part.title, query_.empty() && tab_ == part.kind)) {
      trail_.clear();
      choose({part.kind, ""});
    }
  }
  constexpr std::string_view keys = "Up and Down choose · Enter shows it happen · Esc returns";
  if (canvas.width(keys, Face::small) <= row.width)
    canvas.label(row, keys, Face::small, canvas.theme.muted, Align::right);
  return button(canvas, way_back, label, Look::plain, Icon::back);
}

std::optional<Key> ReferenceActivity::draw_search(Frame& frame, Rect row) {
  frame.canvas.set_region("search");
  const std::string before = query_;
  const std::optional<Key> key =
      search_field(frame.canvas, row, query_, "Search: event_add, deadline, 小根堆",
                   std::exchange(wants_keyboard_, false));
  if (query_ != before) list(trimmed(query_).empty() ? search_.all(tab_) : search_.find(query_));
  return key ? key : key_pressed(frame);
}

void ReferenceActivity::draw_hits(Canvas& canvas, Rect box) {
  canvas.set_region("results");
  const IdScope scope("results");
  if (hits_.empty()) return empty_note(canvas, box, "Nothing has all of these words.");
  ScrollArea area("results", box);
  for (std::size_t index = 0; index < hits_.size(); ++index) {
    const Rect row = draw_hit(canvas, area.rest, hits_[index], index == chosen_);
    if (index == chosen_ && frames_to_reveal_ > 0) area.reveal(row.inset(0, -box.height / 4));
    if (Canvas::clicked(row)) chosen_ = index;
  }
  frames_to_reveal_ = std::max(frames_to_reveal_ - 1, 0);
}

void ReferenceActivity::draw_article(Frame& frame, Rect box, bool go) {
  Canvas& canvas = frame.canvas;
  canvas.set_region("article");
  card(canvas, box);
  if (hits_.empty()) {
    return empty_note(canvas, box.inset(padding),
                      "The index covers the core of libevent: events, timers, signals, back ends "
                      "and threads. It has no buffers, HTTP or DNS.");
  }
  ArticleRequests requests = article_.draw(canvas, box.inset(20, 16), hits_[chosen_].link, go);
  if (requests.visit) set_out(std::move(*requests.visit));
  if (requests.link) frame.followed = requests.link;
}

}  // namespace loopscope
