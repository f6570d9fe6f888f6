#include "explain/diagnosis/accountant.h"

#include <algorithm>
#include <map>

#include "explain/diagnosis/thread_words.h"
#include "model/buffers/queries.h"
#include "model/world/queries.h"
#include "trace/program_words.h"

namespace loopscope {
namespace {

constexpr std::size_t most_listed = 3;

// The first few of a list, and how long it is.
struct Sample {
  std::vector<std::string> items;
  std::size_t total = 0;

  void add(const auto& make_text) {
    if (++total <= most_listed) items.push_back(make_text());
  }
  [[nodiscard]] std::string sentence(std::string_view label) const {
    return total == 0 ? "" : fmt::format("{}: {}. ", label, listed(items, total));
  }
};

std::string without_last_space(std::string text) {
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

}  // namespace

Accountant::Accountant(DiagnosisContext& shared) : Detector(shared) {
  on({Step::wait_ended, Step::wait_timed_out, Step::wait_interrupted, Step::wait_failed,
      Step::poll_resumes, Step::sleep_ends, Step::read_resumes, Step::write_resumes,
      Step::accept_resumes, Step::thread_resumes},
     &Accountant::see_waking);
  on({Step::lock_acquired, Step::callback_wait_over}, [this](const Record& record) {
    if (callback_of(context, record.thread) == 0)
      threads_[record.thread].blocked +=
          context.time_since(context.progress.of(record.thread).latest);
  });
  on({Step::callback}, [this](const Record& call) {
    ++threads_[call.thread].calls;
    Calls& calls = callbacks_[call.value];
    ++calls.count;
    calls.latest = context.step();
  });
  on({Step::callback_returned, Step::callback_abandoned}, &Accountant::see_return);
  on({Step::break_requested, Step::exit_requested}, [this](const Record& record) {
    const bool exits = record.kind == Step::exit_requested;
    requests_[record.base] =
        exits ? context.notes[context.running_callback(record.thread).event].set_at
              : context.step();
  });
  on({Step::loop_entered}, [this](const Record&) { obeyed_request_ = 0; });
  on({Step::stop_obeyed, Step::gotterm_obeyed, Step::break_obeyed},
     [this](const Record& record) { obeyed_request_ = requests_[record.base]; });
  on({Step::loop_returned}, [this](const Record& record) {
    returned_at_ = context.step();
    ran_dry_ = context.progress.of(record.base).ran_dry_at != 0;
    pending_at_return_ = state.base(record.base).event_count;
  });
  on({Step::free_requested}, [this](const Record& record) {
    const BuffereventState& whole = state.buffers.bufferevent(record.subject.object());
    const auto drop = [&](std::int64_t& sum, ObjectId buffer) {
      sum = std::min(sum + state.buffers.buffer(buffer).total_len, largest_size);
    };
    drop(dropped_input_, whole.read.buffer);
    drop(dropped_output_, whole.write.buffer);
  });
  on({Step::io_close, Step::socket_closed}, [this](const Record& close) {
    const Measurement* last = context.measured(close.index);
    if (last && state.world.descriptor(close.index).kind < DescriptorKind::terminal)
      dropped_input_ += std::max(last->unread, 0);
  });
}

void Accountant::see_waking(const Record& record) {
  if (index_of(record.thread) >= state.threads.size() || callback_of(context, record.thread) != 0)
    return;
  const ThreadActivity& doing = state.threads[index_of(record.thread)].doing;
  Spent& spent = threads_[record.thread];
  if (doing.phase == ThreadPhase::asleep) {
    ++spent.waits;
    spent.waiting += record.time() - doing.since;
  } else if (doing.phase == ThreadPhase::blocked) {
    spent.blocked += record.time() - doing.since;
  }
}

void Accountant::see_return(const Record& record) {
  const StepIndex entered = callback_of(context, record.thread);
  if (entered == 0) return;
  const Micros length = context.time_since(entered);
  callbacks_[context.record(entered).value].time += length;
  const std::vector<RunningCallback>& calls = state.threads[index_of(record.thread)].callbacks;
  if (std::ranges::find(calls, false, &RunningCallback::of_library)->entered == entered)
    threads_[record.thread].in_callbacks += length;
}

// With what it is in the middle of.
Accountant::Spent Accountant::spent_by(std::size_t thread) const {
  Spent spent = threads_[thread];
  const ThreadActivity& doing = state.threads[thread].doing;
  if (const StepIndex entered = callback_of(context, ThreadId(thread))) {
    spent.in_callbacks += state.time - context.record(entered).time();
  } else if (doing.phase == ThreadPhase::asleep) {
    ++spent.waits;
    spent.waiting += state.time - doing.since;
  } else if (doing.phase == ThreadPhase::blocked) {
    spent.blocked += state.time - doing.since;
  } else if (waits_in_library(context, ThreadId(thread))) {
    spent.blocked +=
        state.time - context.record(context.progress.of(ThreadId(thread)).latest).time();
  }
  return spent;
}

Account Accountant::account() const {
  if (state.steps == 0) return {};
  return {{"Ending", ending_entry()}, {"Time", time_entry()}, {"Left", leftovers_entry()}};
}

std::string Accountant::ending_entry() const {
  const std::optional<Ending>& ending = context.trace.ending;
  if (!ending || state.steps < context.trace.records.size())
    return "The program has not ended yet. " + threads_text(context);
  const std::string text = ending_text(*ending);
  if (ending->kind == Ending::Kind::exited) return without_last_space(text + ' ' + loop_text());
  const StepIndex last = state.step();
  if (ending->kind != Ending::Kind::signalled || !context.line_of(last))
    return without_last_space(text + ' ' + threads_text(context));
  const ThreadId thread = context.record(last).thread;
  return fmt::format("{} {} is{}{}.", text, capitalised(thread_text(thread)), context.at(last),
                     in_callback_text(context, thread));
}

std::string Accountant::loop_text() const {
  const auto is_running = [](const BaseState& base) { return base.loop.depth > 0; };
  if (std::ranges::any_of(state.bases, is_running)) return "A loop was still running.";
  if (returned_at_ == 0) return state.bases.size() > 1 ? "It never ran a loop." : "";
  const Record& returned = context.record(returned_at_);
  const std::string reason =
      returned.value < 0 ? "with an error"
      : ran_dry_         ? "because no event was left"
      : obeyed_request_ != 0
          ? fmt::format("because of {}{}",
                        context.record(obeyed_request_).kind == Step::break_requested ? "loopbreak"
                                                                                      : "loopexit",
                        context.at(obeyed_request_))
          : "after the one pass that its flags asked for";
  return fmt::format(
      "The loop last returned at step {}, {}{}.", returned_at_, reason,
      !ran_dry_ && pending_at_return_ > 0 ? ", while events were still pending" : "");
}

std::string Accountant::time_entry() const {
  std::string text = fmt::format("{} on the {} clock, in {}. ", time_text(state.time),
                                 clock_text(context.trace.clock),
                                 count_text(static_cast<std::int64_t>(state.steps), "step"));
  std::vector<std::pair<std::size_t, Spent>> threads;
  for (std::size_t thread = 0; thread < state.threads.size(); ++thread)
    threads.emplace_back(thread, spent_by(thread));
  const auto shown = threads.begin() + std::min<std::ptrdiff_t>(std::ssize(threads), most_listed);
  std::ranges::partial_sort(threads, shown, {}, [](const auto& entry) {
    return std::pair(-entry.second.calls - entry.second.waits, entry.first);
  });
  for (const auto& [thread, spent] : std::span(threads.begin(), shown)) {
    std::vector<std::string> parts;
    if (spent.waits > 0)
      parts.push_back(
          fmt::format("{} in {}", time_text(spent.waiting), count_text(spent.waits, "wait")));
    if (spent.calls > 0)
      parts.push_back(fmt::format("{} in {}", time_text(spent.in_callbacks),
                                  count_text(spent.calls, "callback")));
    if (spent.blocked > Micros{}) parts.push_back(time_text(spent.blocked) + " blocked elsewhere");
    if (!parts.empty())
      text +=
          fmt::format("{} spent {}. ", capitalised(thread_text(ThreadId(thread))), listed(parts));
  }
  return without_last_space(text + callbacks_text());
}

std::string Accountant::callbacks_text() const {
  std::map<std::string, Calls> by_name;
  for (std::size_t place = 0; place < callbacks_.size(); ++place) {
    const Calls& calls = callbacks_[place];
    if (calls.count == 0) continue;
    const std::string& function = context.trace.place(PlaceId(place)).function;
    Calls& sum = by_name[function.empty() ? context.trace.subject(context.record(calls.latest)).name
                                          : function];
    sum.count += calls.count;
    sum.time += calls.time;
    const StepIndex running = callback_of(context, context.record(calls.latest).thread);
    if (running == calls.latest) sum.time += state.time - context.record(running).time();
  }
  std::vector<std::pair<std::string, Calls>> busiest(by_name.begin(), by_name.end());
  std::ranges::sort(busiest, {}, [](const auto& entry) {
    return std::tuple(-entry.second.time, -entry.second.count, std::string_view(entry.first));
  });
  Sample sample;
  for (const auto& entry : busiest) {
    sample.add([&] {
      return fmt::format("{} ({}, {})", entry.first, count_text(entry.second.count, "call"),
                         time_text(entry.second.time));
    });
  }
  return sample.sentence("Busiest");
}

std::string Accountant::leftovers_entry() const {
  Sample pending;
  for (std::size_t id = 1; id < state.events.size(); ++id) {
    if (context.is_added(EventId(id)) && state.events[id].life == Life::alive)
      pending.add([&] { return context.name(EventId(id)); });
  }
  Sample unread;
  Sample unsent;
  for (const int descriptor : open_descriptors(state)) {
    const OpenDescriptor& known = state.world.descriptor(descriptor);
    const Measurement* last = context.measured(descriptor);
    if (!last || known.of_library || known.kind >= DescriptorKind::terminal) continue;
    const auto note = [&](Sample& sample, std::int64_t count, std::string_view noun) {
      if (count > 0) {
        sample.add([&] {
          return fmt::format("{} at {}", count_text(count, noun),
                             descriptor_text(context.trace, state, descriptor));
        });
      }
    };
    note(unread, last->unread, "byte");
    note(unread, last->waiting, "connection");
    if (known.peer < 0) note(unsent, last->unsent, "byte");
  }
  for (std::size_t id = 1; id < state.buffers.bufferevents.size(); ++id) {
    const BuffereventState& whole = state.buffers.bufferevents[id];
    if (whole.life != Life::alive || whole.free_requested) continue;
    for (const auto& [sample, buffer] :
         {std::pair(&unread, whole.read.buffer), std::pair(&unsent, whole.write.buffer)}) {
      if (const std::int64_t length = state.buffers.buffer(buffer).total_len; length > 0)
        sample->add([&] {
          return fmt::format("{} in {}", bytes_text(length), context.name(ObjectId(id)));
        });
    }
  }
  Sample dropped;
  if (dropped_input_ > 0) dropped.add([&] { return bytes_text(dropped_input_) + " of input"; });
  if (dropped_output_ > 0) dropped.add([&] { return bytes_text(dropped_output_) + " of output"; });
  const std::string text = pending.sentence("Pending") + unread.sentence("Unread") +
                           unsent.sentence("Unsent") +
                           dropped.sentence("Dropped by a free or a close");
  const std::vector<int> open = open_descriptors(state);
  const bool is_all_known = std::ranges::all_of(open, [&](int descriptor) {
    return state.world.descriptor(descriptor).of_library || context.measured(descriptor);
  });
  if (!is_all_known)
    return (text.empty() ? "No event is pending. " : text) +
           "What some descriptors hold is not known.";
  return text.empty() ? "Nothing is pending, unread or unsent." : without_last_space(text);
}

}  // namespace loopscope
