// The evbuffers that changed last, each with the memory that holds its bytes.
#include <fmt/format.h>

#include "model/buffers/queries.h"
#include "trace/words.h"
#include "ui/panels/buffers/chains.h"
#include "ui/panels/panels.h"
#include "ui/scene/chip.h"

namespace loopscope {
namespace {

constexpr float buffer_name_height = 26;
constexpr float chain_legend_height = 22;
constexpr float move_margin = 22;  // on the left, for the arrow of a move

// The chains or the array that this step passes from one buffer to another.
struct BufferMove {
  ObjectId from = ObjectId::none;
  ObjectId to = ObjectId::none;  // none while they are in neither
  ChainRange arrived;
  std::span<const ChainState> chains;
};

BufferMove move_now(const Scene& scene) {
  const Record& record = scene.record();
  const BufferLayerState& layer = scene.state().buffers;
  const ObjectId id = record.subject.object();
  const BufferState& buffer = layer.buffer(id);
  if (record.kind == Step::chains_relinked || record.kind == Step::arrays_swapped) {
    const std::size_t size = buffer.chains.size();
    const std::size_t count =
        buffer.flat ? size : std::min(static_cast<std::size_t>(buffer.last_change), size);
    const std::size_t first = record.index != 0 ? 0 : size - count;
    return {buffer.moved_with, id, {first, count}, buffer.chains.all().subspan(first, count)};
  }
  const auto handover = layer.handovers.find(record.thread);
  if (handover == layer.handovers.end() || handover->second.chains.empty()) return {};
  return {.from = handover->second.from, .chains = handover->second.chains};
}

ChainRange changed_chain(const Scene& scene, const BufferState& buffer) {
  constexpr std::array about_one_chain{
      Step::chain_linked,       Step::reference_linked, Step::file_linked,   Step::chain_filled,
      Step::chain_front_filled, Step::chain_drained,    Step::chain_slid,    Step::chain_outgrown,
      Step::array_realigned,    Step::array_grown,      Step::array_advanced};
  if (std::ranges::count(about_one_chain, Step{scene.record().kind}) == 0) return {};
  const std::span<const ChainState> chains = buffer.chains.all();
  const auto found =
      std::ranges::find(chains, scene.state().buffers.stepping_chain.number, &ChainState::number);
  return {static_cast<std::size_t>(found - chains.begin()), found == chains.end() ? 0U : 1U};
}

// A buffer that is giving up its chains keeps their row, to show where they were.
float buffer_height(const Scene& scene, ObjectId id, const BufferMove& move) {
  const bool has_chains = scene.state().buffers.buffer(id).chains.size() > 0;
  const bool gives = id == move.from;
  return buffer_name_height + (has_chains ? chain_row_height : 0) +
         (gives ? (move.to == ObjectId::none ? chain_row_height + 26 : chain_bar_height + 6) : 0);
}

// The living buffers that there is most reason to show, the most wanted first.
std::vector<ObjectId> wanted_buffers(const Scene& scene, const BufferMove& move) {
  const BufferLayerState& layer = scene.state().buffers;
  std::vector<ObjectId> wanted;
  const auto want = [&](ObjectId id) {
    if (layer.buffer(id).life == Life::alive && std::ranges::count(wanted, id) == 0)
      wanted.push_back(id);
  };
  const auto want_both = [&](ObjectId whole) {
    want(layer.bufferevent(whole).read.buffer);
    want(layer.bufferevent(whole).write.buffer);
  };
  if (scene.memory != nullptr) want(scene.memory->buffer_chosen);
  want(scene.record().subject.object());
  want(move.from);
  want_both(owner_of(scene.trace(), scene.state(), scene.selected));
  want_both(whole_of(scene.trace(), scene.state(), scene.record().subject));
  for (auto id = layer.recent.rbegin(); id != layer.recent.rend(); ++id) want(*id);
  for (std::uint32_t index = 1; index < layer.buffers.size() && wanted.size() < 12; ++index)
    want(ObjectId{index});
  return wanted;
}

std::int64_t living_buffers(const Scene& scene) {
  const PagedTable<BufferState>& buffers = scene.state().buffers.buffers;
  std::int64_t count = 0;
  for (std::size_t index = 0; index < buffers.size(); ++index)
    count += buffers[index].life == Life::alive ? 1 : 0;
  return count;
}

void draw_buffer_name(Scene& scene, Rect line, ObjectId id) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const BufferState& buffer = scene.state().buffers.buffer(id);
  const bool lit = scene.record().subject.object() == id;
  const bool chosen = scene.memory != nullptr && scene.memory->buffer_chosen == id;
  line = line.with_height(21);
  line.y -= 2;
  if (lit) canvas.fill(line.inset(-3, 0), theme.accent_wash, 4);
  if (chosen) canvas.outline(line.inset(-3, 0), theme.text, 4, 1.5F);
  if (scene.memory != nullptr && Canvas::clicked(line))
    scene.memory->buffer_chosen = chosen ? ObjectId::none : id;

