#include "ui/workspace/explore/explorer.h"

#include <fmt/format.h>

#include <utility>

#include "trace/words.h"
#include "ui/kit/flow.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr std::string_view find_title = "Find";
constexpr std::string_view why_title = "Why";
constexpr std::size_t most_in_menu = 20;

std::string miss_text(const Query& query, const Player& player) {
  const bool forwards = query.direction == Direction::forwards;
  return fmt::format("There is no {} step {}{}. {}",
                     forwards             ? "later"
                     : query.or_backwards ? "other"
                                          : "earlier",
                     query.what,
                     forwards && player.barrier() ? " before the lesson’s question" : "",
                     query.advice);
}

}  // namespace

std::vector<Tool> Explorer::tools() {
  return {{why_title, [this](Scene& scene, Rect box) { why_.draw(scene, box, moving_); }},
          {find_title, [this](Scene& scene, Rect box) { find_.draw(scene, box, asked_); }}};
}

void Explorer::forget_run() {
  why_ = {};
  what_if = {};
  query_.reset();
  searching_ = false;
  complaint_.clear();
}

void Explorer::draw_hidden_menu(Scene& scene, Rect& row) {
  const std::set<std::string>& names = *scene.hidden_events;
  if (names.empty()) return;
  Canvas& canvas = scene.canvas;
  canvas.set_region("hidden");
  const std::string label = fmt::format("{} hidden", names.size());
  const Rect box = row.cut_right(button_width(canvas, label, Icon::down), gap);
  if (Popup menu{"hidden", button(canvas, box, label, Look::chosen, Icon::down), box, 320}) {
    if (menu.item(canvas, "Show them all")) asked_.toggled.assign(names.begin(), names.end());
    std::size_t listed = 0;
    for (auto name = names.begin(); name != names.end() && listed < most_in_menu;
         ++name, ++listed) {
      if (menu.item(canvas, "Show " + *name)) asked_.toggled.push_back(*name);
    }
    if (listed < names.size()) menu.caption(canvas, more_text(names.size() - listed));
  }
  canvas.set_region("position");
}

void Explorer::draw_why_button(Scene& scene, Rect& row) {
  if (scene.record().kind != Step::callback) return;
  Canvas& canvas = scene.canvas;
  canvas.set_region("ask");
  constexpr std::string_view label = "Why did this run?";
  const Rect box = row.cut_right(button_width(canvas, label), gap).with_height(button_height + 8);
  hint(canvas, box, "Key W");
  if (!button(canvas, box, label, Look::chosen)) return;
  why_asked_ = true;
  if (scene.selected != EventId::none && scene.selected != scene.record().event())
    scene.requests.event = scene.record().event();
}

// What can be asked about the event whose fields are on show.
void Explorer::draw_event_buttons(Scene& scene, Rect& box) {
  Canvas& canvas = scene.canvas;
  canvas.set_region("ask");
  Rect rows = box.cut_bottom(box.width < 520 ? 2 * button_height + 4 : button_height, 6);
  Flow flow(rows, button_height, 4);
  const auto pressed = [&](std::string_view label, Look look, Icon icon = Icon::none) {
    return button(canvas, flow.next(button_width(canvas, label, icon)), label, look, icon);
  };
  const bool running = running_event(scene.replay) == scene.selected;
  if (pressed(running ? "Why is it running?" : "Why has this not run?", Look::chosen))
    why_asked_ = true;
  if (pressed("Last change", Look::plain, Icon::back))
    asked_.query = event_query(scene, scene.selected, Direction::backwards);
  if (pressed("Next change", Look::plain, Icon::forward))
    asked_.query = event_query(scene, scene.selected, Direction::forwards);
  if (pressed(scene.hidden(scene.selected) ? "Show it" : "Hide it", Look::plain))
    asked_.toggled.push_back(scene.name(scene.selected));
}

std::string Explorer::busy_text() const {
  if (searching_) return fmt::format("Looking for a step {} …", query_->what);
  return fmt::format("Running the program again, as far as step {} …", what_if.step());
}

