// Who is at the other end of a descriptor, and the buttons that make a client act.
#include <fmt/format.h>

#include "model/world/queries.h"
#include "trace/words.h"
#include "ui/panels/connections/stations.h"
#include "ui/scene/actors.h"

namespace loopscope {
namespace {

struct FarEndButton {
  std::string_view label;
  Action action;
};

bool can_act_now(const Scene& scene) {
  return scene.memory != nullptr && scene.memory->can_act && !scene.future_hidden &&
         !scene.state().ended;
}

std::string unused_client_name(const Scene& scene) {
  const auto unused = [&](const std::string& name) {
    return client_named(scene.trace(), scene.state(), name) == ClientId::none;
  };
  // A lesson's script has clients of its own, which may not have come yet.
  for (int number = 1;; ++number) {
    if (std::string name = fmt::format("guest{}", number); unused(name)) return name;
  }
}

std::vector<FarEndButton> far_end_buttons(const Scene& scene, const ConnectionRow& row) {
  using Kind = Action::Kind;
  if (!can_act_now(scene)) return {};
  const WorldState& world = scene.state().world;
  const std::string line =
      scene.memory->line_to_send.empty() ? "hello" : scene.memory->line_to_send;
  if (row.fd == 0 && world.descriptor(0).opened_by == PlaceId::none && !scene.state().input_closed)
    return {{"Type a line", {.kind = Kind::input_line, .text = line}},
            {"Close", {Kind::close_input}}};

  const ClientState& client = world.client(row.client);
  if (client.phase != ClientPhase::queued && client.phase != ClientPhase::accepted) return {};
  const std::string& name = client_name(scene.trace(), scene.state(), row.client);
  return {{"Send", {.kind = Kind::client_send, .client = name, .text = line + "\n"}},
          {client.stalled ? "Read again" : "Stall",
           {.kind = client.stalled ? Kind::client_resume : Kind::client_stall, .client = name}},
          {"Hang up", {.kind = Kind::client_hang_up, .client = name}}};
}

void ask_for(Scene& scene, const Action& action) {
  scene.requests.action = action;
  scene.memory->steps_to_action = true;
}

struct FarEndWords {
  std::string name;
  std::vector<std::string> caption;  // longest first
  bool troubled = false;
};

// Bytes that have left the program's send buffer, and that the client has not read yet.
std::int64_t bytes_at_client(const Scene& scene, const ConnectionRow& row) {
  const ClientState& client = scene.state().world.client(row.client);
  const Measurement* now = scene.state().measured(row.fd);
  if (now == nullptr || now->total_written < 0 || now->unsent < 0 || client.descriptor != row.fd ||
      client.phase != ClientPhase::accepted) {
    return 0;
  }
  return now->total_written - now->unsent - client.bytes_received;
}

FarEndWords client_words(const Scene& scene, const ConnectionRow& row) {
  const ClientState& client = scene.state().world.client(row.client);
  const std::string& name = client_name(scene.trace(), scene.state(), row.client);
  if (row.fd >= 0 && client.descriptor >= 0 && client.descriptor != row.fd)
    return {name, {"has hung up", "hung up"}};
  switch (client.phase) {
    case ClientPhase::refused: return {name, {"was refused", "refused"}, true};
    case ClientPhase::hung_up: return {name, {"has hung up", "hung up"}};
    case ClientPhase::disconnected: return {name, {"disconnected", "cut off"}};
    default: break;
  }
  if (client.stalled) return {name, {"not reading", "stalled"}, true};
  if (!client.awaiting_since || bytes_at_client(scene, row) > 0) return {name, {"connected"}};
  const Micros waited = scene.state().time - *client.awaiting_since;
  if (waited < std::chrono::milliseconds(1)) return {name, {"awaits a reply", "waiting"}};
  return {
      name, {"no reply for " + time_text(waited), "waits " + time_text(waited), "waiting"}, true};
}

FarEndWords descriptor_words(const Scene& scene, int fd, float width) {
  const OpenDescriptor& known = scene.state().world.descriptor(fd);
  const Measurement* now = scene.state().measured(fd);
  if (known.peer >= 0) {
    return {fmt::format("fd {}", known.peer),
            {known.of_library ? "the library's" : "the program's", "ours"}};
  }
  std::vector<std::string> caption;
  if (now != nullptr && now->hung_up) caption = {"has closed", "closed"};
  // Not even a FIN has come, so the connection was refused or reset.
  if (!caption.empty() && now->total_received == 0) caption = {"not connected", "not there"};
  if (fd == 0) return {"input", caption};
  switch (known.kind) {
    case DescriptorKind::listener: return {width >= 60 ? "anyone" : "any"};
    case DescriptorKind::eventfd: return {"writer"};
    case DescriptorKind::file: return {"disk"};
    case DescriptorKind::timerfd: return {"clock"};
    case DescriptorKind::signalfd: return {"signals"};
    default: return {"peer", caption};
  }
}

void draw_client_buffer(Scene& scene, Rect line, const ConnectionRow& row) {
  const std::int64_t held = bytes_at_client(scene, row);
  if (held <= 0) return;
  scene.canvas.label_that_fits(
      line,
      std::array{"has " + count_text(held, "byte") + " to read",
                 "has " + number_text(held) + " to read", number_text(held) + " to read"},
      Face::small, scene.theme().text, Align::centre);
}

void draw_far_end_menu(Scene& scene, Rect anchor, const std::vector<FarEndButton>& buttons) {
  if (Popup menu{"far end", Canvas::clicked(anchor), anchor, 260}) {
    if (text_field(scene.canvas, menu.rest.cut_top(button_height, 4), "line",
                   scene.memory->line_to_send, "hello")) {
      ask_for(scene, buttons.front().action);
      Popup::close();
    }
    for (const FarEndButton& one : buttons) {
      if (menu.item(scene.canvas, one.label)) ask_for(scene, one.action);
    }
  }
}

}  // namespace

void draw_far_end(Scene& scene, Rect box, const ConnectionRow& row) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const WorldState& world = scene.state().world;
  if (row.fd >= 0 && row.fd == world.client_listener && can_act_now(scene)) {
    const Rect lane = box.cut_bottom(32).with_height(28);
    if (button(canvas, Rect::around(lane.centre(), std::min(lane.width, 90.0F), lane.height),
               lane.width >= 70 ? "Connect" : "New")) {
      ask_for(scene, {.kind = Action::Kind::client_connect, .client = unused_client_name(scene)});
    }
    return;
  }

