// The editor, as a tab of the card that shows the source.
#include <cmath>

#include "ui/workspace/workspace.h"

namespace loopscope {
namespace {

constexpr std::string_view editor_title = "Edit";

// Of several calls in one file, the innermost is lit.
void light_running_lines(Editor& editor, const Scene& scene) {
  const Trace& trace = scene.trace();
  const Record& record = record_with_a_line(scene);
  for (const PlaceId id : call_stack(trace, record)) {
    const Place& place = trace.place(id);
    if (place.file != FileId::none) editor.light(trace.file(place.file), statement_of(place).line);
  }
  if (const std::optional<SourceLine> line = program_line(trace, record))
    editor.light(trace.file(line->file), line->line);
}

}  // namespace

void Workspace::show_editor() {
  tabs_.open_tool(editor_title);
}

bool Workspace::shows_editor() const {
  return tabs_.shows_tool(editor_title);
}

void Workspace::obey_editor_keys(Frame& frame, const Player& player, const RunContext& context) {
  if (context.editor == nullptr) {
    if (shows_editor()) tabs_.close_tool();
    return;
  }
  const std::optional<Ending>& ending = player.trace().ending;
  const bool not_built = ending && ending->kind == Ending::Kind::not_built;
  if (not_built) show_editor();
  std::optional<bool>& enlarged = context.editor->enlarged;
  enlarged = needs_one_column(frame.screen) || not_built ? std::nullopt
                                                         : std::optional(enlarged.value_or(false));
  context.editor->begin_frame(
      frame, context.problem.empty() && not_built ? ending->detail : context.problem);
  if (presenting_ || !frame.pressed({Key{'e'}})) return;
  show_editor();
  context.editor->focus();
  frame.opens_field = true;
}

std::vector<Tool> Workspace::tools(const RunContext& context) {
  std::vector<Tool> all = explorer_.tools();
  if (Editor* const editor = context.editor) {
    const auto draw_editor = [editor](Scene& scene, Rect box) {
      light_running_lines(*editor, scene);
      editor->draw(scene.canvas, box.inset(gap - padding, 0));
    };
    all.insert(all.begin(), {editor_title, draw_editor, editor->shown_name()});
  }
  return all;
}

bool Workspace::editor_is_enlarged(const RunContext& context) const {
  return context.editor != nullptr && shows_editor() && context.editor->enlarged.value_or(false);
}

void Workspace::draw_enlarged_editor(Scene& scene, Rect box, const RunContext& context,
                                     const SidePanel* side) {
  Column column{{Panel::source, {0, box.height - 120}, 230, 30, true}};
  // A linker's error, for one, has no line to be marked at.
  if (!context.problem.empty() && !context.editor->marks_errors())
    add_output(scene, column, context);
  draw_column(scene, box, column, context, side);
}

// Until there is a step, it shares the window with the wait or the compiler's messages.
void Workspace::draw_editor_alone(Canvas& canvas, Rect& box, const RunContext& context) const {
  if (context.editor == nullptr || !shows_editor()) return;
  const Rect place = box.cut_right(std::round(box.width * 0.56F), gap);
  card(canvas, place);
  context.editor->draw(canvas, place.inset(gap, 6));
}

}  // namespace loopscope
