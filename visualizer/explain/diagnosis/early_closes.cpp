// close-before-del. Closing on the way out does no harm, so a close is reported when epoll_ctl
// fails for it in mid-run, or when the base first acts on what it wrongly believes.
#include <unordered_map>
#include <utility>

#include "explain/diagnosis/detector.h"
#include "explain/diagnosis/thread_words.h"

namespace loopscope {
namespace {

class EarlyCloses final : public Detector {
 public:
  explicit EarlyCloses(DiagnosisContext& shared) : Detector(shared) {
    on({Step::watched_closed}, [this](const Record& record) { suspect(record.index); });
    on({Step::flag_cleared}, [this](const Record& record) {
      if (record.index == flag::inserted) closed_at_[record.event()] = 0;
    });
    on({Step::evmap_io_joined, Step::slot_filled, Step::watch_refused},
       &EarlyCloses::see_number_used);
    on({Step::unwatch_refused, Step::descriptor_unwatched}, &EarlyCloses::see_late_deletion);
    on({Step::wait_begins}, [this](const Record& record) { see_wait(record.base); });
    on({Step::descriptor_ready}, &EarlyCloses::see_ready);
  }

 private:
  struct Close {
    StepIndex step = 0;
    std::vector<EventId> events;
  };

  void suspect(int descriptor) {
    Close close{context.step()};
    for (std::size_t base = 1; base < state.bases.size(); ++base) {
      for (const EventId event : context.watchers(BaseId(base), descriptor)) {
        if (closed_at_[event] != 0) continue;
        closed_at_[event] = context.step();
        close.events.push_back(event);
        unwaited_[base].push_back(event);
      }
    }
    if (!close.events.empty()) closed_[descriptor] = std::move(close);
  }

  void see_number_used(const Record& record) {
    const auto entry = closed_.extract(record.index);
    if (entry.empty()) return;
    for (const EventId event : entry.mapped().events) {
      if (closed_at_[event] == 0) continue;
      report(event, closed_at_[event],
             "The number now names another file, which the base takes for the old one.");
    }
  }

  void see_late_deletion(const Record& record) {
    const auto entry = closed_.find(record.index);
    if (entry == closed_.end() || state.base(record.base).method != Method::epoll) return;
    // 2.1 overlooks the failure when it removes a descriptor's last event.
    const bool fails = record.kind == Step::unwatch_refused
                           ? record.value == io_error::bad_descriptor
                           : !state.world.descriptor(record.index).open;
    const bool in_callback = callback_of(context, record.thread) != 0;
    if (!fails || (!in_callback && entry->second.events.size() == 1)) return;
    report(entry->second.events.front(), entry->second.step,
           fmt::format("Deleting its event{} comes too late: epoll_ctl fails with EBADF.",
                       context.at(context.step())));
  }

  void see_wait(BaseId base) {
    for (const EventId event : std::exchange(unwaited_[base], {})) {
      if (closed_at_[event] == 0) continue;
      report(event, closed_at_[event],
             "The loop goes on waiting for it, and will mistake the next file with that number "
             "for it.");
    }
  }

  // epoll forgets a file only when its last descriptor is closed.
  void see_ready(const Record& record) {
    const auto entry = closed_.extract(record.index);
    if (entry.empty()) return;
    const EventId event = entry.mapped().events.front();
    if (closed_at_[event] != 0 || state.event(event).ev_base != record.base) return;
    if (state.base(record.base).method != Method::epoll) return;
    report(event, entry.mapped().step,
           "event_del came too late to tell epoll, which goes on reporting it, as a copy of the "
           "descriptor is still open.");
  }

  void report(EventId event, StepIndex close, std::string_view result) {
    context.base_is_blamed[state.event(event).ev_base] = true;
    context.blame({Pitfall::close_before_del, close, event, context.line_of(close),
                   fmt::format("Descriptor {} is closed{} while {} still watches it. {}",
                               context.trace.records[close].index, context.at(close),
                               context.name(event), result),
                   context.is_part(event) ? "Free the bufferevent or the listener first, or leave "
                                            "the closing to its CLOSE_ON_FREE option."
                                          : "Call event_del before close."});
  }

  std::unordered_map<int, Close> closed_;  // by descriptor, until its number is used again
  ById<StepIndex> closed_at_;              // by event, while it stays added
  ById<std::vector<EventId>> unwaited_;    // by base: closed since its last wait
};

}  // namespace

std::unique_ptr<Detector> detect_early_closes(DiagnosisContext& context) {
  return std::make_unique<EarlyCloses>(context);
}

}  // namespace loopscope
