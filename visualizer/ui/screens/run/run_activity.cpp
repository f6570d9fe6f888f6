#include "ui/screens/run/run_activity.h"

namespace loopscope {

RunActivity::RunActivity(Host& host, const RunSpec& spec)
    : start_([&host, spec] { return host.start(spec); }),
      start_again_(WhatIf::starter(host, spec)),
      rerun_(std::in_place, start_, host.watch(spec)),
      player_(start_()) {}

bool RunActivity::poll() {
  return rerun_ ? workspace_.poll(player_, *rerun_) : workspace_.poll(*player_);
}

Activity::Then RunActivity::draw(Frame& frame) {
  const WorkspaceRequests requests = workspace_.draw(frame, *player_,
                                                     {.title = player_->trace().program,
                                                      .problem = rerun_ ? rerun_->problem() : "",
                                                      .start_again = start_again_});
  if (requests.restart && start_) {
    workspace_.restart(player_, start_());
  } else if (requests.restart) {
    player_->go_to(0);
  }
  return requests.lessons ? Then::leave : Then::stay;
}

}  // namespace loopscope
