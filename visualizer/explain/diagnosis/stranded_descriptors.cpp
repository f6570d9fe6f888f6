// edge-not-drained and stall: bytes or connections wait at a descriptor, and no event will ever run
// for them. The program may yet come back to it, so it is judged when it is closed, or the run
// ends.
#include <algorithm>

#include "explain/diagnosis/detector.h"
#include "explain/diagnosis/signals.h"
#include "model/buffers/queries.h"
#include "model/world/queries.h"
#include "trace/io_words.h"

namespace loopscope {
namespace {

class StrandedDescriptors final : public Detector {
 public:
  explicit StrandedDescriptors(DiagnosisContext& shared) : Detector(shared) {
    after({Step::event_set, Step::event_bound, Step::flag_set},
          [this](const Record& record) { see_event(record); });
    on({Step::callback}, [this](const Record& call) {
      if (Watch* watch = watch_of(call.event()))
        watch->called_at = watch->known_at = context.step();
    });
    on({Step::flag_cleared, Step::event_freed, Step::memory_freed},
       &StrandedDescriptors::see_removal);
    on({Step::io_close, Step::socket_closed}, [this](const Record& close) {
      const BaseId base = watches_[slot_of(close.index)].base;
      if (state.base(base).loop.depth == 0 || is_edge(close.index)) judge(close.index, false);
      watches_[slot_of(close.index)] = {};
    });
    on({Step::program_ended}, [this](const Record&) {
      if (!context.had_its_chance()) return;
      for (const int descriptor : open_descriptors(state))
        judge(descriptor, was_cut_off(*context.trace.ending));
    });
  }

 private:
  // The latest event that was to read a descriptor.
  struct Watch {
    EventId event = EventId::none;
    BaseId base = BaseId::none;
    int conditions = 0;
    bool was_added = false;
    StepIndex known_at = 0;  // before the descriptor was opened, it was of another with this number
    StepIndex called_at = 0;
    StepIndex removed_at = 0;  // while its loop ran
    bool was_freed = false;    // the same
  };

  Watch* watch_of(EventId event) {
    const int descriptor = state.event(event).ev_fd;
    if (descriptor < 0) return nullptr;
    Watch& watch = watches_[slot_of(descriptor)];
    return watch.event == event ? &watch : nullptr;
  }
  bool is_edge(int descriptor) {
    return (watches_[slot_of(descriptor)].conditions & condition::edge) != 0;
  }

  void see_event(const Record& record) {
    const EventState& event = state.event(record.event());
    const bool is_added = record.kind == Step::flag_set;
    if ((event.ev_events & condition::read) == 0 || slot_of(event.ev_fd) == 0 ||
        (is_added && record.index != flag::inserted) || !context.is_programs(record.event()))
      return;
    Watch& watch = watches_[slot_of(event.ev_fd)];
    if (!is_added && watch.event != record.event() && context.is_added(watch.event)) return;
    watch = {record.event(), event.ev_base, event.ev_events, is_added, context.step()};
  }

  void see_removal(const Record& record) {
    if (record.kind == Step::flag_cleared && record.index != flag::inserted) return;
    Watch* watch = watch_of(record.event());
    if (!watch || state.base(watch->base).loop.depth == 0) return;
    if (record.kind == Step::flag_cleared) {
      watch->removed_at = watch->known_at = context.step();
    } else {
      watch->was_freed = true;
    }
  }

