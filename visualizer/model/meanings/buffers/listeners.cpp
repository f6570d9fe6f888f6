// evconnlistener.
#include "model/meanings/buffers/topics.h"

namespace loopscope::buffers {
namespace {

std::string say_switched(const Moment& m) {
  if (m.record.value == 0)
    return fmt::format("Now {} is disabled. New clients wait in the kernel's accept queue.",
                       subject_text(m));
  return fmt::format("Now {} is enabled, {}.", subject_text(m),
                     m.state.buffers.listener(m.record.subject.object()).has_callback
                         ? "so it waits for connections"
                         : "but it accepts nothing until it has a callback");
}

constexpr auto listener_table = std::to_array<Meaning>({
    {Step::listener_made, Topic::buffers, Detail::key,
     [](const Change& c) { listener_in(c).life = Life::alive; },
     [](const Moment& m) {
       return fmt::format("The library makes {}, to accept the connections that come to fd {}.",
                          subject_text(m), m.record.index);
     }},
    {Step::listener_switched, Topic::buffers, Detail::key,
     [](const Change& c) { listener_in(c).enabled = c.record.value != 0; }, say_switched},
    {Step::listener_accepted, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("A client was waiting, and {} accepts its connection as fd {}.",
                          subject_text(m), m.record.index);
     }},
    {Step::listener_discards, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("There is no callback for {}, so fd {} is closed again.", subject_text(m),
                          m.record.index);
     }},
    {Step::listener_exhausted, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("accept gives {} no further connection, so it returns to the loop.",
                          subject_text(m));
     }},
    {Step::listener_failed, Topic::buffers, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("accept fails for {}: {}. It stays enabled.", subject_text(m),
                          error_text(m));
     }},
});

}  // namespace

MeaningTable listener_meanings() {
  return listener_table;
}

}  // namespace loopscope::buffers
