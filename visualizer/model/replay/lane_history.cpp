#include "model/replay/lane_history.h"

#include <algorithm>

#include "model/world/queries.h"
#include "trace/bits.h"

namespace loopscope {

using ClientWait = ClientStretch::Kind;

const ThreadStretch* LaneHistory::stretch_at(ThreadId thread, StepIndex step) const {
  if (index_of(thread) >= threads.size()) return nullptr;
  const std::vector<ThreadStretch>& all = threads[index_of(thread)];
  const auto after = std::ranges::upper_bound(all, step, {}, &ThreadStretch::step);
  return after == all.begin() ? nullptr : &*std::prev(after);
}

std::optional<ThreadId> LaneHistory::loop_thread(BaseId base, StepIndex step) const {
  const auto entries = loop_threads_.find(base);
  if (entries == loop_threads_.end()) return std::nullopt;
  const auto after = std::ranges::upper_bound(entries->second, step, {}, &LoopEntry::step);
  if (after == entries->second.begin()) return std::nullopt;
  return std::prev(after)->thread;
}

bool LaneHistory::is_loop_thread(ThreadId thread, StepIndex step) const {
  return std::ranges::any_of(
      loop_threads_, [&](const auto& base) { return loop_thread(base.first, step) == thread; });
}

std::optional<std::size_t> LaneHistory::client_number(const std::string& name) const {
  const auto found = client_numbers_.find(name);
  if (found == client_numbers_.end()) return std::nullopt;
  return found->second;
}

std::optional<std::size_t> LaneHistory::client_of(EventId event) const {
  const auto found = event_clients_.find(event);
  return found == event_clients_.end() ? std::nullopt : found->second;
}

void LaneHistory::note(const Trace& trace, StepIndex step, const State& after) {
  const Record& record = trace.records[step];
  const auto at = static_cast<std::uint32_t>(step);
  if (record.kind == Step::outside_action || record.kind == Step::client_received ||
      record.kind == Step::client_saw_close) {
    return note_client(trace, at, record);
  }
  if (record.kind == Step::event_set && !clients.empty()) {
    const OpenDescriptor& watched = after.world.descriptor(record.index);
    const auto client = watched.open && (record.value & condition::signal) == 0
                            ? client_number(client_name(trace, after, watched.client))
                            : std::nullopt;
    const auto entry = event_clients_.try_emplace(record.event(), client).first;
    if (entry->second != client) entry->second.reset();
  }
  note_thread(at, record, after);
  if (threads.size() > 1) note_hand_over(at, record, after);
}

void LaneHistory::note_thread(std::uint32_t step, const Record& record, const State& after) {
  const std::size_t thread = index_of(record.thread);
  if (thread >= threads.size()) {
    threads.resize(thread + 1);
    open_loops_.resize(thread + 1);
  }
  std::vector<ThreadStretch>& stretches = threads[thread];
  std::vector<std::uint32_t>& loops = open_loops_[thread];
  const auto begin = [&](Doing doing, Method method = Method::none) {
    stretches.push_back({step, step, doing, method});
  };

  switch (record.kind) {
    case Step::wait_begins: return begin(Doing::asleep, after.base(record.base).method);
    case Step::poll_blocks: {
      const bool known = record.index > 0 && record.index <= static_cast<int>(Method::select);
      return begin(Doing::asleep, known ? static_cast<Method>(record.index) : Method::none);
    }
    case Step::sleep_begins:
    case Step::read_blocks:
    case Step::write_blocks:
    case Step::accept_blocks:
    case Step::thread_blocks:
    case Step::callback_awaited: return begin(Doing::blocked);
    case Step::lock_requested:
      if (after.base(record.base).modern.threads.lock_holder) return begin(Doing::blocked);
      break;
    case Step::thread_ended: return begin(Doing::ended);
    case Step::loop_entered: {
      loops.push_back(step);
      std::vector<LoopEntry>& entries = loop_threads_[record.base];
      if (entries.empty() || entries.back().thread != record.thread)
        entries.push_back({step, record.thread});
      break;
    }
    case Step::loop_returned:
    case Step::loop_abandoned:
      if (!loops.empty()) loops.pop_back();
      break;
    case Step::wait_ended:
    case Step::wait_timed_out:
    case Step::wait_interrupted:
    case Step::wait_failed:
    case Step::poll_resumes:
    case Step::sleep_ends:
    case Step::read_resumes:
    case Step::write_resumes:
    case Step::accept_resumes:
    case Step::thread_resumes:
    case Step::io_connect:
    case Step::callback_wait_over:
    case Step::lock_acquired:
    case Step::callback:
    case Step::callback_returned:
    case Step::callback_abandoned: break;
    default:
      if (!stretches.empty()) return;
  }

  // It is awake, in whichever it entered last: a loop or a callback of the program's.
  ThreadStretch awake{step, loops.empty() ? 0 : loops.back(),
                      loops.empty() ? Doing::own_code : Doing::loop_work};
  if (thread < after.threads.size()) {
    for (const RunningCallback& call : after.threads[thread].callbacks) {
      if (!call.of_library && call.entered >= awake.cause)
        awake = {step, static_cast<std::uint32_t>(call.entered), Doing::callback};
    }
  }
  if (stretches.empty() || stretches.back().doing != awake.doing ||
      stretches.back().cause != awake.cause) {
    stretches.push_back(awake);
  }
}

void LaneHistory::note_client(const Trace& trace, std::uint32_t step, const Record& record) {
  const Action* action = nullptr;
  if (record.kind == Step::outside_action) {
    action = &trace.actions[static_cast<std::size_t>(record.value)].action;
    if (!action->is_by_client() || record.index > static_cast<int>(Outcome::unrepeatable)) {
      return;
    }
  }
  const std::string& name =
      action != nullptr ? action->client : trace.texts[static_cast<std::size_t>(record.index)];
  const auto [entry, is_new] = client_numbers_.try_emplace(name, clients.size());
  if (is_new) clients.push_back({.name = name});
  ClientLane& client = clients[entry->second];
  client.steps.push_back(step);
  if (action != nullptr && action->kind == Action::Kind::client_end_stream) return;

  const auto is_in = [&](ClientWait kind) {
    return !client.stretches.empty() && client.stretches.back().until == UINT32_MAX &&
           client.stretches.back().kind == kind;
  };
  const auto finish = [&](ClientWait kind, ClientWait as) {
    if (is_in(kind)) client.stretches.back() = {client.stretches.back().step, step, as};
  };
  if (record.kind == Step::client_received)
    return finish(ClientWait::unanswered, ClientWait::answered);
  if (action != nullptr && action->kind == Action::Kind::client_send) {
    if (!is_in(ClientWait::unanswered) && !is_in(ClientWait::not_reading))
      client.stretches.push_back({step});
  } else if (action != nullptr && action->kind == Action::Kind::client_resume) {
    finish(ClientWait::not_reading, ClientWait::not_reading);
  } else {
    finish(ClientWait::unanswered, ClientWait::unanswered);
    finish(ClientWait::not_reading, ClientWait::not_reading);
    if (action != nullptr && action->kind == Action::Kind::client_stall)
      client.stretches.push_back({.step = step, .kind = ClientWait::not_reading});
  }
}

void LaneHistory::note_hand_over(std::uint32_t step, const Record& record, const State& after) {
  const auto give = [&](HandOver::Kind kind, BaseId base, std::int32_t fd) {
    const std::optional<ThreadId> to = loop_thread(base, step);
    if (to && *to != record.thread && after.base(base).loop.depth > 0)
      hand_overs.push_back({step, kind, record.thread, *to, base, fd});
  };
  if (record.kind == Step::notify_written && record.value == 0) {
    give(HandOver::Kind::wake_up, record.base, -1);
  } else if (record.kind == Step::activated ||
             (record.kind == Step::flag_set &&
              (record.index == flag::inserted || record.index == flag::timeout))) {
    give(HandOver::Kind::event, record.base, -1);
  } else if (record.kind == Step::io_write || record.kind == Step::write_resumes) {
    const OpenDescriptor& written = after.world.descriptor(record.index);
    const auto read = static_cast<std::size_t>(
        written.kind == DescriptorKind::eventfd ? record.index : written.peer);
    for (std::size_t base = 1; base < after.bases.size() && written.last_call.result > 0; ++base) {
      const std::vector<DescriptorState>& known = after.bases[base].descriptors;
      if (read < known.size() && (known[read].watched & condition::read) != 0)
        give(HandOver::Kind::message, static_cast<BaseId>(base), record.index);
    }
  } else if (record.kind == Step::io_accept || record.kind == Step::accept_resumes) {
    accepted_by_[after.world.descriptor(record.index).last_call.result] = record.thread;
  } else if (record.kind == Step::io_close) {
    accepted_by_.erase(record.index);
  } else if (record.kind == Step::descriptor_watched) {
    const auto accepted = accepted_by_.extract(record.index);
    if (accepted && accepted.mapped() != record.thread) {
      hand_overs.push_back({step, HandOver::Kind::descriptor, accepted.mapped(), record.thread,
                            record.base, record.index});
    }
  }
}

}  // namespace loopscope