void Explorer::draw_status(Scene& scene, Rect& box, const TabbedCard& reader) {
  if (scene.selected != EventId::none && reader.shows_fields()) draw_event_buttons(scene, box);
  const bool busy = searching_ || what_if.under_way();
  if (!busy && complaint_.empty()) return;

  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  canvas.set_region("search");
  const std::string text = busy ? busy_text() : complaint_;
  const std::string_view label = busy ? "Stop" : "Dismiss";
  const float button_room = button_width(canvas, label);
  const float high = canvas.paragraph_height(text, Face::small, box.width - button_room - 3 * gap);
  Rect strip = box.cut_bottom(std::clamp(high, 28.0F, 80.0F) + gap, 6);
  canvas.box(strip, busy ? theme.primary_wash : theme.bad_wash, busy ? theme.primary : theme.bad,
             8);
  strip = strip.inset(gap, gap / 2);
  stop_asked_ = button(canvas, strip.cut_right(button_room, gap).with_height(28), label);
  ScrollArea area("search", strip.with_height(std::min(high, strip.height)));
  area.rest.cut_top(canvas.paragraph(area.rest, text, Face::small, theme.text));
}

void Explorer::complain(const Player& player, std::string text) {
  complaint_ = std::move(text);
  complained_at_ = player.replay().step();
}

void Explorer::act(Player& player, const Action& action, const WhatIf::Starter& start) {
  if (player.live() && player.at_newest()) return player.act(action);
  const std::string obstacle = WhatIf::obstacle(player, start);
  if (obstacle.empty() || !player.live()) return what_if.begin(player, start, action);
  player.act(action);
  complain(player, "That was sent at the newest step. " + obstacle);
}

void Explorer::begin(Player& player, Query query) {
  player.find(query.direction, query.goal, query.not_before);
  query_ = std::move(query);
  searching_ = true;
  complaint_.clear();
  player.update(std::chrono::milliseconds(10));  // most searches end before another frame
}

bool Explorer::has_news(const Player& player) const {
  return what_if.under_way() || !what_if.problem().empty() ||
         (player.replay().started() && moving_ != player.moving()) ||
         (searching_ && !player.moving());
}

void Explorer::follow_search(Player& player) {
  moving_ = player.moving();
  if (player.replay().step() != complained_at_) complaint_.clear();
  if (!what_if.problem().empty()) complain(player, std::exchange(what_if, {}).problem());
  if (!searching_ || player.finding() == Player::Finding::under_way) return;
  searching_ = false;
  if (player.finding() != Player::Finding::missed) return;
  if (!query_->or_backwards || query_->direction == Direction::backwards)
    return complain(player, miss_text(*query_, player));
  query_->direction = Direction::backwards;
  begin(player, *query_);
}

void Explorer::obey(Frame& frame, Player& player, const Requests& requests, TabbedCard& reader) {
  if (frame.pressed({.key = Key{'f'}, .control = true})) {
    reader.open_tool(find_title);
    find_.focus();
    frame.opens_field = true;
    frame.keys = {};  // nobody else is to search
  }
  if (std::exchange(why_asked_, false) || frame.pressed({Key{'w'}})) reader.open_tool(why_title);
  if (std::exchange(stop_asked_, false) || frame.pressed({Key::escape})) {
    if (searching_) player.stop();
    what_if = {};
    complaint_.clear();
  }

  FindRequests asked = std::exchange(asked_, {});
  if (requests.run_to) {
    asked.query = line_query(player.trace(), *requests.run_to, direction_held());
    asked.query->or_backwards = asked.query->direction == Direction::forwards;
  }
  const bool again_backwards = frame.pressed({.key = Key{'n'}, .shift = true});
  if (query_ && (again_backwards || frame.pressed({Key{'n'}}))) {
    asked.query = query_;
    asked.query->or_backwards = false;
    asked.query->direction = again_backwards ? Direction::backwards : Direction::forwards;
  }
  if (asked.query) begin(player, std::move(*asked.query));
  for (const std::string& name : asked.toggled) {
    if (player.hidden_events.erase(name) == 0) player.hidden_events.insert(name);
  }
  follow_search(player);
  if (asked.mistake) complain(player, *asked.mistake);
}

}  // namespace loopscope
