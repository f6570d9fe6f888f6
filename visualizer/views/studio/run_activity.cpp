#include "views/studio/run_activity.h"

namespace loopscope {

Activity::Then RunActivity::draw(Frame& frame) {
  const WorkspaceRequests requests =
      workspace_.draw(frame, *player_, {.title = player_->trace().program});
  if (requests.restart && start_again_) {
    const Folding folding = player_->folding;
    player_ = start_again_();
    player_->folding = folding;
    workspace_.forget_run();
  } else if (requests.restart) {
    player_->go_to(0);
  }
  return requests.lessons ? Then::leave : Then::stay;
}

}  // namespace loopscope
