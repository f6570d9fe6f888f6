#include "trace/builder.h"

#include <fmt/format.h>

#include <limits>
#include <system_error>

#include "trace/bits.h"
#include "trace/words.h"

namespace loopscope {
namespace {

constexpr std::string_view unknown_callback = "event";
constexpr int highest_errno = 133;

// What tells an event from another with the same callback.
std::string distinction_of(std::int64_t ev_events, int ev_fd) {
  if ((ev_events & condition::signal) != 0) return signal_text(ev_fd);
  const bool watches = (ev_events & (condition::read | condition::write | condition::closed)) != 0;
  return watches && ev_fd >= 0 ? fmt::format("fd {}", ev_fd) : "";
}

// An event whose callback has no symbol, and so only a number, is called after what it waits for.
WantedName name_for(const std::string& callback, std::int64_t ev_events, int ev_fd) {
  const std::string subject = distinction_of(ev_events, ev_fd);
  if (!callback.starts_with(nameless_function)) return {callback, subject};
  if (subject.empty()) return {"timer"};
  if ((ev_events & condition::signal) != 0) return {subject + " watcher"};
  return {subject + ((ev_events & condition::read) != 0 ? " reader" : " writer")};
}

std::string_view role_text(PartRole role) {
  switch (role) {
    case PartRole::ev_read: return "ev_read";
    case PartRole::ev_write: return "ev_write";
    case PartRole::input: return "input";
    case PartRole::output: return "output";
    case PartRole::deferred: return "deferred";
    default: return "listener";
  }
}

}  // namespace

TraceBuilder::TraceBuilder(Trace& trace, FindFunction find_function)
    : trace_(trace), find_function_(std::move(find_function)) {
  for (int error = 0; error <= highest_errno; ++error)
    trace_.errors.push_back(std::generic_category().message(error));
}

void TraceBuilder::add(const RawStep& step) {
  if (step.kind == Step::base_new) add_base(step.base, step.value);
  Record& record = trace_.records.emplace_back(Record{.time_us = step.time.count(),
                                                      .kind = step.kind,
                                                      .value = step.value,
                                                      .index = step.index,
                                                      .place = step.place,
                                                      .base = base_of_step(step.base),
                                                      .thread = step.thread});
  if (leaves_callback(step.kind)) {
    leave_call(record);
  } else if (step.event != 0) {
    identify_subject(record, step.event);
  }
  if (enters_callback(step.kind)) enter_call(record);
  if (step.kind == Step::base_freed) forget_events_in_base(step.base);
  ++steps_;
}

void TraceBuilder::add(const Report& report, Micros time, ThreadId thread) {
  const PlaceId where = place({.function = report.site.function,
                               .file = file(report.site.file, false),
                               .line = report.site.line});
  add(RawStep{report.step, report.index, report.value, address_of(report.event),
              address_of(report.base), where, thread, time});
}

void TraceBuilder::introduce(Address event, Address callback) {
  namings_[event].callback = callback;
  if (Slot& slot = slots_.to_change(event); !slot.alive) slot.thing = {};
}

void TraceBuilder::alias(Address event, Address callback) {
  Naming& naming = namings_[event];
  const Address former = std::exchange(naming.alias, callback);
  Slot& slot = slots_.to_change(event);
  if (!slot.alive) {
    slot.thing = {};
    return;
  }
  const bool is_object = slot.thing.object() != ObjectId::none;
  if ((!is_object && naming.role.empty()) || former == callback) return;
  const Since since = former == 0 ? Since::start : Since::now;
  name_after_callback(slot, naming, callback, since);
  if (is_object) name_object(event, since);
}

// A first name holds from the event's beginning, and a second from now on.
void TraceBuilder::name(Address event, std::string_view name) {
  if (name.empty()) return;
  Slot& slot = slots_.to_change(event);
  Naming& naming = namings_[event];
  if (!slot.alive) {
    naming.next_name = name;
    return;
  }
  const bool is_second = std::exchange(naming.named, true);
  if (is_second) {
    slot.just_renamed = true;
    naming.former_name = names_.latest(slot.thing).name;
    naming.next_name = name;
  }
  rename(slot.thing, std::string(name), is_second ? Since::now : Since::start);
}

void TraceBuilder::begin_object(Address object, const std::string& kind) {
  const Thing thing = static_cast<ObjectId>(trace_.objects.size());
  trace_.objects.push_back({.name = names_.choose(thing, {kind}, Since::now), .kind = kind});
  slots_.to_change(object) = {.thing = thing, .alive = true};
  namings_[object] = {.named = true};
}

void TraceBuilder::set_owner(Address part, Address owner) {
  const Slot& slot = slots_.at(part);
  if (!slot.alive) return;
  namings_[part].owner = owner;
  Identity identity = names_.latest(slot.thing);
  const bool had_none = std::exchange(identity.owner, slots_.at(owner).thing) == Thing{};
  names_.set(slot.thing, std::move(identity), had_none ? Since::start : Since::now, steps_);
}

void TraceBuilder::check_callback(Address event, Address callback) {
  Slot& slot = slots_.to_change(event);
  if (slot.thing == Thing{}) begin_life(slot, event);
  if (!slot.alive || std::exchange(slot.ev_callback, callback) == callback) return;
  name_after_callback(slot, namings_[event], callback,
                      slot.callback == 0 ? Since::start : Since::now);
}

void TraceBuilder::forget(Address event) {
  if (slots_.at(event).alive) end_life(slots_.to_change(event), event, {});
}

PlaceId TraceBuilder::place(const Place& place) {
  const auto [entry, is_new] =
      places_.try_emplace(place, static_cast<PlaceId>(trace_.places.size()));
  if (is_new) trace_.places.push_back(place);
  return entry->second;
}

FileId TraceBuilder::file(const std::string& name, bool in_program) {
  const auto [entry, is_new] = files_.try_emplace(name, static_cast<FileId>(trace_.files.size()));
  if (is_new) trace_.files.push_back({.name = name, .in_program = in_program});
  return entry->second;
}

EventId TraceBuilder::event_at(Address event) const {
  return slots_.at(event).thing.event();
}

BaseId TraceBuilder::base_at(Address inside) const {
  const auto after = bases_.upper_bound(inside);
  if (after == bases_.begin()) return BaseId::none;
  const BaseRange& range = std::prev(after)->second;
  return inside < range.end ? range.id : BaseId::none;
}

// Steps come in runs about one base, so the latest answer is kept at hand.
BaseId TraceBuilder::base_of_step(Address inside) {
  if (latest_base_.first != inside) latest_base_ = {inside, base_at(inside)};
  return latest_base_.second;
}

// A step about a freed event is still that event's, until another is set up in its place.
void TraceBuilder::identify_subject(Record& record, Address address) {
  Slot& slot = slots_.to_change(address);
  const Step kind = record.kind;
  if (slot.thing == Thing{} || (kind == Step::event_set && !slot.alive)) begin_life(slot, address);
  if (kind == Step::event_set) set_up(slot, address, record);
  if (kind == Step::part_joined) join_owner(slot, address, static_cast<PartRole>(record.index));

  // One that was activated by hand has not been checked.
  const auto called = static_cast<Address>(record.value);
  if (kind == Step::callback && called != slot.callback && record.index != condition::finalize) {
    name_after_callback(slot, namings_[address], called,
                        slot.callback == 0 ? Since::start : Since::now);
  }

  if (kind == Step::event_freed || kind == Step::memory_freed || kind == Step::object_freed) {
    end_life(slot, address, record);
  } else if (std::exchange(slot.just_renamed, false)) {
    namings_[address].next_name.clear();
  }
  record.subject = slot.thing;
  if (record.base == BaseId::none) record.base = slot.base;
  slot.base = record.base;
}

void TraceBuilder::begin_life(Slot& slot, Address event) {
  slot = {.thing = static_cast<EventId>(trace_.events.size()), .alive = true};
  trace_.events.emplace_back();
  Naming& naming = namings_[event];
  const std::string given = std::move(naming.next_name);
  naming = {.named = !given.empty(), .callback = naming.callback, .alias = naming.alias};
  slot.ev_callback = naming.callback;
  if (naming.named) rename(slot.thing, given, Since::start);
  name_after_callback(slot, naming, naming.alias != 0 ? naming.alias : naming.callback,
                      Since::start);
}

void TraceBuilder::set_up(Slot& slot, Address event, const Record& step) {
  Naming& naming = namings_[event];
  const Address callback = naming.alias != 0 ? naming.alias : naming.callback;
  slot.ev_callback = std::exchange(naming.callback, 0);
  // A part keeps its callback, and its owner's name may tell of its descriptor.
  if (!naming.role.empty()) {
    if (std::exchange(namings_[naming.owner].ev_fd, step.index) != step.index)
      name_object(naming.owner, Since::now);
    return;
  }
  naming.alias = 0;
  const bool is_first = !std::exchange(naming.set_up, true);
  const bool is_different =
      callback != slot.callback || step.value != naming.ev_events || step.index != naming.ev_fd;
  naming.ev_events = step.value;
  naming.ev_fd = step.index;
  if (is_first || is_different)
    name_after_callback(slot, naming, callback, is_first ? Since::start : Since::now);
  if (is_first && base_at(event) != BaseId::none) {
    events_in_base_[std::prev(bases_.upper_bound(event))->first].push_back(event);
  }
}

void TraceBuilder::name_after_callback(Slot& slot, const Naming& naming, Address callback,
                                       Since since) {
  slot.callback = callback;
  const Place function = trace_.place(function_at(callback));
  Identity identity = names_.latest(slot.thing);
  identity.callback = function.function.empty() ? unknown_callback : function.function;
  identity.callback_file = function.in_program ? function.file : FileId::none;
  identity.callback_line = function.in_program ? function.line : 0;
  if (!naming.named) {
    identity.name = names_.choose(
        slot.thing, name_for(identity.callback, naming.ev_events, naming.ev_fd), since);
  }
  names_.set(slot.thing, std::move(identity), since, steps_);
}

void TraceBuilder::rename(Thing thing, const std::string& name, Since since) {
  Identity identity = names_.latest(thing);
  identity.name = names_.choose(thing, {name}, since);
  names_.set(thing, std::move(identity), since, steps_);
}

void TraceBuilder::join_owner(Slot& slot, Address part, PartRole role) {
  Naming& naming = namings_[part];
  if (slots_.at(naming.owner).thing.object() == ObjectId::none || !naming.role.empty()) return;
  Naming& owner = namings_[naming.owner];
  naming.role = role_text(role);
  naming.named = true;
  owner.parts.push_back(part);
  if (role == PartRole::ev_read || role == PartRole::listener) owner.ev_fd = naming.ev_fd;
  const std::string& whole = names_.latest(slots_.at(naming.owner).thing).name;
  rename(slot.thing, fmt::format("{}.{}", whole, naming.role), Since::start);
}

// It is called after the program's callback or, if that has no symbol, after its kind.
void TraceBuilder::name_object(Address object, Since since) {
  const Slot& slot = slots_.at(object);
  const Naming& naming = namings_[object];
  if (!slot.alive || naming.alias == 0) return;
  Identity identity = names_.latest(slot.thing);
  const std::string function = trace_.place(function_at(naming.alias)).function;
  const bool has_symbol = !function.empty() && !function.starts_with(nameless_function);
  identity.name = names_.choose(
      slot.thing,
      {has_symbol ? function : identity.kind, distinction_of(condition::read, naming.ev_fd)},
      since);
  names_.set(slot.thing, std::move(identity), since, steps_);
  name_parts(object, since);
}

void TraceBuilder::name_parts(Address object, Since since) {
  const Thing whole = slots_.at(object).thing;
  const std::string name = names_.latest(whole).name;
  for (const Address part : namings_[object].parts) {
    const Slot& slot = slots_.at(part);
    if (!slot.alive || namings_[part].role.empty() || names_.latest(slot.thing).owner != whole)
      continue;
    // A part begins after its owner, so this cannot go round in a circle.
    if (slot.thing.object() != ObjectId::none && slot.thing <= whole) continue;
    rename(slot.thing, fmt::format("{}.{}", name, namings_[part].role), since);
    name_parts(part, since);
  }
}

// That a local variable is gone is learnt only when the next one is set up in its place. A second
// name given just before that was meant for the newcomer.
void TraceBuilder::end_life(Slot& slot, Address event, const Record& step) {
  slot.alive = false;
  // The next event at the address of a part does not inherit its callback.
  if (slot.thing.object() != ObjectId::none || names_.latest(slot.thing).owner != Thing{})
    namings_.erase(event);
  if (!std::exchange(slot.just_renamed, false)) return;
  Naming& naming = namings_[event];
  if (step.kind != Step::memory_freed || step.index == 0) return naming.next_name.clear();
  if (const std::string& given = names_.latest(slot.thing).name; given != naming.former_name)
    names_.take_back(slot.thing, given);
  rename(slot.thing, naming.former_name, Since::now);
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

std::vector<TraceBuilder::Call>& TraceBuilder::calls_of(ThreadId thread) {
  if (index_of(thread) >= calls_.size()) calls_.resize(index_of(thread) + 1);
  return calls_[index_of(thread)];
}

void TraceBuilder::enter_call(Record& record) {
  calls_of(record.thread)
      .push_back({record.subject, record.base, steps_, record.kind == Step::library_callback});
  record.value = static_cast<std::int64_t>(function_at(static_cast<Address>(record.value)));
}

// When a callback returns its event may be gone, and another may have its address.
void TraceBuilder::leave_call(Record& record) {
  std::vector<Call>& calls = calls_of(record.thread);
  record.value = 0;
  if (calls.empty()) return;
  record.subject = calls.back().subject;
  record.base = calls.back().base;
  record.value = static_cast<std::int64_t>(calls.back().step);
  calls.pop_back();
  // The library's function that had called it is left too.
  if (record.kind == Step::callback_abandoned && !calls.empty() && calls.back().of_library)
    calls.pop_back();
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

}  // namespace loopscope
