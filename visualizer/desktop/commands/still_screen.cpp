#include "desktop/commands/still_screen.h"

#include "course/playback/route.h"

namespace loopscope {
namespace {

RunContext context_at(const std::optional<Lesson>& lesson, const Trace& trace, StepIndex step) {
  if (!lesson) return {.title = trace.program};
  Route route(*lesson);
  route.follow(trace);
  const Page* page = &lesson->pages.front();
  for (std::size_t number = 0; number < lesson->pages.size(); ++number) {
    if (route.page(number).step.value_or(SIZE_MAX) <= step) page = &lesson->pages[number];
  }
  RunContext context{.title = lesson->numbered_title(),
                     .without_libevent = !lesson->uses_libevent,
                     .focus = page->focus};
  if (!page->panels.empty()) context.panels.emplace(page->panels.begin(), page->panels.end());
  return context;
}

}  // namespace

StillScreen::StillScreen(Player& player, const std::optional<Lesson>& lesson,
                         const PictureChoices& choices, EventId selected)
    : player_(player),
      panel_(choices.panel),
      context_(context_at(lesson, player.trace(), player.replay().step())) {
  appearance.dark = choices.dark;
  workspace_.select(selected);
  if (selected != EventId::none && !panel_) workspace_.prefer(TabbedCard::Tab::fields);
}

void StillScreen::draw(Frame& frame) {
  if (panel_) return workspace_.draw_alone(frame, player_, *panel_);
  workspace_.draw(frame, player_, context_);
}

}  // namespace loopscope
