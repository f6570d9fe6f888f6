#pragma once

namespace loopscope::probe {

// Joins the runner, once. The engine or the program may be initialised before the probe is, so
// whichever needs it first calls this.
void attach();

}  // namespace loopscope::probe
