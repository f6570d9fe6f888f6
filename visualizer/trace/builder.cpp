#include "trace/builder.h"

#include <fmt/format.h>

#include <limits>

#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {
namespace {

constexpr std::string_view unknown_callback = "event";

bool is_return(Step kind) {
  return kind == Step::callback_returned || kind == Step::library_callback_returned;
}

// What tells the event of this event_set step from another with the same callback.
std::string distinction_of(const Record& step) {
  if ((step.value & condition::signal) != 0) return signal_text(step.index);
  const bool watches = (step.value & (condition::read | condition::write | condition::closed)) != 0;
  return watches && step.index >= 0 ? fmt::format("fd {}", step.index) : "";
}

// For an event whose callback has no symbol, and so only a number.
std::string purpose_of(const Record& step) {
  const std::string subject = distinction_of(step);
  if (subject.empty()) return "timer";
  if ((step.value & condition::signal) != 0) return subject + " watcher";
  return subject + ((step.value & condition::read) != 0 ? " reader" : " writer");
}

}  // namespace

void TraceBuilder::identify(Record& record, Address event, Address base) {
  const Step kind = record.kind;
  if (kind == Step::base_new) add_base(base, record.value);
  record.base = base_of_step(base);
  record.event = EventId::none;
  if (is_return(kind)) return follow_calls(record);
  if (event != 0) identify_event(record, event);
  latest_subject_ = {event, base, record.event, record.base};
  if (kind == Step::callback || kind == Step::library_callback) follow_calls(record);
  if (kind == Step::base_freed) forget_events_in_base(base);
}

void TraceBuilder::add(const Report& report, Micros time, ThreadId thread) {
  const PlaceId where = place({.function = report.site.function,
                               .file = file(report.site.file, false),
                               .line = report.site.line});
  add(RawStep{report.step, report.index, report.value, address_of(report.event),
              address_of(report.base), where, thread, time});
}

void TraceBuilder::introduce(Address event, Address callback) {
  Slot& slot = slot_to_change(event);
  namings_[event].callback = callback;
  if (!slot.alive) slot.id = EventId::none;
}

void TraceBuilder::alias(Address event, Address callback) {
  Slot& slot = slot_to_change(event);
  namings_[event].alias = callback;
  if (!slot.alive) slot.id = EventId::none;
}

void TraceBuilder::name(Address event, std::string_view name) {
  if (name.empty()) return;
  Slot& slot = slot_to_change(event);
  Naming& naming = namings_[event];
  if (!slot.alive) {
    naming.next_name = name;
    return;
  }
  if (std::exchange(naming.named, true)) {
    slot.just_renamed = true;
    naming.former_name = trace_.event(slot.id).name;
    naming.next_name = name;
  }
  rename(slot.id, std::string(name));
}

void TraceBuilder::forget(Address event) {
  if (slots_.at(event).alive) end_life(slot_to_change(event), event, {});
}

PlaceId TraceBuilder::place(const Place& place) {
  const auto [entry, is_new] =
      places_.try_emplace({place.caller, place.file, place.line, place.in_program, place.function},
                          static_cast<PlaceId>(trace_.places.size()));
  if (is_new) trace_.places.push_back(place);
  return entry->second;
}

FileId TraceBuilder::file(const std::string& name, bool in_program) {
  const auto [entry, is_new] = files_.try_emplace(name, static_cast<FileId>(trace_.files.size()));
  if (is_new) trace_.files.push_back({.name = name, .in_program = in_program});
  return entry->second;
}

EventId TraceBuilder::event_at(Address event) const {
  return slots_.at(event).id;
}

BaseId TraceBuilder::base_at(Address inside) const {
  const auto after = bases_.upper_bound(inside);
  if (after == bases_.begin()) return BaseId::none;
  const BaseRange& range = std::prev(after)->second;
  return inside < range.end ? range.id : BaseId::none;
}

// Steps come in runs about one base, so the latest answer is kept at hand.
inline BaseId TraceBuilder::base_of_step(Address inside) {
  if (latest_base_.first != inside) latest_base_ = {inside, base_at(inside)};
  return latest_base_.second;
}

TraceBuilder::Slot& TraceBuilder::slot_to_change(Address event) {
  latest_subject_ = {};
  return slots_.to_change(event);
}

// A step about a freed event is still that event's, until another is set up in its place.
inline void TraceBuilder::identify_event(Record& record, Address event) {
  Slot& slot = slots_.to_change(event);
  if (slot.id == EventId::none || (record.kind == Step::event_set && !slot.alive))
    begin_life(slot, event);
  if (record.kind == Step::event_set) set_up(slot.id, event, record);
  if (record.kind == Step::event_freed || record.kind == Step::memory_freed) {
    end_life(slot, event, record);
  } else if (slot.just_renamed) {
    slot.just_renamed = false;
    namings_[event].next_name.clear();
  }
  record.event = slot.id;
  if (record.base == BaseId::none) record.base = slot.base;
  slot.base = record.base;
}

