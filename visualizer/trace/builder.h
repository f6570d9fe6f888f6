// Turns what an engine reports into a Trace. Addresses stop here: they become ids and names.
#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "reactor/trace/listener.h"
#include "trace/address_table.h"
#include "trace/contents.h"
#include "trace/step_set.h"

namespace loopscope {

inline Address address_of(const auto* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

// A function without a symbol is called this, and a number.
inline constexpr std::string_view nameless_function = "callback ";

// A Report with its site already turned into a place.
struct RawStep {
  Step kind{};
  std::int32_t index = 0;
  std::int64_t value = 0;
  Address event = 0;
  Address base = 0;
  PlaceId place = PlaceId::none;
  ThreadId thread = ThreadId::first;
  Micros time{};
};

class TraceBuilder {
 public:
  // Gives the name and first line of the function at an address; an empty name if it is unknown.
  using FindFunction = std::function<Place(Address)>;

  explicit TraceBuilder(Trace& trace, FindFunction find_function = {})
      : trace_(trace), find_function_(std::move(find_function)) {}

  // Appends one record. A callback step's `value` becomes the PlaceId of the function's first line.
  // It is inline, since most steps need no more than this.
  [[gnu::always_inline]] void add(const RawStep& step) {
    // Filled in where it will stay: copying a record that was just written stalls the processor.
    Record& record = trace_.records.emplace_back();
    record.set_head(step.time, step.kind);
    record.value = step.value;
    record.index = step.index;
    record.event = latest_subject_.event_id;
    record.place = step.place;
    record.base = latest_subject_.base_id;
    record.thread = step.thread;
    if (step.event != latest_subject_.event || step.base != latest_subject_.base ||
        turning_points.contains(step.kind)) {
      identify(record, step.event, step.base);
    }
  }
  // For a listener in the same process. The place has no call stack, and its file no text.
  void add(const Report& report, Micros time = {}, ThreadId thread = ThreadId::first);

  // A hint that a step about this address may come soon. Any address will do.
  void expect(Address event) const { slots_.prefetch(event); }

  // As in Listener.
  void introduce(Address event, Address callback);
  void alias(Address event, Address callback);
  void name(Address event, std::string_view name);

  // The event at this address is gone, so the next one set up there is another.
  void forget(Address event);

  // Equal places, and files of the same name, get the same id.
  PlaceId place(const Place& place);
  FileId file(const std::string& name, bool in_program);

  // The latest event or base that was at this address, or `none`.
  [[nodiscard]] EventId event_at(Address event) const;
  [[nodiscard]] BaseId base_at(Address inside) const;

  // The events whose entry in the trace has changed since the last call.
  std::vector<EventId> take_changed() { return std::exchange(changed_, {}); }

 private:
  // What every step needs to know about an address.
  struct Slot {
    EventId id = EventId::none;
    BaseId base = BaseId::none;
    bool alive = false;
    bool just_renamed = false;  // its latest name may yet prove to be meant for the next event here
  };
  // What is known about the name of the event at an address.
  struct Naming {
    bool set_up = false;
    bool named = false;  // by loopscope_name
    Address callback = 0;
    Address alias = 0;
    std::string next_name;
    std::string former_name;  // while it is `just_renamed`
  };
  struct BaseRange {
    Address end = 0;
    BaseId id = BaseId::none;
  };
  struct Call {
    EventId event;
    BaseId base;
  };
  // Steps come in runs about one event, so the latest answer is kept at hand. Whatever could
  // change that answer must reset it.
  struct Subject {
    Address event = 0;
    Address base = 0;
    EventId event_id = EventId::none;
    BaseId base_id = BaseId::none;
  };

  // These begin or end a base, an event or a call.
  static constexpr StepSet turning_points{
      Step::base_new,          Step::base_freed,       Step::event_set,
      Step::event_freed,       Step::memory_freed,     Step::callback,
      Step::callback_returned, Step::library_callback, Step::library_callback_returned};

  void identify(Record& record, Address event, Address base);
  BaseId base_of_step(Address inside);
  Slot& slot_to_change(Address event);
  void identify_event(Record& record, Address event);
  void begin_life(Slot& slot, Address event);
  void set_up(EventId id, Address event, const Record& step);
  void end_life(Slot& slot, Address event, const Record& step);
  void add_base(Address start, std::int64_t size);
  void forget_events_in_base(Address inside);
  void follow_calls(Record& record);
  PlaceId function_at(Address address);
  void describe(EventId id, Address callback);
  void rename(EventId id, const std::string& wanted, const std::string& distinction = {});

  Trace& trace_;
  FindFunction find_function_;
  AddressTable<Slot> slots_;
  std::unordered_map<Address, Naming> namings_;
  Subject latest_subject_;
  std::map<Address, BaseRange> bases_;
  std::pair<Address, BaseId> latest_base_{0, BaseId::none};
  std::size_t base_count_ = 0;
  std::map<Address, std::vector<Address>> events_in_base_;
  std::vector<std::vector<Call>> calls_;  // by thread
  std::unordered_map<Address, PlaceId> functions_;
  std::pair<Address, PlaceId> latest_function_{0, PlaceId::none};
  std::map<std::tuple<PlaceId, FileId, int, bool, std::string>, PlaceId> places_;
  std::unordered_map<std::string, FileId> files_;
  std::unordered_map<std::string, EventId> names_;
  std::unordered_map<std::string, int> twins_;
  std::vector<EventId> changed_;
};

}  // namespace loopscope
