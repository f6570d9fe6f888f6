// A signal's way through the pipe to an active queue.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

void open_pipe(const Change& c) {
  c.base.sig.ev_signal_pair = {static_cast<int>(c.record.value), c.record.index};
  c.base.sig.ev_signal = c.record.event();
}

// The back end goes with the pipe, and so does what only it knew.
void close_pipe(const Change& c) {
  c.base.sig.ev_signal_pair = {-1, -1};
  c.base.sig.bytes = 0;
  c.base.modern.signal_pipe.clear();
  c.base.modern.ev_n_signals_added = 0;
  c.base.modern.changelist.clear();
  c.base.modern.timerfd = -1;
}

std::string say_pipe_watched(const Moment& m) {
  if (m.record.value == 0)
    return "ev_signal_added is lowered: the loop no longer watches the signal pipe.";
  return "ev_signal_added is raised. The loop now watches the signal pipe, and one pipe serves for "
         "all signals.";
}

// Another thread may report reading a byte before the handler has reported writing it.
void write_byte(const Change& c) {
  if (++c.base.sig.bytes > 0) c.base.modern.signal_pipe.push_back(c.record.index);
}

void read_bytes(const Change& c) {
  std::vector<std::uint8_t>& pipe = c.base.modern.signal_pipe;
  const auto count = std::clamp<std::int64_t>(c.record.value, 0, 1 << 16);
  pipe.erase(pipe.begin(), pipe.begin() + std::min<std::int64_t>(count, std::ssize(pipe)));
  c.base.sig.bytes -= count;
  // A forked child's handler writes to the same pipe, and takes no step.
  c.base.sig.read_more = c.base.sig.bytes < 0;
  if (c.base.sig.read_more && c.state.threads.size() == 1) c.base.sig.bytes = 0;
}

std::string say_joined_signal(const Moment& m) {
  return fmt::format(
      "{} goes to the head of the evmap's list for {}, so it will be activated before any older "
      "event there.",
      m.name(), signal_text(m.record.index));
}

std::string say_left_signal(const Moment& m) {
  return fmt::format("{} leaves the list for {}. {}", m.name(), signal_text(m.record.index),
                     signal_in(m).events.size == 0
                         ? "It was the last, so the handler is no longer needed."
                         : "Others remain, so the handler stays.");
}

std::string say_signal_written(const Moment& m) {
  return fmt::format(
      "{} arrives. The handler writes its number, {}, to the signal pipe as one byte, and does "
      "nothing else.",
      signal_text(m.record.index), m.record.index);
}

std::string say_lost(const Moment& m) {
  return fmt::format(
      "{} arrives, but the handler cannot write to the signal pipe: {}. The signal is lost.",
      signal_text(m.record.index), error_text(m));
}

std::string say_delivered(const Moment& m) {
  return fmt::format("{} had the number of {}{}", count_text(m.record.value, "byte"),
                     signal_text(m.record.index),
                     signal_in(m).events.size == 0
                         ? ", but no event of this base waits for that signal."
                         : ", so each event on that signal's list is activated with that count.");
}

constexpr auto modern_signals_table = std::to_array<Meaning>({
    {Step::signal_pipe_opened, Topic::signals, Detail::setup, open_pipe,
     says<"The signal pipe is made: a byte that the handler writes to descriptor {index} can be "
          "read from descriptor {value}.">},
    {Step::signal_pipe_closed, Topic::signals, Detail::setup, close_pipe,
     says<"Both ends of the signal pipe are closed, and any signals still in it are gone.">},
    {Step::signal_pipe_watched, Topic::signals, Detail::setup,
     [](const Change& c) { c.base.sig.ev_signal_added = c.record.value != 0; }, say_pipe_watched},
    {Step::signals_claimed, Topic::signals, Detail::setup,
     [](const Change& c) { c.state.evsignal_base = c.record.base; },
     says<"evsig_base_fd now names this base's pipe. The handler writes to that one global, so "
          "only this base receives signals.">},
    {Step::signals_unclaimed, Topic::signals, Detail::setup,
     [](const Change& c) { c.state.evsignal_base = BaseId::none; },
     says<"evsig_base and evsig_base_fd are reset, so that no handler writes to a pipe that is "
          "closed.">},
    {Step::signals_counted, Topic::signals, Detail::setup,
     [](const Change& c) { c.base.modern.ev_n_signals_added = static_cast<int>(c.record.value); },
     says<"ev_n_signals_added becomes {value}. It counts the different signals that this base "
          "watches, not their events.">},
    {Step::evmap_signal_joined, Topic::signals, Detail::key,
     [](const Change& c) {
       c.state.insert_after(signal_in(c).events, Chain::watchers, EventId::none, c.record.event());
     },
     say_joined_signal},
    {Step::evmap_signal_left, Topic::signals, Detail::key,
     [](const Change& c) {
       c.state.remove(signal_in(c).events, Chain::watchers, c.record.event());
     },
     say_left_signal, is_tidying},
    {Step::signal_byte_written, Topic::signals, Detail::key, write_byte, say_signal_written},
    {Step::signal_byte_lost, Topic::signals, Detail::key, nullptr, say_lost},
    {Step::signal_bytes_read, Topic::signals, Detail::key, read_bytes,
     [](const Moment& m) {
       return fmt::format(
           "The callback of ev_signal reads {} from the pipe. Each byte is the number of a "
           "signal{}.",
           count_text(m.record.value, "byte"),
           m.base().sig.read_more ? ". No step shows this process's handler writing that many: a "
                                    "forked child shares the pipe"
                                  : " that arrived");
     }},
    {Step::signal_delivered, Topic::signals, Detail::key, nullptr, say_delivered},
});

}  // namespace

MeaningTable signal_meanings() {
  return modern_signals_table;
}

}  // namespace loopscope::modern
