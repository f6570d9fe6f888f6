// The links of a chain that lie outside the library: who made a descriptor ready, and what it
// holds.
#pragma once

#include "explain/why/why.h"

namespace loopscope {

// Puts in their places the steps that left the descriptor readable, as it is in `state`.
void add_sender_links(std::vector<Reason>& chain, const Trace& trace, const State& state, int fd);

// A sentence on what the kernel holds that bears on these conditions, after a space. Empty if that
// is not known.
std::string holdings_text(const Trace& trace, const State& state, int fd, int conditions);

// What a callback that began at `call` has left unread, as of `state`.
void add_unread_link(std::vector<Reason>& chain, const Trace& trace, const State& state, int fd,
                     StepIndex call);

}  // namespace loopscope
