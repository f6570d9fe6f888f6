// The clients on the left, the kernel in the middle and the program on the right, with a row for
// each descriptor.
#include <fmt/format.h>

#include "model/buffers/queries.h"
#include "model/world/queries.h"
#include "trace/bits.h"
#include "trace/io_words.h"
#include "trace/words.h"
#include "ui/panels/connections/library.h"
#include "ui/panels/connections/overview.h"
#include "ui/panels/panels.h"
#include "ui/scene/actors.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float row_title_height = 24;
constexpr float direction_height = 32;
constexpr float row_buttons_height = 28;
constexpr float row_spacing = 6;
constexpr float column_titles_height = 22;
constexpr float watch_list_height = 24;
constexpr std::size_t few_rows = 12;  // with more, there is an overview

// Which lines a row has besides its title and its lanes.
struct RowLines {
  bool buttons = false;
  bool word_below = false;  // a narrow panel puts the writer's standing there
};

float lane_height(const Scene& scene, const ConnectionRow& row, int direction) {
  if (row.bufferevent == ObjectId::none) return direction_height;
  const BuffereventState& whole = scene.state().buffers.bufferevent(row.bufferevent);
  return direction_height +
         captions_height(direction == condition::read ? whole.read : whole.write);
}

float lanes_height(const Scene& scene, const ConnectionRow& row) {
  return std::max((row.inward ? lane_height(scene, row, condition::read) : 0) +
                      (row.outward ? lane_height(scene, row, condition::write) : 0),
                  direction_height);
}

float row_height(const Scene& scene, const ConnectionRow& row, RowLines lines) {
  const float below = lines.buttons && has_far_end_buttons(scene, row) ? row_buttons_height
                      : lines.word_below && row.outward && row.bufferevent == ObjectId::none ? 12
                                                                                             : 0;
  return row_title_height + lanes_height(scene, row) + below + row_spacing;
}

float height_of_rows(const Scene& scene, std::span<const ConnectionRow> rows, RowLines lines) {
  float sum = 0;
  for (const ConnectionRow& row : rows) sum += row_height(scene, row, lines);
  return sum;
}

std::vector<std::string> row_title(const Scene& scene, const ConnectionRow& row) {
  if (row.fd < 0 && row.bufferevent != ObjectId::none) {
    if (!scene.state().buffers.bufferevent(row.bufferevent).is_pair) return {};
    return {"one end of a pair · no kernel", "one end of a pair", "pair"};
  }
  if (row.fd < 0 && !row.inward) return {"no connection"};
  if (row.fd < 0) return {"no fd yet · in the accept queue", "in the accept queue", "no fd"};
  const OpenDescriptor& known = scene.state().world.descriptor(row.fd);
  const std::string number = fmt::format("fd {}", row.fd);
  const auto with = [&](std::string_view what) { return fmt::format("{} · {}", number, what); };
  if (!known.open) return {number};
  if (known.kind == DescriptorKind::listener) return {with("accept queue"), with("queue"), number};
  if (row.fd == 0) return {with("stdin"), "stdin"};
  if (known.kind == DescriptorKind::tcp)
    return {with("receive and send buffers"), with("buffers"), number};
  if (known.kind == DescriptorKind::unix_socket && known.peer >= 0)
    return {with("socket pair"), number};
  return {with(descriptor_kind_text(known.kind)), number};
}

// The call that this step made on the row's descriptor, or that its event callback is in.
std::string row_call_text(const Scene& scene, const ConnectionRow& row) {
  const WorldState& world = scene.state().world;
  const std::optional<int> fd = subject_call(scene);
  if (!fd || row.fd < 0 || (*fd != row.fd && *fd != world.descriptor(row.fd).peer))
    return event_callback_text(scene, row.bufferevent);
  if (*fd != row.fd && !is_shown_by_peer(scene, *fd)) return "";
  return io_call_text(world.descriptor(*fd).last_call, *fd);
}

// Its bubble is cut from the right of `line`.
void draw_call(Scene& scene, Rect& line, const std::string& text) {
  if (text.empty()) return;
  const Rect bubble =
      line.cut_right(std::min(scene.canvas.width(text, Face::mono_small) + 16, line.width), 4)
          .with_height(22);
  scene.canvas.box(bubble, scene.theme().accent_wash, scene.theme().accent, 6, 1.5F);
  scene.canvas.label(bubble, text, Face::mono_small, scene.theme().text, Align::centre);
}

Colour bytes_colour(const Scene& scene, const ConnectionRow& row) {
  if (row.client == ClientId::none && row.bufferevent != ObjectId::none)
    return event_colour(scene, scene.state().buffers.bufferevent(row.bufferevent).read.event);
  return client_colour(scene, client_name(scene.trace(), scene.state(), row.client));
}

