// regular-file, fork-no-reinit and signal-two-bases: what a base shares with the kernel has limits
// that the API does not show.
#include <map>

#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

constexpr std::int64_t not_permitted = 1;  // Linux's EPERM

class KernelMisuse final : public Detector {
 public:
  explicit KernelMisuse(DiagnosisContext& shared) : Detector(shared) {
    on({Step::add_registers_io},
       [this](const Record& record) { adding_[record.thread] = record.event(); });
    on({Step::watch_refused}, &KernelMisuse::see_refusal);
    on({Step::child_used_base}, [this](const Record& record) {
      if (state.base(record.base).method == Method::epoll) report_child(record);
    });
    on({Step::signal_list_joined, Step::evmap_signal_joined}, &KernelMisuse::see_signal_added);
    on({Step::signal_list_left, Step::evmap_signal_left}, [this](const Record& record) {
      if (--signal_events_[record.base] <= 0) signal_events_.erase(record.base);
    });
  }

 private:
  // With the changelist the kernel hears of an event later, when it has long been added.
  EventId refused_event(const Record& record) {
    if (record.event() != EventId::none) return record.event();
    const std::vector<EventId> watchers = context.watchers(record.base, record.index);
    return watchers.empty() ? adding_[record.thread] : watchers.front();
  }

  void see_refusal(const Record& record) {
    if (record.value != not_permitted) return;
    const EventId event = refused_event(record);
    const StepIndex add = context.modern() ? context.notes[event].added_at : context.step();
    context.base_is_blamed[record.base] = true;
    context.blame(
        {Pitfall::regular_file, context.step(), event, context.line_of(add),
         fmt::format("Adding {}{} fails: descriptor {} is a disk file, or a device such as "
                     "/dev/null, and epoll cannot watch those. Its callback will never run.",
                     context.name(event), context.at(add), record.index),
         "A file is always ready: just read or write it. Check what event_add returns."});
  }

  void report_child(const Record& record) {
    if (!shared_with_child_.insert(record.base).second) return;
    const bool waited = record.value < 0;
    const std::vector<EventId> watchers = context.watchers(record.base, waited ? -1 : record.index);
    const EventId event = watchers.empty() ? first_watcher(record.base) : watchers.front();
    const std::string deed =
        waited ? "runs its loop"
               : fmt::format("changes how descriptor {} is watched", record.index);
    context.report(
        {Pitfall::fork_no_reinit, context.step(), event, context.line_of(context.step()),
         fmt::format(
             "The child forked{} keeps its parent's base, and {}{}. Both processes share "
             "one epoll set, so that hits the parent{}.",
             context.at(context.forked_at), deed, context.at(context.step()),
             event == EventId::none ? "" : ", whose " + context.name(event) + " relies on it"),
         "Call event_reinit in the child, before it touches the base."});
  }

  [[nodiscard]] EventId first_watcher(BaseId base) const {
    for (int descriptor = 0; descriptor < std::ssize(state.base(base).descriptors); ++descriptor) {
      if (const auto found = context.watchers(base, descriptor); !found.empty())
        return found.front();
    }
    return EventId::none;
  }

  void see_signal_added(const Record& record) {
    if (++signal_events_[record.base] > 1 || signal_events_.size() < 2) return;
    auto other = signal_events_.begin();
    if (other->first == record.base) ++other;
    context.report(
        {Pitfall::signal_two_bases, context.step(), record.event(), context.line_of(context.step()),
         fmt::format("{} is added to base {}{}, while {} waits for a signal on base {}. "
                     "Only one base in a process receives signals, so each takes them "
                     "from the other.",
                     context.name(record.event()), index_of(record.base),
                     context.at(context.step()), context.name(signal_event_of(other->first)),
                     index_of(other->first)),
         "Put all signal events on one base."});
  }

  [[nodiscard]] EventId signal_event_of(BaseId base) const {
    for (const auto& [number, signal] : state.base(base).sig.signals) {
      if (signal.events.size > 0) return signal.events.first;
    }
    return EventId::none;
  }

  ById<EventId> adding_;  // by thread
  std::set<BaseId> shared_with_child_;
  std::map<BaseId, int> signal_events_;  // of the bases that have any
};

}  // namespace

std::unique_ptr<Detector> detect_kernel_misuse(DiagnosisContext& context) {
  return std::make_unique<KernelMisuse>(context);
}

}  // namespace loopscope
