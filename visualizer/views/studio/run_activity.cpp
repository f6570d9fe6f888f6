#include "views/studio/run_activity.h"

#include <utility>

namespace loopscope {

RunActivity::RunActivity(Host& host, const RunSpec& spec)
    : start_([&host, spec] { return host.start(spec); }),
      rerun_(std::in_place, start_, host.watch(spec)),
      player_(start_()) {}

bool RunActivity::poll() {
  return rerun_ ? workspace_.poll(player_, *rerun_) : workspace_.poll(*player_);
}

Activity::Then RunActivity::draw(Frame& frame) {
  const WorkspaceRequests requests = workspace_.draw(
      frame, *player_,
      {.title = player_->trace().program, .problem = rerun_ ? rerun_->problem() : ""});
  if (requests.restart && start_) {
    const std::unique_ptr<Player> former = std::exchange(player_, start_());
    player_->folding = former->folding;
    player_->hidden_events = former->hidden_events;
    workspace_.forget_run();
  } else if (requests.restart) {
    player_->go_to(0);
  }
  return requests.lessons ? Then::leave : Then::stay;
}

}  // namespace loopscope
