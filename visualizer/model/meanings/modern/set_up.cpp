// Configuring a base, and setting events up.
#include "model/meanings/modern/topics.h"

namespace loopscope::modern {
namespace {

void configure(const Change& c) {
  c.base.modern.flags = static_cast<int>(c.record.value);
  c.base.modern.use_reinsert_timeout = c.record.index != 0;
}

std::string say_configured(const Moment& m) {
  constexpr std::array names{"NOLOCK",        "IGNORE_ENV",           "STARTUP_IOCP",
                             "NO_CACHE_TIME", "EPOLL_USE_CHANGELIST", "PRECISE_TIMER"};
  std::string options = m.record.index != 0 ? "USE_REINSERT_TIMEOUT" : "";
  for (std::size_t bit = 0; bit < names.size(); ++bit) {
    if ((m.record.value >> bit & 1) != 0)
      options += fmt::format("{}{}", options.empty() ? "" : ", ", names[bit]);
  }
  if (options.empty())
    return "Neither the configuration nor the environment sets a flag for this base.";
  return fmt::format("The configuration and the environment turn on {}.", options);
}

std::string say_unwanted(const Moment& m) {
  return fmt::format("{} is passed over, because {}.", method_in(m.record),
                     m.record.index != 0 ? "the configuration says to avoid it"
                                         : "it lacks a feature that the configuration requires");
}

void set_closure(const Change& c) {
  constexpr auto last = static_cast<std::int64_t>(Closure::event_finalize_free);
  c.event.modern.ev_closure =
      static_cast<Closure>(std::clamp<std::int64_t>(c.record.value, 0, last));
}

// The last step of event_assign, which has zeroed what it did not set.
void finish_set_up(const Change& c) {
  c.event.modern = {};
  c.event.ev_timeout = {};
  if (c.event.ev_base == BaseId::none) c.event.ev_pri = 0;
  set_closure(c);
}

std::string say_closure(const Moment& m) {
  switch (m.event().modern.ev_closure) {
    case Closure::event_signal:
      return fill(
          "{event} gets the closure EVENT_SIGNAL: the loop will call it once for each arrival of "
          "its signal.",
          m);
    case Closure::event_persist:
      return fill(
          "{event} gets the closure EVENT_PERSIST: before each call, the loop will renew its "
          "timeout if it has one.",
          m);
    default:
      return fill(
          "{event} gets the closure EVENT: when its turn comes, the loop will simply call it once.",
          m);
  }
}

void make_internal(const Change& c) {
  set_flags(c);
  c.event.ev_pri = 0;
}

std::string say_once_refused(const Moment& m) {
  return fmt::format(
      "event_base_once refuses {}. It takes a timeout or a descriptor, and neither a signal nor "
      "EV_PERSIST.",
      conditions_in(m.record));
}

std::string say_finalizer(const Moment& m) {
  return fmt::format(
      "The callback of {} is replaced by its finalizer, which will run once from the active "
      "queue{}.",
      m.name(),
      m.event().modern.ev_closure == Closure::event_finalize_free ? "; then the event is freed"
                                                                  : "");
}

constexpr auto set_up_table = std::to_array<Meaning>({
    {Step::base_configured, Topic::base, Detail::setup, configure, say_configured},
    {Step::backend_unwanted, Topic::base, Detail::setup, nullptr, say_unwanted},
    {Step::virtual_count_set, Topic::base, Detail::bookkeeping,
     [](const Change& c) { c.base.modern.virtual_event_count = static_cast<int>(c.record.value); },
     says<"virtual_event_count becomes {value}. While it is above zero the loop goes on, even with "
          "no events.">},
    {Step::closure_chosen, Topic::flags, Detail::setup, finish_set_up, say_closure},
    {Step::assign_refused, Topic::flags, Detail::key, nullptr,
     [](const Moment& m) {
       return fmt::format(
           "No event can wait for {}: ev_fd is either a signal or a descriptor. The call fails.",
           conditions_in(m.record));
     }},
    {Step::made_internal, Topic::flags, Detail::setup, make_internal,
     says<"{event} is the library's own. It is marked INTERNAL, so that it keeps no loop alive, "
          "and gets the most urgent priority.">},
    {Step::unassigned, Topic::flags, Detail::setup, set_flags,
     says<"{event} loses INIT. Its memory no longer counts as an event until it is set up again.">},
    {Step::once_refused, Topic::flags, Detail::key, nullptr, say_once_refused},
    {Step::once_skips_heap, Topic::queues, Detail::key, nullptr,
     says<"{event} is a once-timer with no delay, so it skips the heap and is activated right "
          "away.">},
    {Step::finalizer_installed, Topic::flags, Detail::key, set_closure, say_finalizer},
    {Step::finalizing_marked, Topic::flags, Detail::key, set_flags,
     says<"{event} gains FINALIZING. From now on adding it fails, and deleting or activating it "
          "does nothing.">},
});

}  // namespace

MeaningTable set_up_meanings() {
  return set_up_table;
}

}  // namespace loopscope::modern