  void judge(int descriptor, bool is_cut_off) {
    const Watch watch = watches_[slot_of(descriptor)];
    const Measurement* now = context.measured(descriptor);
    if (!now || context.reaches(Reach::corrupts)) return;
    if (watch.event != EventId::none && !context.is_programs(watch.event)) return;
    const ObjectId owner = context.identity(watch.event).owner.object();
    const bool is_listener = state.buffers.listener(owner).life != Life::unborn;
    if (owner != ObjectId::none && !is_listener) return;
    if (context.base_is_blamed[watch.base] || context.base_was_empty[watch.base]) return;
    judge_short_write(descriptor, *now, watch.base);
    if (watch.known_at < state.world.descriptor(descriptor).opened_at && watch.was_added) return;
    if (watch.event == EventId::none || watch.was_freed || (now->unread <= 0 && now->waiting <= 0))
      return;
    const DescriptorProgress& progress = context.progress.of(descriptor);
    const StepIndex since = std::max({progress.filled_at, progress.taken_at, watch.called_at,
                                      watch.removed_at, context.notes[watch.event].set_at});
    if (!context.progress.has_ignored(watch.base, since)) return;
    const std::string waiting =
        fmt::format("Descriptor {} holds {}", descriptor,
                    now->waiting > 0 ? count_text(now->waiting, "waiting connection")
                                     : count_text(now->unread, "unread byte"));
    // A callback that reads nothing only wanted to be woken.
    const bool has_read = progress.taken_at > watch.called_at;
    if (watch.removed_at == 0 && watch.was_added) {
      if (is_edge(descriptor) && watch.called_at != 0 && has_read)
        report_edge(watch, waiting, progress.taken_at);
    } else if (!watch.was_added) {
      report_stall(
          watch, since, context.notes[watch.event].set_at, waiting, "was set up{}, but never added",
          is_listener ? "Give the listener a callback, and enable it." : "Call event_add for it.");
    } else if (is_by_loop(context.trace, context.record(watch.removed_at))) {
      if (!has_read && (watch.called_at == 0 || progress.grown_at < watch.called_at)) return;
      report_stall(
          watch, watch.removed_at, context.notes[watch.event].added_at, waiting,
          "was added{} without EV_PERSIST, so its call deleted it, and nothing added it again",
          "Give it EV_PERSIST, or add it again on every path through its callback.");
    } else if (is_cut_off || is_listener) {
      report_stall(watch, watch.removed_at, watch.removed_at, waiting,
                   "was switched off{}, and never on again",
                   "Start it again when the pause is over, or close the descriptor.");
    }
  }

  void judge_short_write(int descriptor, const Measurement& now, BaseId base) {
    const OpenDescriptor& known = state.world.descriptor(descriptor);
    const IoCall& call = known.last_call;
    const Record& step = context.record(known.last_call_at);
    if (base == BaseId::none) base = state.stepping;
    const bool is_short = step.kind == Step::io_write && gives_bytes(call.function) &&
                          call.function < IoFunction::sendmmsg && call.result > 0 &&
                          call.result < call.asked;
    if (!is_short || !now.writable || now.hung_up || now.error ||
        !context.progress.has_ignored(base, known.last_call_at))
      return;
    context.report(
        {Pitfall::stall, known.last_call_at, EventId::none, context.line_of(known.last_call_at),
         fmt::format("{}{} takes only a part, and the other {} are never written, although "
                     "there is room again.",
                     io_call_text(call, descriptor), context.at(known.last_call_at),
                     bytes_text(call.asked - call.result)),
         "Keep what is left, and write it from an EV_WRITE event."});
  }

  void report_edge(const Watch& watch, const std::string& waiting, StepIndex read) {
    const StepIndex shown =
        context.record(read).kind == Step::io_read || context.record(read).kind == Step::io_accept
            ? read
            : watch.called_at;
    context.blame(
        {Pitfall::edge_not_drained, read, watch.event, context.line_of(shown),
         fmt::format("{}, which {} left{}. With EV_ET it is called only when more arrives, "
                     "so the loop sleeps.",
                     waiting, context.name(watch.event), context.at(shown)),
         "Read or accept until the call gives EAGAIN, or leave out EV_ET."});
  }

  void report_stall(const Watch& watch, StepIndex step, StepIndex cause, const std::string& waiting,
                    fmt::format_string<std::string> fate, const char* fix) {
    context.blame({Pitfall::stall, step, watch.event, context.line_of(cause),
                   fmt::format("{}, and nothing watches it. {} {}.", waiting,
                               context.name(watch.event), fmt::format(fate, context.at(cause))),
                   fix});
  }

  ById<Watch> watches_;  // by descriptor
};

}  // namespace

std::unique_ptr<Detector> detect_stranded_descriptors(DiagnosisContext& context) {
  return std::make_unique<StrandedDescriptors>(context);
}

}  // namespace loopscope
