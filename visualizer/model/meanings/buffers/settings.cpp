// What a program sets in a bufferevent.
#include <fmt/ranges.h>

#include "model/meanings/buffers/topics.h"

namespace loopscope::buffers {
namespace {

bool has_notice(std::int64_t bits, Notice notice) {
  return (bits & static_cast<int>(notice)) != 0;
}

void set_callbacks(const Change& c) {
  if (is_listener(c.state, c.record)) {
    listener_in(c).has_callback = has_notice(c.record.value, Notice::read);
    return;
  }
  BuffereventState& whole = bufferevent_in(c);
  whole.read.has_callback = has_notice(c.record.value, Notice::read);
  whole.write.has_callback = has_notice(c.record.value, Notice::write);
  whole.has_eventcb = has_notice(c.record.value, Notice::event);
}

std::string say_callbacks(const Moment& m) {
  const bool listens = is_listener(m.state, m.record);
  std::vector<std::string_view> kinds;
  if (has_notice(m.record.value, Notice::read))
    kinds.emplace_back(listens ? "connections" : "reading");
  if (has_notice(m.record.value, Notice::write)) kinds.emplace_back("writing");
  if (has_notice(m.record.value, Notice::event)) kinds.emplace_back(listens ? "errors" : "events");
  if (kinds.empty()) return fmt::format("Now {} has no callbacks.", subject_text(m));
  return fmt::format("Now {} has {} for {}.", subject_text(m),
                     kinds.size() == 1 ? "a callback" : "callbacks", fmt::join(kinds, " and "));
}

void set_enabled(const Change& c) {
  bufferevent_in(c).read.enabled = (c.record.value & condition::read) != 0;
  bufferevent_in(c).write.enabled = (c.record.value & condition::write) != 0;
}

std::string say_enabled(const Moment& m) {
  const bool held = (m.record.index & condition::read) != 0 && bufferevent_in(m).read_suspended &&
                    m.trace.engine == Engine::modern;
  return fmt::format("For {}, {} is enabled.{}", subject_text(m), directions_text(m.record.index),
                     held ? " Reading stays suspended until the input is drained." : "");
}

std::string say_low_mark(const Moment& m) {
  if (is_reading(m.record)) {
    if (m.record.value == 0)
      return fmt::format("The input of {} has no low watermark, so every read is reported.",
                         subject_text(m));
    return fmt::format(
        "The read callback of {} now waits for at least {} of input: its low watermark.",
        subject_text(m), bytes_in(m));
  }
  return fmt::format(
      "The write callback of {} now waits until at most {} of output is left: its low watermark.",
      subject_text(m), bytes_in(m));
}

std::string say_high_mark(const Moment& m) {
  if (!is_reading(m.record))
    return fmt::format("The high watermark of the output of {} is stored. It has no effect.",
                       subject_text(m));
  if (m.record.value == 0)
    return fmt::format("The input of {} has no high watermark, so it may grow without limit.",
                       subject_text(m));
  return fmt::format(
      "Reading by {} will be suspended whenever the input holds {}: its high watermark.",
      subject_text(m), bytes_in(m));
}

std::string say_idle_timeout(const Moment& m) {
  if (m.record.value == 0)
    return fmt::format("For {}, {} has no timeout.", subject_text(m),
                       directions_text(m.record.index));
  return fmt::format("For {}, {} times out after {} of waiting in vain.", subject_text(m),
                     directions_text(m.record.index), time_text(time_in(m.record)));
}

constexpr auto setting_table = std::to_array<Meaning>({
    {Step::bufferevent_made, Topic::buffers, Detail::key,
     [](const Change& c) {
       bufferevent_in(c) = {.write = {.enabled = true},
                            .options = static_cast<std::int32_t>(c.record.value),
                            .life = Life::alive,
                            .is_pair = c.record.index != 0};
     },
     [](const Moment& m) {
       return fmt::format(
           "The library makes {}{}. Writing is enabled from the start, and reading is not.",
           subject_text(m), m.record.index != 0 ? ", one end of a pair" : "");
     }},
    {Step::callbacks_set, Topic::buffers, Detail::setup, set_callbacks, say_callbacks},
    {Step::directions_enabled, Topic::buffers, Detail::key, set_enabled, say_enabled},
    {Step::directions_disabled, Topic::buffers, Detail::key, set_enabled,
     [](const Moment& m) {
       return fmt::format("For {}, {} is disabled.", subject_text(m),
                          directions_text(m.record.index));
     }},
    {Step::low_mark_set, Topic::buffers, Detail::setup,
     [](const Change& c) { direction_in(c).low = size_in(c.record); }, say_low_mark},
    {Step::high_mark_set, Topic::buffers, Detail::setup,
     [](const Change& c) { direction_in(c).high = size_in(c.record); }, say_high_mark},
    {Step::idle_timeout_set, Topic::buffers, Detail::setup,
     [](const Change& c) { direction_in(c).timeout = time_in(c.record); }, say_idle_timeout},
    {Step::single_limit_set, Topic::buffers, Detail::setup,
     [](const Change& c) { direction_in(c).max_single = size_in(c.record); },
     [](const Moment& m) {
       return fmt::format("One {} by {} now moves at most {}.",
                          is_reading(m.record) ? "read" : "write", subject_text(m), bytes_in(m));
     }},
    {Step::socket_replaced, Topic::buffers, Detail::setup,
     [](const Change& c) { note_descriptor(c, c.record.subject.object(), c.record.index); },
     [](const Moment& m) {
       if (m.record.index < 0) return fmt::format("Now {} has no descriptor.", subject_text(m));
       return fmt::format("Both events of {} are now set up for fd {}.", subject_text(m),
                          m.record.index);
     }},
});

}  // namespace

MeaningTable setting_meanings() {
  return setting_table;
}

}  // namespace loopscope::buffers