void draw_row_title(Scene& scene, Rect line, const ConnectionRow& row, ObjectId object) {
  const Stations at(scene, line);
  const bool socketless = row.fd < 0 && object != ObjectId::none;
  if (!socketless) line.cut_left(at.buffer.x - line.x);
  line.cut_right(1);
  draw_call(scene, line, row_call_text(scene, row));
  const float end =
      object != ObjectId::none ? at.library.x - 6 : at.without_library().inner_link.right();
  Rect words = line;
  words.width = std::min(line.width, end - line.x);
  scene.canvas.label_that_fits(words, row_title(scene, row), Face::small, scene.theme().muted);
  if (object == ObjectId::none) return;
  words = at.library.inset(6, 0);
  words.width = std::min(words.width, line.right() - words.x);
  draw_library_name(scene, words, object);
}

void draw_connection(Scene& scene, Rect box, const ConnectionRow& row, RowLines lines) {
  const Stations whole(scene, box);
  const bool buffered = row.bufferevent != ObjectId::none;
  const ObjectId object = buffered ? row.bufferevent : row.listener;
  if (object != ObjectId::none) {
    const float high = row_title_height + lanes_height(scene, row) + 2;
    draw_library_frame(scene, Rect(whole.library).cut_top(high), object);
  }
  draw_row_title(scene, box.cut_top(row_title_height), row, object);

  for (const int direction : {condition::read, condition::write}) {
    if (!(direction == condition::read ? row.inward : row.outward)) continue;
    const Stations at(scene,
                      box.cut_top(lane_height(scene, row, direction)).cut_top(direction_height));
    const ConnectionLane lane{row, direction, object != ObjectId::none ? at : at.without_library(),
                              bytes_colour(scene, row)};
    (buffered && row.fd < 0 ? draw_socketless_side : draw_kernel_side)(scene, lane);
    (buffered                   ? draw_bufferevent_lane
     : object != ObjectId::none ? draw_listener_lane
                                : draw_program_side)(scene, lane);
  }
  if (buffered && row.fd < 0) return;
  if (!row.inward && !row.outward) box.cut_top(direction_height);
  Rect far_end = whole.far_end;
  far_end.height = box.y - far_end.y - (buffered ? caption_height : 0);
  draw_far_end(scene, far_end, row);
  if (lines.buttons)
    draw_far_end_buttons(scene, box.cut_top(row_buttons_height).with_height(24), row);
}

void draw_column_titles(Scene& scene, Rect row, bool has_kernel) {
  const Stations at(scene, row);
  const auto title = [&](Rect box, const std::string& text, const std::string& shorter) {
    scene.canvas.label_that_fits(box, std::array{text, shorter}, Face::small_bold,
                                 scene.theme().muted, Align::centre);
  };
  title(at.far_end, scene.state().world.client_listener >= 0 ? "Clients" : "Far end", "");
  if (has_kernel)
    title({at.buffer.x, row.y, at.lamp.right() - at.buffer.x, row.height}, "Kernel", "");
  title(at.library, "Library", "");
  title(at.program, "Your program", "Program");
}

// "epoll watches: 3 in · 7 out", as far as it fits.
void draw_watch_list(Scene& scene, Rect row, std::span<const ConnectionRow> rows) {
  Method method = scene.base().method;
  std::vector<std::string> items;
  std::int64_t count = 0;
  for (const ConnectionRow& one : rows) {
    const int watched = one.fd < 0 ? 0 : watched_conditions(scene.state(), one.fd);
    if (watched == 0) continue;
    const OpenDescriptor& known = scene.state().world.descriptor(one.fd);
    if (known.watched != 0) method = known.watcher;
    if (++count > 8) continue;
    const bool in = (watched & condition::read) != 0;
    const bool out = (watched & condition::write) != 0;
    items.push_back(fmt::format("{} {}", one.fd,
                                in && out ? "in, out"
                                : in      ? "in"
                                : out     ? "out"
                                          : "close"));
  }
  if (method == Method::none) return;
  const std::string start = fmt::format("{} watches", method_text(method));
  const std::string counted =
      start + " " + (count == 0 ? "nothing" : count_text(count, "descriptor"));
  std::string listed = start + ":";
  for (const std::string& item : items) listed += (&item == &items.front() ? " " : " · ") + item;
  const Stations at(scene, row);
  const float middle = (at.buffer.x + at.lamp.right()) / 2;
  row.width = std::min(row.width, 2 * (middle - row.x));
  scene.canvas.label_that_fits(row, std::array{count == 0 || count > 8 ? counted : listed, counted},
                               Face::small_bold, scene.theme().muted, Align::centre);
}