  const bool is_client = row.client != ClientId::none;
  const FarEndWords words =
      is_client ? client_words(scene, row) : descriptor_words(scene, row.fd, box.width);
  const Rect caption = words.caption.empty() ? Rect{} : box.cut_bottom(18);
  if (words.caption.empty()) box.cut_top(24);
  const float high = std::min(box.height - 4, is_client ? 46.0F : 30.0F);
  const float level =
      words.caption.empty() ? box.centre().y : box.bottom() - std::min(box.height, high + 6) / 2;
  const Rect figure = Rect::around({box.centre().x, level},
                                   std::clamp(canvas.width(words.name, Face::small_bold) + 14,
                                              std::min(46.0F, box.width), box.width),
                                   high);
  if (is_client) {
    if (row.fd >= 0 && row.outward) draw_client_buffer(scene, Rect(box).cut_top(17), row);
    if (row.client == world.stepping_client)
      canvas.outline(figure.inset(-3), theme.accent, high / 2 + 3, 2.5F);
    canvas.fill(figure, client_colour(scene, words.name), high / 2);
  } else {
    canvas.box(figure, theme.card, theme.faint, high / 2);
  }
  canvas.label(figure.inset(2, 0), words.name, Face::small_bold,
               is_client ? theme.on_event : theme.muted, Align::centre);
  canvas.label_that_fits(caption, words.caption, Face::small,
                         words.troubled ? theme.bad : theme.muted, Align::centre);

  const std::vector<FarEndButton> buttons = far_end_buttons(scene, row);
  if (buttons.empty()) return;
  const IdScope scope(words.name);
  const Point corner{figure.right() + 1, figure.y + 3};
  canvas.triangle(corner, corner + Point{9, 0}, corner + Point{4.5F, 6}, theme.primary);
  draw_far_end_menu(scene, figure.inset(-8, 0), buttons);
}

bool has_far_end_buttons(const Scene& scene, const ConnectionRow& row) {
  return !far_end_buttons(scene, row).empty();
}

void draw_far_end_buttons(Scene& scene, Rect line, const ConnectionRow& row) {
  for (const FarEndButton& one : far_end_buttons(scene, row)) {
    const Rect box = line.cut_left(scene.canvas.width(one.label, Face::small) + 14, 4);
    if (button(scene.canvas, box, one.label)) ask_for(scene, one.action);
  }
}

}  // namespace loopscope
