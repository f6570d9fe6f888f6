// Turns what an engine reports into a Trace. Addresses stop here: they become ids and names.
#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "model/trace.h"
#include "trace/listener.h"

namespace loopscope {

// In the program's memory. It only tells things apart, and is never followed.
using Address = std::uint64_t;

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
  void add(const RawStep& step);
  // For a listener in the same process. The place has no call stack, and its file no text.
  void add(const Report& report, Micros time = {}, ThreadId thread = ThreadId::first);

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
  // What is known about one address.
  struct Slot {
    EventId id = EventId::none;
    BaseId base = BaseId::none;
    bool alive = false;
    bool set_up = false;
    bool named = false;  // by loopscope_name
    Address callback = 0;
    Address alias = 0;
    std::string next_name;
    // Kept while the latest name may yet prove to be meant for the next event here.
    std::string former_name;
  };
  struct BaseRange {
    Address end = 0;
    BaseId id = BaseId::none;
  };
  struct Call {
    EventId event;
    BaseId base;
  };

  BaseId base_of_step(Address inside);
  Slot& slot_at(Address event);
  void identify_event(const RawStep& step, Record& record);
  void begin_life(Slot& slot);
  void set_up(Slot& slot, const RawStep& step);
  void end_life(Slot& slot, const RawStep& step);
  void add_base(Address start, std::int64_t size);
  void forget_events_in_base(Address inside);
  void follow_calls(const RawStep& step, Record& record);
  PlaceId function_at(Address address);
  void describe(EventId id, Address callback);
  void rename(EventId id, const std::string& wanted, const std::string& distinction = {});

  Trace& trace_;
  FindFunction find_function_;
  std::unordered_map<Address, Slot> slots_;
  std::pair<Address, Slot*> latest_slot_{0, nullptr};
  std::map<Address, BaseRange> bases_;
  std::pair<Address, BaseId> latest_base_{0, BaseId::none};
  std::size_t base_count_ = 0;
  std::map<Address, std::vector<Address>> events_in_base_;
  std::vector<std::vector<Call>> calls_;  // by thread
  std::unordered_map<Address, PlaceId> functions_;
  std::map<std::tuple<PlaceId, FileId, int, bool, std::string>, PlaceId> places_;
  std::unordered_map<std::string, FileId> files_;
  std::unordered_map<std::string, EventId> names_;
  std::unordered_map<std::string, int> twins_;
  std::vector<EventId> changed_;
};

}  // namespace loopscope
