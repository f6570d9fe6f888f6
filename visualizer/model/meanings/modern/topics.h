// One table for each file of this folder, and what those files share.
#pragma once

#include <algorithm>

#include "model/meanings/shared/phrases.h"

namespace loopscope::modern {

MeaningTable add_meanings();
MeaningTable set_up_meanings();
MeaningTable removal_meanings();
MeaningTable later_meanings();
MeaningTable loop_meanings();
MeaningTable common_timeout_meanings();
MeaningTable descriptor_meanings();
MeaningTable signal_meanings();
MeaningTable thread_meanings();

template <std::size_t Size>
struct Wording {
  constexpr Wording(const char (&literal)[Size]) { std::copy_n(literal, Size, text); }
  char text[Size]{};
};

// Fills in {event} (its name), {fd} (its ev_fd), {thread}, {value} and {index}; and the record's
// value as {duration} or as the moment {at}.
std::string fill(std::string_view wording, const Moment& moment);

// A sentence that needs no more than that.
template <Wording Words>
std::string says(const Moment& moment) {
  return fill(Words.text, moment);
}

inline void set_flags(const Change& c) {
  c.event.ev_flags = c.record.value;
}

}  // namespace loopscope::modern
