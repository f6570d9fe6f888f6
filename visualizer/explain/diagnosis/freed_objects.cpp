// used-after-free: the program gives the library something that the library has freed for it.
#include "explain/diagnosis/detector.h"

namespace loopscope {
namespace {

class FreedObjects final : public Detector {
 public:
  explicit FreedObjects(DiagnosisContext& shared) : Detector(shared) {
    on({Step::add_begins, Step::del_begins, Step::result_set, Step::flag_set,
        Step::nothing_to_delete, Step::event_freed, Step::object_freed, Step::free_requested,
        Step::reference_taken, Step::callbacks_set, Step::directions_enabled,
        Step::directions_disabled, Step::low_mark_set, Step::idle_timeout_set, Step::buffer_grew,
        Step::buffer_shrank, Step::listener_switched},
       &FreedObjects::see_use);
    on({Step::event_freed, Step::object_freed},
       [this](const Record& record) { end_of(record.subject).freed_at = context.step(); });
    on({Step::free_requested},
       [this](const Record& record) { end_of(record.subject).requested_at = context.step(); });
  }

 private:
  // A bufferevent is freed some time after the program has asked for that.
  struct End {
    StepIndex requested_at = 0;
    StepIndex freed_at = 0;
  };

  End& end_of(Thing thing) {
    return thing.object() != ObjectId::none ? objects_[thing.object()] : events_[thing.event()];
  }

  void see_use(const Record& use) {
    const End end = end_of(use.subject);
    const bool is_freed_again = use.kind == Step::free_requested && end.requested_at != 0;
    if ((end.freed_at == 0 && !is_freed_again) || use.subject == Thing{} ||
        context.reaches(Reach::corrupts))
      return;
    const Thing owner = context.trace.first_identity(use.subject).owner;
    const Thing whole = owner != Thing{} ? owner : use.subject;
    const StepIndex request = end_of(whole).requested_at;
    const StepIndex freed_at = request != 0 ? request : end.freed_at;
    context.report(
        {Pitfall::used_after_free, context.step(), whole.event(), context.line_of(context.step()),
         fmt::format("The program {} {}{}, but it had freed that{}, at step {}.",
                     is_freed_again ? "frees" : "uses",
                     whole.object() != ObjectId::none ? context.name(whole.object())
                                                      : context.name(whole.event()),
                     context.at(context.step()), context.at(freed_at), freed_at),
         "When you free it, clear every pointer to it, and delete the timers that would use it."});
  }

  ById<End> events_;
  ById<End> objects_;
};

}  // namespace

std::unique_ptr<Detector> detect_freed_objects(DiagnosisContext& context) {
  return std::make_unique<FreedObjects>(context);
}

}  // namespace loopscope
