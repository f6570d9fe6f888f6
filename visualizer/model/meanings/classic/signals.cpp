// evsignal_info: a signal's way from the handler to an active queue.
#include <algorithm>

#include "model/meanings/classic/topics.h"
#include "model/meanings/shared/phrases.h"

namespace loopscope {
namespace {

// A new pair starts with empty lists and counters.
void open_pair(const Change& c) {
  c.base.sig = {.ev_signal_pair = {static_cast<int>(c.record.value), c.record.index},
                .ev_signal = c.base.sig.ev_signal};
}

void close_pair(const Change& c) {
  c.base.sig.ev_signal_pair = {-1, -1};
  c.base.sig.bytes = 0;
}

std::string say_added(const Moment& m) {
  if (m.record.value == 0)
    return std::string("ev_signal_added is lowered: the loop no longer watches the signal pair.");
  return std::string(
      "ev_signal_added is raised. The loop now watches the signal pair, and one pair "
      "serves for all signals.");
}

// The handler may count again between the loop's taking and its report, so only that much goes.
void take_count(const Change& c) {
  std::int32_t& caught = signal_in(c).caught;
  caught -=
      static_cast<std::int32_t>(std::clamp<std::int64_t>(c.record.value, 0, std::max(caught, 0)));
}

std::string say_count_taken(const Moment& m) {
  if (signal_in(m).events.size == 0)
    return fmt::format(
        "The loop takes the count of {} for {}. No event of this base waits for that "
        "signal, so it is lost.",
        m.record.value, signal_text(m.record.index));
  return fmt::format(
      "The loop takes the count of {} for {} and zeroes the counter. Each event on that "
      "signal's list is activated with that count.",
      m.record.value, signal_text(m.record.index));
}

constexpr auto classic_signals_table = std::to_array<Meaning>({
    {Step::socket_pair_opened, Topic::signals, Detail::setup, open_pair,
     [](const Moment& m) {
       return fmt::format(
           "The signal pair is made: a byte written to descriptor {} can be read from "
           "descriptor {}. A signal handler wakes the loop that way.",
           m.record.value, m.record.index);
     }},
    {Step::socket_pair_closed, Topic::signals, Detail::setup, close_pair,
     [](const Moment&) {
       return std::string("Both ends of the signal pair are closed, and any bytes in it are gone.");
     }},
    {Step::ev_signal_added_set, Topic::signals, Detail::setup,
     [](const Change& c) { c.base.sig.ev_signal_added = c.record.value != 0; }, say_added},
    {Step::evsignal_base_set, Topic::signals, Detail::setup,
     [](const Change& c) { c.state.evsignal_base = c.record.base; },
     [](const Moment&) {
       return std::string(
           "evsignal_base now points at this base. The handler finds its base through that "
           "global, so only this one receives signals.");
     }},
    {Step::evsignal_base_cleared, Topic::signals, Detail::setup,
     [](const Change& c) { c.state.evsignal_base = BaseId::none; },
     [](const Moment&) {
       return std::string(
           "evsignal_base is cleared, so that no handler can reach a signal pair that is "
           "gone.");
     }},
    {Step::signal_list_joined, Topic::signals, Detail::key,
     [](const Change& c) {
       c.state.append(signal_in(c).events, Chain::watchers, c.record.event());
     },
     [](const Moment& m) {
       return fmt::format(
           "{} joins the list for {}. When that signal comes, every event on the list is "
           "activated, oldest first.",
           m.name(), signal_text(m.record.index));
     }},
    {Step::signal_list_left, Topic::signals, Detail::key,
     [](const Change& c) {
       c.state.remove(signal_in(c).events, Chain::watchers, c.record.event());
     },
     [](const Moment& m) {
       return fmt::format("{} leaves the list for {}, which now holds {}.", m.name(),
                          signal_text(m.record.index),
                          count_text(signal_in(m).events.size, "event"));
     },
     is_tidying},
    {Step::signal_counted, Topic::signals, Detail::key,
     [](const Change& c) { ++signal_in(c).caught; },
     [](const Moment& m) {
       return fmt::format(
           "{} arrives, and the handler interrupts the program. It calls no callback: it only "
           "raises evsigcaught[{}] to {}.",
           signal_text(m.record.index), m.record.index, m.record.value);
     }},
    {Step::signal_unclaimed, Topic::signals, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} arrives, but evsignal_base is null. The handler has no base to tell, so the "
           "signal is lost.",
           signal_text(m.record.index));
     }},
    {Step::caught_flag_set, Topic::signals, Detail::bookkeeping,
     [](const Change& c) { c.base.sig.evsignal_caught = true; },
     [](const Moment&) {
       return std::string(
           "The handler sets evsignal_caught, which tells the loop that the counters are "
           "worth looking at.");
     }},
    {Step::caught_flag_cleared, Topic::signals, Detail::bookkeeping,
     [](const Change& c) { c.base.sig.evsignal_caught = false; },
     [](const Moment&) {
       return std::string(
           "The loop clears evsignal_caught before it reads the counters, so that a signal "
           "which arrives meanwhile is not missed.");
     }},
    {Step::no_signal_caught, Topic::signals, Detail::bookkeeping, nullptr,
     [](const Moment&) {
       return std::string(
           "evsignal_caught is not set, so the loop need not look at the signal counters.");
     }},
    {Step::wake_byte_sent, Topic::signals, Detail::key, [](const Change& c) { ++c.base.sig.bytes; },
     [](const Moment&) {
       return std::string(
           "The handler writes a byte into the signal pair. No wait can sleep while it is "
           "there, even one that has not begun yet.");
     }},
    {Step::wake_byte_lost, Topic::signals, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("The handler cannot write its byte: {}. {} is still counted.",
                          error_text(m), signal_text(m.record.index));
     }},
    {Step::wake_byte_read, Topic::signals, Detail::key,
     [](const Change& c) {
       if (c.base.sig.bytes > 0) --c.base.sig.bytes;
     },
     [](const Moment& m) {
       return fmt::format(
           "evsignal_cb reads one byte and throws it away, leaving {}. The byte only wakes "
           "the loop; the counters carry the signal.",
           m.base().sig.bytes);
     }},
    {Step::wake_byte_missing, Topic::signals, Detail::key, nullptr,
     [](const Moment&) {
       return std::string(
           "evsignal_cb finds no byte in the signal pair. That does no harm: the counters "
           "carry the signals.");
     }},
    {Step::signal_count_taken, Topic::signals, Detail::key, take_count, say_count_taken},
    {Step::one_shot_signal_deleted, Topic::signals, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "{} lacks EV_PERSIST, so it is deleted as it is activated. It will not hear of the "
           "next {} unless it is added again.",
           m.name(), signal_text(m.event().ev_fd));
     }},
});

}  // namespace

MeaningTable classic_signal_meanings() {
  return classic_signals_table;
}

}  // namespace loopscope
