// One direction of a connection: the kernel's buffer, its readiness, and who waits for it.
#include <fmt/format.h>

#include "model/world/queries.h"
#include "trace/bits.h"
#include "trace/io_words.h"
#include "trace/program_words.h"
#include "trace/words.h"
#include "ui/panels/connections/library.h"
#include "ui/scene/actors.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float standing_width = 74;

bool is_inward(const ConnectionLane& lane) {
  return lane.direction == condition::read;
}

// The call that this step made on a descriptor, in one direction.
std::optional<IoCall> call_now(const Scene& scene, int fd, bool inward) {
  const OpenDescriptor& known = scene.state().world.descriptor(fd);
  const IoFunction function = known.last_call.function;
  const bool suits = inward ? takes_bytes(function) || function == IoFunction::accept ||
                                  function == IoFunction::stdio_read
                            : gives_bytes(function);
  if (!suits || known.last_call_at != scene.replay.step()) return std::nullopt;
  return known.last_call;
}

// Whether this step moved something between the far end and the lane's buffer.
bool far_end_moves(const Scene& scene, const ConnectionLane& lane) {
  const WorldState& world = scene.state().world;
  const StepIndex now = scene.replay.step();
  const OpenDescriptor& known = world.descriptor(lane.row.fd);
  if (known.kind == DescriptorKind::listener) {
    return scene.record().kind == Step::outside_action && world.stepping_descriptor == lane.row.fd;
  }
  const ClientState& client = world.client(lane.row.client);
  if (is_inward(lane) ? client.last_sent == now : client.last_received == now) return true;
  if (lane.row.fd == 0 && world.last_typed == now) return true;
  // An eventfd is written to at the number that it is read from.
  const int other = known.kind == DescriptorKind::eventfd ? lane.row.fd : known.peer;
  const std::optional<IoCall> call = call_now(scene, other, !is_inward(lane));
  return call && call->result > 0;
}

std::string bare_bytes(std::string_view bytes) {
  std::string text = quoted_text(bytes, 24);
  if (text.size() >= 2 && text.back() == '"') text = text.substr(1, text.size() - 2);
  return text;
}

BufferPicture uncounted_picture(DescriptorKind kind, const Measurement& now) {
  const float share = now.readable ? 0.01F : 0;
  if (kind == DescriptorKind::eventfd)
    return now.readable ? BufferPicture{share, {"counter above 0", "> 0"}}
                        : BufferPicture{0, {"counter is 0", "0"}};
  if (kind == DescriptorKind::timerfd) return {share, {now.readable ? "expired" : "not expired"}};
  return {.wordings = {"amount unknown", "unknown"}};
}

BufferPicture measured_picture(const Scene& scene, const ConnectionLane& lane,
                               const Measurement& now) {
  const bool inward = is_inward(lane);
  const std::int32_t count = inward ? now.unread : now.unsent;
  const std::int32_t capacity = inward ? now.receive_capacity : now.send_capacity;
  if (count < 0) return uncounted_picture(scene.state().world.descriptor(lane.row.fd).kind, now);
  if (count == 0 && inward && now.end_of_file)
    return {0, {"empty, end of file", "end of file", "EOF"}};
  if (count == 0) return {0, {"empty"}};

  const std::string bytes = count_text(count, "byte");
  if (!inward && !now.writable && !now.error)
    return {1, {"full: " + bytes, "full: " + number_text(count), "full"}};
  const float share = capacity > 0 ? static_cast<float>(count) / static_cast<float>(capacity) : 0;
  BufferPicture picture{std::clamp(share, 0.01F, inward ? 1.0F : 0.9F),
                        {bytes, number_text(count)}};
  const std::string text = inward ? unread_text(scene.trace(), scene.state(), lane.row.fd, 24) : "";
  if (std::ssize(text) == count) {
    picture.wordings.insert(picture.wordings.begin(), bare_bytes(text));
    picture.quotes = true;
  }
  return picture;
}

