#include "views/studio/run_activity.h"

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
    const Folding folding = player_->folding;
    player_ = start_();
    player_->folding = folding;
    workspace_.forget_run();
  } else if (requests.restart) {
    player_->go_to(0);
  }
  return requests.lessons ? Then::leave : Then::stay;
}

}  // namespace loopscope