// Returns the first row on show.
std::size_t draw_connection_rows(Scene& scene, Rect box, std::vector<ConnectionRow>& rows,
                                 std::optional<std::size_t> wanted) {
  RowLines lines{.buttons = rows.size() <= few_rows, .word_below = box.width < 612};
  if (lines.buttons && height_of_rows(scene, rows, lines) > box.height) lines.buttons = false;
  const float spare = std::clamp(
      (box.height - height_of_rows(scene, rows, lines)) / static_cast<float>(rows.size()), 0.0F,
      24.0F);
  const ConnectionRow* subject = subject_row(scene, rows);

  ScrollArea area("connections", box);
  std::vector<Rect> boxes;
  std::size_t first = rows.size();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Rect place = area.rest.cut_top(row_height(scene, rows[index], lines) + spare);
    if (wanted ? index == *wanted : scene.just_moved && &rows[index] == subject) area.reveal(place);
    if (place.bottom() <= box.y || place.y >= box.bottom()) continue;
    first = std::min(first, index);
    boxes.push_back(place);
  }
  find_waiters(scene, std::span(rows).subspan(first, boxes.size()));
  for (std::size_t shown = 0; shown < boxes.size(); ++shown) {
    const Rect& place = boxes[shown];
    if (first + shown > 0)
      scene.canvas.line(place.top_left(), {place.right(), place.y}, scene.theme().border);
    draw_connection(scene, place.inset(0, spare / 2 + 1), rows[first + shown], lines);
  }
  return first;
}

bool is_about_library_object(const Scene& scene, const Record& record) {
  const BufferLayerState& layer = scene.state().buffers;
  const ObjectId whole = whole_of(scene.trace(), scene.state(), record.subject);
  return meaning_of(record.kind).topic == Topic::buffers &&
         (layer.bufferevent(whole).life != Life::unborn ||
          layer.listener(whole).life != Life::unborn);
}

void draw_connections(Scene& scene, Rect box) {
  Canvas& canvas = scene.canvas;
  const WorldState& world = scene.state().world;
  PanelHeading heading = connections_panel.heading(scene, "");
  heading.lit = world.stepping_descriptor >= 0 || world.stepping_client != ClientId::none ||
                is_about_library_object(scene, scene.record());
  Rect inside = panel_card(canvas, box, heading);
  std::vector<ConnectionRow> rows = connection_rows(scene);
  if (rows.empty())
    return empty_note(canvas, inside, "No socket or pipe is open. Each one gets a row here.");

  const Rect overview = rows.size() > few_rows ? inside.cut_top(42, 2) : Rect{};
  const Stations at(scene, inside);
  const float left = at.outer_link.centre().x;
  const bool has_kernel = rows.front().fd >= 0 || rows.front().bufferevent == ObjectId::none;
  if (has_kernel)
    canvas.fill({left, inside.y, at.inner_link.centre().x - left, inside.height},
                scene.theme().well, 8);
  draw_column_titles(scene, inside.cut_top(column_titles_height), has_kernel);
  // The list gives way, if that lets all the rows of bufferevents be seen.
  const float spare = has_library_objects(scene.replay.history()) && rows.size() <= few_rows
                          ? inside.height - height_of_rows(scene, rows, {})
                          : -1;
  if (has_kernel && inside.height > 150 && (spare < 0 || spare >= watch_list_height))
    draw_watch_list(scene, inside.cut_bottom(watch_list_height), rows);

  // A click in the overview is obeyed in the next frame, since it is drawn from this one's
  // scrolling.
  std::optional<std::size_t> wanted;
  if (scene.memory != nullptr) wanted = std::exchange(scene.memory->connection_wanted, {});
  const std::size_t first = draw_connection_rows(scene, inside, rows, wanted);
  if (overview.height == 0) return;
  wanted = draw_overview(scene, overview, rows, first);
  if (scene.memory != nullptr) scene.memory->connection_wanted = wanted;
}

Point connections_wants(const Scene& scene) {
  const std::vector<ConnectionRow> rows = connection_rows(scene);
  if (rows.empty()) return {440, 84};
  const float high = height_of_rows(
      scene, std::span(rows).first(std::min<std::size_t>(rows.size(), 5)), {.buttons = true});
  return {has_library_objects(scene.replay.history()) ? 690.0F : 660.0F,
          44 + column_titles_height + high + watch_list_height};
}

}  // namespace

const PanelDescription connections_panel{
    .title = "Connections",
    .help =
        "Bytes travel from a client into the kernel's receive buffer, where they stay until the "
        "program reads them. What it writes stays in the send buffer until the client takes it. A "
        "new client waits in the accept queue.\n\nThe lamp says whether a read or a write would "
        "return at once. On the right is the event or the thread that waits for that. All of it is "
        "measured, and what was not is unknown.\n\nA bufferevent reads into its input, and writes "
        "from its output. "
        "The read callback waits for the low watermark, and reading is suspended at the high one. "
        "Its events are dashed while they are not added.\n\nClick a client to choose what it "
        "sends, or to "
        "make it stall or hang up.",
    .draw = draw_connections,
    .size_alone = Point{700, 440},
    .topic = Topic::descriptors,
    .column = ColumnPlace{.height = 260,
                          .growth = 2,
                          .in_use =
                              [](const History& run) {
                                return run.has_connections || has_library_objects(run);
                              }},
    .slide_width = 1.8F,
    .presented_at = {Step::read_blocks, Step::read_resumes, Step::write_blocks, Step::write_resumes,
                     Step::accept_blocks, Step::accept_resumes, Step::client_received,
                     Step::client_saw_close},
    .wants = connections_wants,
    .takes_over = is_about_library_object,
};

}  // namespace loopscope
