#include "explain/why/past.h"

#include <fmt/format.h>

#include <algorithm>

#include "explain/why/traffic.h"
#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {

bool is_one_of(const Record& record, Past::Kinds kinds) {
  const Step kind = record.kind;
  return std::ranges::find(kinds, kind) != kinds.end();
}

void mention(Reason& reason, EventId event, Past::Found step) {
  constexpr std::size_t most_named = 12;
  if (reason.others.size() < most_named) {
    reason.others.push_back({event, step});
  } else {
    ++reason.others_left;
  }
}

Past::Found Past::last_own(StepIndex end, Kinds kinds, StepIndex start) const {
  return last(
      end,
      [&](const Record& record) { return record.event() == event && is_one_of(record, kinds); },
      start);
}

Past::Found Past::last_flag_change(StepIndex end, Step kind, int bits) const {
  return last(end, [&](const Record& record) {
    return record.event() == event && record.kind == kind && (record.index & bits) != 0;
  });
}

std::string Past::call_text(StepIndex step) const {
  std::string_view called = "the library";
  PlaceId id = (*this)[step].place;
  for (; id != PlaceId::none && !trace.place(id).in_program; id = trace.place(id).caller)
    called = trace.place(id).function;
  const std::string& caller = trace.place(id).function;
  return fmt::format("{} called {}", caller.empty() ? "The program" : caller, called);
}

Reason Past::reason(std::string title, std::string text, StepIndex step) const {
  const Record& record = (*this)[step];
  const bool programs = record.kind == Step::callback || !by_loop(record);
  return {std::move(title), std::move(text), step,
          programs ? program_line(trace, record) : std::nullopt};
}

std::optional<Micros> Past::deadline_before(StepIndex end) const {
  const Found set = last_own(end, {Step::deadline_set, Step::deadline_corrected,
                                   Step::add_deadline_absolute, Step::add_deadline_common});
  if (!set) return std::nullopt;
  return replay_.state().base((*this)[*set].base).since_start(Micros{(*this)[*set].value});
}

void Past::add_deadline_links(std::vector<Reason>& chain, StepIndex end) const {
  const Found added = last(end, [&](const Record& record) {
    const bool gives_time =
        record.kind == Step::deadline_set || (record.kind == Step::add_begins && record.index != 0);
    return record.event() == event && gives_time && !by_loop(record);
  });
  if (added) chain.push_back(reason("Added", call_text(*added) + " with a timeout.", *added));

  const Found joined = last_own(end, {Step::heap_pushed, Step::common_joined, Step::heap_lifted});
  const std::optional<Micros> deadline = deadline_before(end);
  if (!joined || !deadline) return;
  const std::string where = fmt::format(
      "joined {}, with a deadline of {}.",
      (*this)[*joined].kind == Step::common_joined ? "a common-timeout list" : "the heap",
      time_text(*deadline));
  chain.push_back(
      {"Registered",
       (by_loop((*this)[*joined]) ? "The loop added it again by itself. It " : "It ") + where,
       joined});
}

void Past::add_watch_links(std::vector<Reason>& chain, StepIndex end) const {
  const Found inserted = last_flag_change(end, Step::flag_set, flag::inserted);
  const Found set_up = inserted ? last_own(*inserted, {Step::event_set}) : std::nullopt;
  if (!set_up) return;
  const Found began = last_own(
      *inserted, {Step::add_begins, Step::descriptor_watched, Step::signal_list_joined}, *set_up);
  const StepIndex added = began.value_or(*inserted);
  chain.push_back(reason("Added", call_text(added) + ".", added));

  const Record& fields = (*this)[*set_up];
  const int conditions = static_cast<int>(fields.value) & ~condition::persist;
  if ((conditions & condition::signal) == 0 &&
      last_own(*inserted, {Step::add_evmap_unchanged}, added)) {
    chain.push_back({"Registered",
                     fmt::format("The evmap had fd {} as watched already, so the back end was not "
                                 "told.",
                                 fields.index),
                     inserted});
    return;
  }
  chain.push_back({"Registered",
                   (conditions & condition::signal) != 0
                       ? fmt::format("It joined the list for {}.", signal_text(fields.index))
                       : fmt::format("The back end began to watch fd {} for {}.", fields.index,
                                     conditions_text(conditions)),
                   inserted});
}

// The step that entered the callback which this step's thread is in.
Past::Found Past::callback_around(StepIndex step) const {
  int finished = 0;
  return last(step, [&](const Record& record) {
    if (record.thread != (*this)[step].thread) return false;
    if (record.kind == Step::callback_returned || record.kind == Step::callback_abandoned)
      ++finished;
    return record.kind == Step::callback && finished-- == 0;
  });
}

