// loop-fd-closed. A program on its way out may close everything, so a close is reported when the
// base next needs that descriptor.
#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class ClosedLoopDescriptors final : public Detector {
 public:
  explicit ClosedLoopDescriptors(DiagnosisContext& shared) : Detector(shared) {
    after({Step::io_close, Step::watched_closed},
          [this](const Record& record) { see_close(record); });
    on({Step::reinit_begins},
       [this](const Record& record) { pipe_closed_at_[record.base] = epoll_closed_at_ = 0; });
    on({Step::wait_begins}, &ClosedLoopDescriptors::see_wait);
    on({Step::wait_failed, Step::watch_refused}, &ClosedLoopDescriptors::see_failure);
  }

 private:
  void see_close(const Record& close) {
    const OpenDescriptor& known = state.world.descriptor(close.index);
    if (known.of_library && known.kind == DescriptorKind::epoll) epoll_closed_at_ = context.step();
    for (std::size_t id = 1; id < state.bases.size() && known.of_library; ++id) {
      const BaseState& base = state.bases[id];
      if (base.life != Life::alive || pipe_closed_at_[id] != 0) continue;
      for (const auto& ends : {base.sig.ev_signal_pair, base.modern.threads.th_notify_fd}) {
        if (close.index == ends[0] || close.index == ends[1]) pipe_closed_at_[id] = context.step();
      }
    }
  }

  // If the epoll descriptor has gone too, this wait is about to fail.
  void see_wait(const Record& wait) {
    const StepIndex close = pipe_closed_at_[wait.base];
    if (close == 0 || epoll_closed_at_ != 0) return;
    const BaseState& base = state.base(wait.base);
    const int descriptor = context.record(close).index;
    const auto& signal_pipe = base.sig.ev_signal_pair;
    const bool is_for_signals = descriptor == signal_pipe[0] || descriptor == signal_pipe[1];
    if (is_for_signals && !base.sig.ev_signal_added) return;
    report(wait.base, close,
           is_for_signals ? "Signals can no longer wake the loop."
                          : "Other threads can no longer wake the loop.");
  }

  void see_failure(const Record& failure) {
    const bool waits = failure.kind == Step::wait_failed;
    if (failure.value != io_error::bad_descriptor && failure.value != io_error::invalid) return;
    const std::string result =
        waits ? fmt::format("The loop{} then fails, and returns -1.", context.at(context.step()))
              : fmt::format("Adding an event{} then fails.", context.at(context.step()));
    const bool uses_epoll = state.base(failure.base).method == Method::epoll;
    const StepIndex close =
        uses_epoll && epoll_closed_at_ != 0 ? epoll_closed_at_ : pipe_closed_at_[failure.base];
    if (close != 0) return report(failure.base, close, result);
    if (!waits || !uses_epoll || context.base_is_blamed[failure.base]) return;
    context.base_is_blamed[failure.base] = true;
    context.report({Pitfall::loop_fd_closed, context.step(), EventId::none,
                    context.line_of(context.step()),
                    "The base's epoll descriptor has been closed or replaced, by a call such as "
                    "closefrom or dup2. " +
                        result,
                    advice});
  }

  void report(BaseId base, StepIndex close, std::string_view result) {
    if (context.base_is_blamed[base]) return;
    context.base_is_blamed[base] = true;
    context.report({Pitfall::loop_fd_closed, close, EventId::none, context.line_of(close),
                    fmt::format("Descriptor {} is closed{}, but the base had opened it for its own "
                                "use. {}",
                                context.record(close).index, context.at(close), result),
                    advice});
  }

  static constexpr const char* advice =
      "Close only your own descriptors, and each only once. To close all, do it before you make "
      "the base.";

  StepIndex epoll_closed_at_ = 0;   // the trace does not say whose it was
  ById<StepIndex> pipe_closed_at_;  // by base
};

}  // namespace

std::unique_ptr<Detector> detect_closed_loop_descriptors(DiagnosisContext& context) {
  return std::make_unique<ClosedLoopDescriptors>(context);
}

}  // namespace loopscope
