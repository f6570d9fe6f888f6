#include "ui/screens/lesson/page_setting.h"

namespace loopscope {
namespace {

std::set<std::string, std::less<>> names_on(const Page& page) {
  std::set<std::string, std::less<>> names;
  for (const Block& block : page.prose) {
    for (const Span& span : block.spans) {
      if (span.code) names.insert(span.text);
    }
  }
  return names;
}

}  // namespace

void arrange_for_page(Workspace& workspace, const LessonPlayer& lesson) {
  const Page& page = lesson.page();
  workspace.begin_page(page.function);
  workspace.select(event_named(lesson.player()->trace(), page.select));
  workspace.panel_memory.names_on_page = names_on(page);
  workspace.panel_memory.timeline = {.by_time = page.axis_by_time};
  if (std::ranges::find(page.panels, Panel::fields) != page.panels.end()) {
    workspace.prefer(TabbedCard::Tab::fields);
  } else if (page.source) {
    workspace.prefer(page.source == SourceTab::program ? TabbedCard::Tab::program
                                                       : TabbedCard::Tab::reactor);
  } else {
    workspace.prefer(TabbedCard::Tab::following);
  }
  if (lesson.asking() != nullptr) workspace.show_side();
}

RunContext context_of_page(const LessonPlayer& lesson) {
  const Page& page = lesson.page();
  RunContext context{
      .picking = lesson.asking() != nullptr && lesson.asking()->kind != Prediction::Kind::pick,
      .is_lesson = true,
      .without_libevent = !lesson.lesson().uses_libevent,
      .focus = page.focus,
      .press_due = lesson.press_due()};
  if (!page.panels.empty()) context.panels.emplace(page.panels.begin(), page.panels.end());
  for (const Instruction& instruction : page.instructions) {
    if (instruction.control) context.controls_named.push_back(*instruction.control);
  }
  return context;
}

void answer_by_click(const WorkspaceRequests& requests, LessonPlayer& lesson) {
  if (requests.heap_slot && lesson.click_slot(*requests.heap_slot)) return;
  if (requests.event) lesson.click_event(*requests.event);
}

}  // namespace loopscope
