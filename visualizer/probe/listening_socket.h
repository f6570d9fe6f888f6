// The socket to which scripted clients connect.
#pragma once

namespace loopscope::probe {

// The program is closing this descriptor.
void forget_listener(int descriptor);

}  // namespace loopscope::probe