  const std::string& name = scene.trace().identity(id, scene.replay.step()).name;
  const std::int64_t bytes = length_at(scene.record(), buffer);
  const std::string length = bytes == 0 ? "empty" : bytes_text(bytes);
  const std::string number = number_text(bytes);
  const std::string memory =
      buffer.chains.size() == 0 ? (buffer.flat ? ", no array" : ", no chains")
      : buffer.flat             ? ", array of " + number_text(buffer.chains.all()[0].buffer_len)
                                : " in " + count_text(std::ssize(buffer.chains), "chain");
  const std::int64_t held = bytes_in_chains(buffer);
  const std::array wordings =
      held == bytes
          ? std::array{length +
                           (held == 0 && !buffer.flat && buffer.chains.size() > 0 ? "" : memory),
                       length, number}
          : std::array{"total_len is still " + number, "still " + number, number};
  Rect rest = line;
  rest.cut_left(std::min(canvas.width(name, Face::small_bold) + gap,
                         line.width - canvas.width(number, Face::small)));
  line.cut_right(canvas.label_that_fits(rest, wordings, Face::small, theme.text, Align::right), 4);
  canvas.label(line, shortened_name(canvas, name, Face::small_bold, line.width), Face::small_bold,
               theme.text);
  if (canvas.width(name, Face::small_bold) > line.width + 1) hint(canvas, line, name);
}

// Where the chains were, and an arrow through the margin to where they are.
void draw_move(Scene& scene, Rect from, Rect to, const BufferMove& move, bool flat) {
  Canvas& canvas = scene.canvas;
  const Theme& theme = scene.theme();
  const std::string what = flat ? "array swapped"
                           : move.chains.size() == 1
                               ? fmt::format("#{} relinked", move.chains.front().number)
                               : count_text(std::ssize(move.chains), "chain") + " relinked";
  canvas.dashed_outline(from, theme.accent);
  canvas.label_that_fits(from,
                         std::array<std::string, 2>{what + ", 0 bytes copied", "0 bytes copied"},
                         Face::small_bold, theme.accent, Align::centre);
  if (to.width == 0) return;
  const float x = from.x - move_margin + 3;
  canvas.line(from.left_middle(), {x, from.centre().y}, theme.accent, 2.5F);
  canvas.line({x, from.centre().y}, {x, to.centre().y}, theme.accent, 2.5F);
  canvas.arrow({x, to.centre().y}, {from.x - 3, to.centre().y}, theme.accent, 2.5F);
}

void draw_buffer_list(Scene& scene, Rect box, std::span<const ObjectId> shown,
                      const BufferMove& move, float spacing) {
  const BufferLayerState& layer = scene.state().buffers;
  ScrollArea area("buffers", box);
  std::vector<Rect> places;
  Rect source;
  for (const ObjectId id : shown) {
    Rect place = area.rest.cut_top(buffer_height(scene, id, move), spacing).inset(4, 0);
    if (scene.just_moved && scene.record().subject.object() == id) area.reveal(place);
    if (move.to != ObjectId::none) place.cut_left(move_margin);
    draw_buffer_name(scene, place.cut_top(buffer_name_height), id);
    if (id == move.from)
      source = move.to == ObjectId::none ? place.cut_top(chain_row_height + 26)
                                         : place.cut_top(chain_bar_height, 6);
    places.push_back(place);
  }

  Rect destination;
  for (std::size_t index = 0; index < shown.size(); ++index) {
    const BufferState& buffer = layer.buffer(shown[index]);
    ChainRow row{.chains = buffer.chains.all(), .flat = buffer.flat};
    if (shown[index] == move.to) {
      row.lit = move.arrived;
      row.slides_by = source.width > 0 ? source.y - places[index].y : 0;
    } else if (shown[index] == scene.record().subject.object()) {
      row.lit = changed_chain(scene, buffer);
    }
    const Rect lit = draw_chain_row(scene, places[index], row);
    if (shown[index] == move.to) destination = lit;
  }
  if (source.width == 0) return;
  if (move.to != ObjectId::none)
    return draw_move(scene, source, destination, move, layer.buffer(move.to).flat);
  scene.canvas.label(source.cut_top(18, 6), "unlinked, and in no buffer:", Face::small,
                     scene.theme().accent);
  draw_chain_row(scene, source, {.chains = move.chains, .lit = {0, move.chains.size()}});
}

void draw_buffers(Scene& scene, Rect box) {
  const BufferMove move = move_now(scene);
  std::vector<ObjectId> shown = wanted_buffers(scene, move);
  float room = box.height - 41 - chain_legend_height;
  std::size_t fitting = 0;
  for (; fitting < shown.size(); ++fitting) {
    room -= buffer_height(scene, shown[fitting], move);
    const bool needed = fitting == 0 || shown[fitting] == move.from || shown[fitting] == move.to;
    if (room < 0 && !needed) break;
  }
  shown.resize(fitting);
  std::ranges::sort(shown);

  const std::int64_t living = living_buffers(scene);
  const std::string count = living > std::ssize(shown)
                                ? fmt::format("{} of {}", shown.size(), number_text(living))
                                : "evbuffer";
  Rect inside = panel_card(scene.canvas, box, buffers_panel.heading(scene, count));
  if (shown.empty())
    return empty_note(scene.canvas, inside, "No evbuffer exists. Each one gets a row here.");
  float needed = 0;
  for (const ObjectId id : shown) needed += buffer_height(scene, id, move);
  if (needed + chain_legend_height <= inside.height)
    draw_chain_legend(scene, inside.cut_bottom(chain_legend_height).inset(5, 0));
  const float spare = (inside.height - needed - 1) / static_cast<float>(shown.size());
  draw_buffer_list(scene, inside.inset(-4, 0), shown, move, std::clamp(spare, 0.0F, 14.0F));
}

Point buffers_wants(const Scene& scene) {
  const BufferMove move = move_now(scene);
  const std::vector<ObjectId> wanted = wanted_buffers(scene, move);
  float high = 44 + chain_legend_height;
  for (const ObjectId id : std::span(wanted).first(std::min<std::size_t>(wanted.size(), 4)))
    high += buffer_height(scene, id, move);
  return {330, std::max(high, 100.0F)};
}

}  // namespace

const PanelDescription buffers_panel{
    .title = "Buffers",
    .help =
        "An evbuffer is a queue of bytes. In 2.1 it is a list of blocks, called chains, and in 1.4 "
        "one array. A block holds the room of bytes that were drained, then the data, and then "
        "free room.\n\nA chain keeps its number and colour when it moves to another buffer, since "
        "only pointers change.\n\nThe buffers that changed last are shown. Click one, here or in "
        "Connections, to keep it on show.",
    .draw = draw_buffers,
    .size_alone = Point{520, 340},
    .topic = Topic::buffers,
    .column = ColumnPlace{.height = 200,
                          .growth = 1.5F,
                          .in_use = [](const History& run) { return run.saw(Step::buffer_made); }},
    .slide_width = 1.3F,
    .presented_at = {Step::array_realigned, Step::chain_slid, Step::chain_outgrown,
                     Step::buffer_gathers},
    .wants = buffers_wants,
};

}  // namespace loopscope