void TraceBuilder::begin_life(Slot& slot, Address event) {
  slot = {.id = static_cast<EventId>(trace_.events.size()), .alive = true};
  trace_.events.emplace_back();
  Naming& naming = namings_[event];
  naming.set_up = false;
  naming.named = !naming.next_name.empty();
  describe(slot.id, naming.alias != 0 ? naming.alias : naming.callback);
  rename(slot.id,
         naming.named ? std::exchange(naming.next_name, {}) : trace_.event(slot.id).callback);
}

void TraceBuilder::set_up(EventId id, Address event, const Record& step) {
  Naming& naming = namings_[event];
  const Address callback = naming.alias != 0 ? naming.alias : naming.callback;
  naming.alias = naming.callback = 0;
  if (std::exchange(naming.set_up, true)) return;
  describe(id, callback);
  if (const std::string& function = trace_.event(id).callback; !naming.named) {
    const bool nameless = function.starts_with(nameless_function);
    rename(id, nameless ? purpose_of(step) : function, nameless ? "" : distinction_of(step));
  }
  if (base_at(event) != BaseId::none) {
    events_in_base_[std::prev(bases_.upper_bound(event))->first].push_back(event);
  }
}

// That a local variable is gone is learnt only when the next one is set up in its place. A second
// name given just before that was meant for the newcomer.
void TraceBuilder::end_life(Slot& slot, Address event, const Record& step) {
  slot.alive = false;
  if (!std::exchange(slot.just_renamed, false)) return;
  Naming& naming = namings_[event];
  if (step.kind == Step::memory_freed && step.index != 0) {
    rename(slot.id, naming.former_name);
  } else {
    naming.next_name.clear();
  }
}

// A freed base keeps its range until the memory holds another, so that a late use names it.
void TraceBuilder::add_base(Address start, std::int64_t size) {
  const Address end = start + static_cast<Address>(std::max<std::int64_t>(size, 1));
  latest_base_ = {0, BaseId::none};
  auto old = bases_.upper_bound(start);
  if (old != bases_.begin() && std::prev(old)->second.end > start) --old;
  while (old != bases_.end() && old->first < end) old = bases_.erase(old);
  if (start == 0 || base_count_ == std::numeric_limits<std::uint16_t>::max()) return;
  bases_[start] = {end, static_cast<BaseId>(++base_count_)};
}

void TraceBuilder::forget_events_in_base(Address inside) {
  if (base_at(inside) == BaseId::none) return;
  auto members = events_in_base_.extract(std::prev(bases_.upper_bound(inside))->first);
  if (members.empty()) return;
  for (const Address event : members.mapped()) forget(event);
}

// When a callback returns its event may be gone, and another may have its address.
inline void TraceBuilder::follow_calls(Record& record) {
  if (index_of(record.thread) >= calls_.size()) calls_.resize(index_of(record.thread) + 1);
  std::vector<Call>& calls = calls_[index_of(record.thread)];
  if (!is_return(record.kind)) {
    calls.push_back({record.event, record.base});
    const auto function = static_cast<Address>(record.value);
    if (latest_function_.first != function) latest_function_ = {function, function_at(function)};
    record.value = static_cast<std::int64_t>(latest_function_.second);
  } else if (!calls.empty()) {
    record.event = calls.back().event;
    record.base = calls.back().base;
    calls.pop_back();
  }
}

PlaceId TraceBuilder::function_at(Address address) {
  if (address == 0 || !find_function_) return PlaceId::none;
  const auto [entry, is_new] = functions_.try_emplace(address, PlaceId::none);
  if (is_new) {
    const Place function = find_function_(address);
    if (!function.function.empty()) entry->second = place(function);
  }
  return entry->second;
}

void TraceBuilder::describe(EventId id, Address callback) {
  const Place& function = trace_.place(function_at(callback));
  EventInfo& info = trace_.events[index_of(id)];
  if (function.function.empty()) {
    if (info.callback.empty()) info.callback = unknown_callback;
    return;
  }
  info.callback = function.function;
  info.callback_file = function.in_program ? function.file : FileId::none;
  info.callback_line = function.in_program ? function.line : 0;
}

// The first to want a name gets it, and a later one never changes that.
void TraceBuilder::rename(EventId id, const std::string& wanted, const std::string& distinction) {
  std::string& name = trace_.events[index_of(id)].name;
  names_.erase(name);
  int& twins = twins_[wanted];
  // A number that the event was given a moment ago is free again.
  if (name == fmt::format("{}#{}", wanted, twins + 1)) --twins;

  std::string chosen = wanted;
  if (names_.contains(chosen) && !distinction.empty()) {
    chosen = fmt::format("{} ({})", wanted, distinction);
  }
  while (names_.contains(chosen)) chosen = fmt::format("{}#{}", wanted, ++twins + 1);
  names_.emplace(chosen, id);
  name = std::move(chosen);
  if (changed_.empty() || changed_.back() != id) changed_.push_back(id);
}

}  // namespace loopscope
