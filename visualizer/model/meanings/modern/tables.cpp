#include "model/meanings/modern/topics.h"

namespace loopscope {

std::string modern::fill(std::string_view wording, const Moment& m) {
  std::string text = fmt::format(
      fmt::runtime(wording), fmt::arg("event", m.name()), fmt::arg("fd", m.event().ev_fd),
      fmt::arg("thread", thread_text(m.record.thread)), fmt::arg("value", m.record.value),
      fmt::arg("index", m.record.index), fmt::arg("duration", time_text(time_in(m.record))),
      fmt::arg("at", at_text(m, time_in(m.record))));
  if (wording.starts_with("{thread}")) text.front() = 'T';
  return text;
}

std::vector<MeaningTable> modern_meanings() {
  return {
      modern::add_meanings(),        modern::set_up_meanings(), modern::removal_meanings(),
      modern::later_meanings(),      modern::loop_meanings(),   modern::common_timeout_meanings(),
      modern::descriptor_meanings(), modern::signal_meanings(), modern::thread_meanings()};
}

}  // namespace loopscope