// The kernel is not asked about a connection before accept, so this says only what was sent.
BufferPicture unaccepted_picture(const Scene& scene, const ClientState& client) {
  if (!client.last_sent) return {0, {"nothing sent", "none"}};
  BufferPicture picture{0.01F, {count_text(client.bytes_sent, "byte") + " sent", "sent"}};
  const Record& sent = scene.trace().records[*client.last_sent];
  const std::string& text = scene.trace().actions[static_cast<std::size_t>(sent.value)].action.text;
  if (std::ssize(text) == client.bytes_sent && text.size() <= 24) {
    picture.wordings.insert(picture.wordings.begin(), bare_bytes(text));
    picture.quotes = true;
  }
  return picture;
}

// A disc for each connection, the oldest nearest to the program.
void draw_accept_queue(Scene& scene, Rect box, int fd, std::int32_t waiting, bool lit) {
  Canvas& canvas = scene.canvas;
  const WorldState& world = scene.state().world;
  draw_buffer(canvas, box, {.share = 0, .wordings = {waiting == 0 ? "empty" : ""}, .lit = lit});
  const bool all_ours = fd == world.client_listener && std::ssize(world.accept_queue) == waiting;
  Rect rest = box.inset(4, 0);
  for (std::int32_t place = 0; place < waiting; ++place) {
    if (rest.width < (place + 1 == waiting ? 22 : 68)) {
      canvas.label_that_fits(rest, std::array{"+" + number_text(waiting - place)}, Face::small,
                             scene.theme().text, Align::right);
      return;
    }
    const std::string name =
        all_ours ? client_name(scene.trace(), scene.state(), world.accept_queue[place]) : "";
    const float named = canvas.width(name, Face::small_bold) + 14;
    const bool roomy = all_ours && named * static_cast<float>(waiting) < box.width - 60;
    const Rect token = rest.cut_right(roomy ? named : 20, 2).with_height(20);
    canvas.fill(token, client_colour(scene, name), 10);
    if (roomy) canvas.label(token, name, Face::small_bold, scene.theme().on_event, Align::centre);
  }
}

void draw_kernel_lamp(Scene& scene, const ConnectionLane& lane, const Measurement* now) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const bool inward = is_inward(lane);
  const Record& record = scene.record();
  Rect box = lane.at.lamp;
  if (record.kind == Step::descriptor_ready && record.index == lane.row.fd &&
      (record.value & lane.direction) != 0) {
    canvas.box(box.inset(0, 2), theme.accent_wash, theme.accent, 8, 2);
  }
  const Rect lamp = box.cut_left(20);
  if (now == nullptr) return canvas.label(lamp, "?", Face::small_bold, theme.muted, Align::centre);
  const bool ready = inward ? now->readable : now->writable;
  if (ready) {
    canvas.disc(lamp.centre(), 6, theme.good);
  } else {
    canvas.ring(lamp.centre(), 5.5F, theme.muted, 1.2F);
  }
  const std::string text = now->error ? "error"
                           : inward   ? (ready ? "readable" : "nothing")
                                      : (ready ? "writable" : "no room");
  // Beside a bufferevent the word goes below, unless the bufferevent needs that line.
  const bool below = box.width < 60 && lane.row.bufferevent != ObjectId::none &&
                     lane.at.library.width >= least_for_parts;
  if (below) box = {lane.at.buffer.x, box.bottom(), lane.at.buffer.width, caption_height};
  canvas.label_that_fits(box, std::array{text}, ready ? Face::small_bold : Face::small,
                         now->error ? theme.bad
                         : ready    ? theme.good
                                    : theme.muted,
                         below ? Align::centre : Align::left);
}

void draw_waiting_event(Scene& scene, Rect box, Rect words, const Waiter& waiter, bool inward) {
  using Standing = Waiter::Standing;
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const bool subject = scene.record().event() == waiter.event;
  if (waiter.standing == Standing::not_added) {
    const Colour colour = event_colour(scene, waiter.event);
    canvas.dashed_outline(box, subject ? theme.accent : colour);
    canvas.label(box.inset(3, 0),
                 fitted_name(scene, waiter.event, Face::small_bold, box.width - 6, true),
                 Face::small_bold, colour, Align::centre);
    if (Canvas::clicked(box)) scene.requests.event = waiter.event;
  } else {
    draw_chip(scene, box, {.event = waiter.event, .lit = subject, .beside_its_fd = true});
  }
  constexpr auto texts =
      std::to_array<std::string_view>({"not added", "pending", "queued", "running"});
  // The back end is told a step before the event gets its flag.
  const bool half_added = subject && waiter.standing == Standing::not_added &&
                          scene.record().kind == Step::descriptor_watched;
  const std::string text(half_added ? "adding" : texts[index_of(waiter.standing)]);
  const std::string more = waiter.others > 0 ? fmt::format(" +{}", waiter.others) : "";
  const bool busy = waiter.standing >= Standing::queued;
  // With no room beside it, the word goes above the upper lane or below the lower.
  if (words.width <= 0) {
    if (inward && subject_call(scene) == scene.event(waiter.event).ev_fd) return;
    words = {box.x, inward ? box.y - 20 : box.bottom() + 1, box.width, 18};
  }
  canvas.label_that_fits(words, std::array{text + more, text},
                         busy ? Face::small_bold : Face::small, busy ? theme.text : theme.muted);
}

}  // namespace

