// What the back end is asked to watch, and what it reports.
#include "model/meanings/shared/phrases.h"
#include "model/meanings/shared/topics.h"

namespace loopscope {
namespace {

void set_watched(const Change& c) {
  descriptor_in(c).watched = c.record.value;
}

std::string say_watched(const Moment& m) {
  const std::string whom = m.record.event() == EventId::none ? "" : " on behalf of " + m.name();
  if (m.base().method == Method::epoll) {
    return fmt::format(
        "epoll_ctl tells the kernel to watch descriptor {} for {}{}. It remembers that "
        "from wait to wait.",
        m.record.index, directions_text(m.record.value), whom);
  }
  return fmt::format(
      "Descriptor {} is noted for {}{}. The kernel hears of it only in each call of {}.",
      m.record.index, directions_text(m.record.value), whom, wait_call_text(m.base().method));
}

std::string say_unwatched(const Moment& m) {
  if ((m.record.value & (condition::read | condition::write | condition::closed)) == 0) {
    return fmt::format(
        "{} stops watching descriptor {}, so it will no longer end a wait. The descriptor "
        "is not closed.",
        method_text(m.base().method), m.record.index);
  }
  return fmt::format(
      "{} goes on watching descriptor {}, but only for {}, which another event still "
      "wants.",
      method_text(m.base().method), m.record.index, directions_text(m.record.value));
}

std::string say_ready(const Moment& m) {
  const SignalPairState& sig = m.base().sig;
  if (sig.ev_signal != EventId::none && m.state.event(sig.ev_signal).ev_fd == m.record.index) {
    return fmt::format(
        "Descriptor {}, the library's own, is ready for reading: a byte from the signal "
        "handler is waiting there.",
        m.record.index);
  }
  return fmt::format(
      "Descriptor {} is ready for {}. The loop moves no data itself: it only activates "
      "the events that wait for this.",
      m.record.index, directions_text(m.record.value));
}

// Whatever the back end had, the kernel no longer reports it.
void lose_watch(const Change& c) {
  descriptor_in(c).watched = 0;
}

constexpr auto descriptors_table = std::to_array<Meaning>({
    {Step::descriptor_watched, Topic::descriptors, Detail::key, set_watched, say_watched},
    {Step::descriptor_unwatched, Topic::descriptors, Detail::key, set_watched, say_unwatched,
     is_tidying},
    {Step::watch_refused, Topic::descriptors, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format("{} cannot watch descriptor {}: {}. Nothing is registered.",
                          method_text(m.base().method), m.record.index, error_text(m));
     }},
    {Step::unwatch_refused, Topic::descriptors, Detail::key, lose_watch,
     [](const Moment& m) {
       return fmt::format(
           "{} cannot stop watching descriptor {}: {}. Was it closed, or dropped for another "
           "event?",
           method_text(m.base().method), m.record.index, error_text(m));
     }},
    {Step::descriptor_ready, Topic::descriptors, Detail::key,
     [](const Change& c) { descriptor_in(c).ready = c.record.value; }, say_ready},
    {Step::scan_started, Topic::descriptors, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "The search of {} for ready descriptors starts at a random one, {}, so that none "
           "is always served first.",
           count_text(m.record.value, "position"), m.record.index);
     }},
    {Step::epoll_results_grown, Topic::descriptors, Detail::bookkeeping, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "That wait filled the result array, so more may have been ready. The array doubles "
           "to {} entries for the next.",
           m.record.value);
     }},
});

}  // namespace

MeaningTable descriptor_meanings() {
  return descriptors_table;
}

}  // namespace loopscope