Reason Past::activator_link(StepIndex step, std::string_view outcome) const {
  const ThreadId thread = (*this)[step].thread;
  const Found around = callback_around(step);
  Reason link = reason("Activated",
                       fmt::format("{}{}{}{}.", call_text(step),
                                   thread == ThreadId::first ? "" : " on " + thread_text(thread),
                                   outcome, around ? ", from the callback of this event" : ""),
                       step);
  if (around) mention(link, (*this)[*around].event(), around);
  return link;
}

Reason Past::due_link(StepIndex due) const {
  Reason link{"Due", "The loop saw that its deadline had come.", due};
  const std::optional<Micros> deadline = deadline_before(due);
  const Record& noticed = (*this)[due];
  const Micros now = replay_.state().base(noticed.base).since_start(Micros{noticed.value});
  if (!deadline || now <= *deadline) return link;

  link.text = fmt::format("The loop saw that at {}, which is {} late.", time_text(now),
                          time_text(now - *deadline));
  const Found then = last(due, [&](const Record& record) {
    return record.thread == noticed.thread && record.time() <= *deadline;
  });
  if (const Found busy = then ? callback_around(*then + 1) : std::nullopt) {
    link.text += " When the deadline passed, this callback was running.";
    mention(link, (*this)[*busy].event(), busy);
  }
  return link;
}

void Past::add_signal_links(std::vector<Reason>& chain, StepIndex noticed) const {
  const Record& taken = (*this)[noticed];
  const Found caught = last(noticed, [&](const Record& record) {
    return is_one_of(record, {Step::signal_counted, Step::signal_byte_written}) &&
           record.index == taken.index;
  });
  const std::string signal = signal_text(taken.index);
  if (caught) {
    chain.push_back(
        {"Signalled", signal + " arrived. The handler only left word for the loop.", caught});
  }
  chain.push_back(
      {"Noticed",
       fmt::format("The loop found {} {}.",
                   caught ? "that " + signal + " had come"
                          : "the number of " + signal +
                                " in its pipe, though no handler of this process wrote it,",
                   taken.value == 1 ? "once" : count_text(taken.value, "time")),
       noticed});
}

void Past::add_ready_links(std::vector<Reason>& chain, StepIndex ready) const {
  const int fd = (*this)[ready].index;
  const int conditions = static_cast<int>((*this)[ready].value);
  std::string text =
      fmt::format("The wait reported fd {} as ready for {}.", fd, conditions_text(conditions));
  if (!trace.observations.empty()) {
    const State then = replay_.state_at(ready);
    const int wanted = conditions & then.event(event).ev_events;
    if ((wanted & (condition::read | condition::closed)) != 0)
      add_sender_links(chain, trace, then, fd);
    text += holdings_text(trace, then, fd, wanted);
  }
  chain.push_back({"Ready", std::move(text), ready});
}

void Past::add_cause_links(std::vector<Reason>& chain, StepIndex activation) const {
  const Record& joined = (*this)[activation];
  if (!by_loop(joined)) {
    if (const Found set_up = last_own(activation, {Step::event_set})) {
      chain.push_back(reason("Set up", call_text(*set_up) + ".", *set_up));
    }
    return chain.push_back(activator_link(activation, ""));
  }

  const Found cause = last(activation, [&](const Record& record) {
    return record.thread == joined.thread &&
           is_one_of(record, {Step::timer_due, Step::common_due, Step::descriptor_ready,
                              Step::signal_count_taken, Step::signal_delivered,
                              Step::later_promoted, Step::iteration});
  });
  if (!cause) return;
  const Record& noticed = (*this)[*cause];
  switch (noticed.kind) {
    case Step::timer_due:
    case Step::common_due:
      add_deadline_links(chain, *cause);
      return chain.push_back(due_link(*cause));
    case Step::descriptor_ready:
      add_watch_links(chain, *cause);
      return add_ready_links(chain, *cause);
    case Step::signal_count_taken:
    case Step::signal_delivered:
      add_watch_links(chain, *cause);
      return add_signal_links(chain, *cause);
    case Step::later_promoted:
      if (const Found put_off = last_own(*cause, {Step::later_joined}))
        chain.push_back(activator_link(*put_off, ", which put it off to the next iteration"));
      return;
    default: return;
  }
}

void Past::add_activation_links(std::vector<Reason>& chain, StepIndex activation) const {
  add_cause_links(chain, activation);
  chain.push_back(
      {"Queued", fmt::format("It joined active queue {}.", (*this)[activation].index), activation});
}

}  // namespace loopscope