Stations::Stations(const Scene& scene, Rect row) {
  const float whole = row.width;
  if (has_library_objects(scene.replay.history())) {
    const float link = std::clamp(whole * 0.036F, 14.0F, 44.0F);
    far_end = row.cut_left(std::clamp(whole * 0.13F, 52.0F, 140.0F));
    outer_link = row.cut_left(link);
    buffer = row.cut_left(std::clamp(whole * 0.15F, 58.0F, 170.0F), 3);
    lamp = row.cut_left(whole >= 860 ? 88 : 18);
    inner_link = row.cut_left(link);
    program = row.cut_right(std::clamp(whole * 0.175F, whole >= 400 ? 92.0F : 68.0F, 170.0F));
    callback_link = row.cut_right(link);
    library = row;
    return;
  }
  const float link = std::clamp(whole * 0.05F, 14.0F, 56.0F);
  far_end = row.cut_left(std::clamp(whole * 0.17F, 56.0F, 140.0F));
  outer_link = row.cut_left(link);
  program = row.cut_right(std::clamp(whole * 0.18F, 88.0F, 150.0F) +
                          (whole >= 600 ? standing_width + gap : 0));
  inner_link = row.cut_right(link);
  lamp = row.cut_right(whole >= 430 ? 88 : 20, 3);
  buffer = row;
}

Stations Stations::without_library() const {
  if (library.width <= 0) return *this;
  Stations at = *this;
  at.program.cut_left(-std::min(standing_width + 3 * gap, library.width));
  if (library.width > 230) at.lamp.width = 88;
  at.inner_link.x = at.lamp.right();
  at.inner_link.width = at.program.x - at.inner_link.x;
  return at;
}

void draw_link(Scene& scene, Rect link, bool rightwards, LinkLook look, Colour bytes) {
  Canvas& canvas = scene.canvas;
  link = link.inset(3, 0);
  const Point from = rightwards ? link.left_middle() : link.right_middle();
  const Point to = rightwards ? link.right_middle() : link.left_middle();
  if (look == LinkLook::idle) return canvas.dashed_line(from, to, scene.theme().faint, 1);
  const bool moving = look == LinkLook::moving;
  canvas.arrow(from, to, moving ? scene.theme().accent : scene.theme().muted, moving ? 3 : 1.5F);
  if (moving && scene.motion.moving())
    canvas.fill(Rect::around(from + (to - from) * scene.motion.progress(), 16, 16), bytes, 5);
}

void draw_buffer(Canvas& canvas, Rect box, const BufferPicture& picture) {
  const Theme& theme = canvas.theme;
  if (picture.share) {
    canvas.box(box, theme.card, picture.lit ? theme.accent : theme.faint, box.height / 2,
               picture.lit ? 2.5F : 1.5F);
  } else {
    canvas.dashed_outline(box, picture.lit ? theme.accent : theme.faint);
  }
  Rect inside = box.inset(3);
  if (picture.share.value_or(0) == 0) {
    canvas.label_that_fits(inside, picture.wordings, Face::small, theme.muted, Align::centre);
    return;
  }
  // The contents are never narrower than their words.
  std::span<const std::string> wordings = picture.wordings;
  Face face = picture.quotes ? Face::mono_small : Face::small_bold;
  while (wordings.size() > 1 && canvas.width(wordings.front(), face) + 14 > inside.width) {
    wordings = wordings.subspan(1);
    face = Face::small_bold;
  }
  const float wide =
      std::min(std::max(canvas.width(wordings.front(), face) + 14, inside.width * *picture.share),
               inside.width);
  const Rect held = picture.fills_from_right ? inside.cut_right(wide) : inside.cut_left(wide);
  canvas.fill(held, picture.colour, held.height / 2);
  canvas.label_that_fits(held, wordings, face, theme.on_event, Align::centre);
}

void draw_kernel_side(Scene& scene, const ConnectionLane& lane) {
  const WorldState& world = scene.state().world;
  const int fd = lane.row.fd;
  const OpenDescriptor& known = world.descriptor(fd);
  const ClientState& client = world.client(lane.row.client);
  const bool inward = is_inward(lane);
  const bool moves = far_end_moves(scene, lane);
  const bool stalled = !inward && client.stalled;
  const bool gone = client.phase == ClientPhase::hung_up;
  draw_link(scene, lane.at.outer_link, inward,
            moves             ? LinkLook::moving
            : stalled || gone ? LinkLook::idle
                              : LinkLook::open,
            lane.colour);
  if (stalled)
    scene.canvas.fill(Rect::around(lane.at.outer_link.centre(), 4, 20), scene.theme().bad);

  const Measurement* now = fd < 0 ? nullptr : scene.state().measured(fd);
  const std::optional<IoCall> call = call_now(scene, fd, inward);
  const bool lit = moves || (call && call->result > 0);
  const Rect box = lane.at.buffer.with_height(28);
  const bool closed = !known.open && known.last_call.function == IoFunction::close;
  if (fd >= 0 && !closed) draw_kernel_lamp(scene, lane, now);
  if (now != nullptr && now->waiting >= 0)
    return draw_accept_queue(scene, box, fd, now->waiting, lit);

  BufferPicture picture = fd < 0 ? unaccepted_picture(scene, client)
                          : now != nullptr
                              ? measured_picture(scene, lane, *now)
                              : BufferPicture{.wordings = {closed ? "closed" : "unknown"}};
  picture.fills_from_right = inward;
  picture.lit = lit;
  picture.colour = lane.colour;
  draw_buffer(scene.canvas, box, picture);
}

void draw_program_side(Scene& scene, const ConnectionLane& lane) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const int fd = lane.row.fd;
  const bool inward = is_inward(lane);
  Rect box = lane.at.program.inset(3, 0).with_height(chip_height);
  if (fd < 0) {
    canvas.label_that_fits(
        box, std::to_array<std::string>({"not accepted yet", "not accepted", "no fd"}),
        Face::small_bold, theme.bad);
    return;
  }

  const OpenDescriptor& known = scene.state().world.descriptor(fd);
  const std::optional<IoCall> call = call_now(scene, fd, inward);
  const std::optional<ThreadId> blocked = thread_blocked_on(scene, fd, lane.direction);
  const bool watched = (watched_conditions(scene.state(), fd) & lane.direction) != 0;
  draw_link(scene, lane.at.inner_link, inward,
            call && call->result > 0 ? LinkLook::moving
            : watched || blocked     ? LinkLook::open
                                     : LinkLook::idle,
            lane.colour);

  const Waiter& waiter = inward ? lane.row.reader : lane.row.writer;
  if (blocked) {
    const std::string name(blocking_call_text(scene.state().threads[index_of(*blocked)].doing));
    canvas.box(box, theme.bad_wash, theme.bad, 6, 2);
    canvas.label_that_fits(box.inset(3, 0),
                           std::array{thread_name(*blocked) + " blocked in " + name,
                                      "blocked in " + name, "in " + name},
                           Face::small_bold, theme.bad, Align::centre);
  } else if (waiter.event != EventId::none) {
    const Rect words = box.width > 170 ? box.cut_right(standing_width, 6) : Rect{};
    draw_waiting_event(scene, box, words, waiter, inward);
  } else if ((known.watched & lane.direction) != 0) {
    const std::string method(method_text(known.watcher));
    canvas.box(box, theme.primary_wash, theme.border);
    canvas.label_that_fits(box.inset(3, 0), std::array{"watched by " + method, method}, Face::small,
                           theme.text, Align::centre);
  } else if (inward && !call && known.open) {
    canvas.label_that_fits(
        box, std::to_array<std::string>({"nobody waits for it", "nobody waits", "nobody"}),
        Face::small, theme.muted);
  }
}

}  // namespace loopscope
