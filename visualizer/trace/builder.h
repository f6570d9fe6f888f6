// Turns what an engine reports into a Trace. Addresses stop here: they become ids and names.
#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "reactor/trace/listener.h"
#include "trace/address_table.h"
#include "trace/contents.h"
#include "trace/names.h"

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

  explicit TraceBuilder(Trace& trace, FindFunction find_function = {});

  // Appends one record. A callback step's `value` becomes the PlaceId of the function's first line.
  void add(const RawStep& step);
  // For a listener in the same process. The place has no call stack, and its file no text.
  void add(const Report& report, Micros time = {}, ThreadId thread = ThreadId::first);

  // A step about this event is coming. Among many events, finding it is mostly a wait for memory.
  void expect(Address event) const { slots_.prefetch(event); }

  // As in Listener.
  void introduce(Address event, Address callback);
  void alias(Address event, Address callback);
  void name(Address event, std::string_view name);
  void begin_object(Address object, const std::string& kind);
  void set_owner(Address part, Address owner);

  // This is what an event's ev_callback holds now.
  void check_callback(Address event, Address callback);

  // The event at this address is gone, so the next one set up there is another.
  void forget(Address event);

  // Equal places, and files of the same name, get the same id.
  PlaceId place(const Place& place);
  FileId file(const std::string& name, bool in_program);

  // The latest event or base that was at this address, or `none`.
  [[nodiscard]] EventId event_at(Address event) const;
  [[nodiscard]] BaseId base_at(Address inside) const;

  // As in Names.
  std::vector<Thing> take_renamed() { return names_.take_corrected(); }

 private:
  // What every step needs to know about an address.
  struct Slot {
    Thing thing;
    BaseId base = BaseId::none;
    bool alive = false;
    bool just_renamed = false;  // its latest name may yet prove to be meant for the next event here
    Address callback = 0;       // the one that its identity names
    Address ev_callback = 0;    // the same, unless the library has wrapped that one
  };
  // What is known about the name of the event at an address.
  struct Naming {
    bool set_up = false;
    bool named = false;  // by loopscope_name
    Address callback = 0;
    Address alias = 0;
    std::string next_name;
    std::string former_name;  // while it is `just_renamed`
    std::int64_t ev_events = 0;
    std::int32_t ev_fd = -1;  // of an object, its events'
    Address owner = 0;
    std::string_view role;       // of a part, which is called "OWNER.ROLE"
    std::vector<Address> parts;  // of an object
  };
  struct BaseRange {
    Address end = 0;
    BaseId id = BaseId::none;
  };
  struct Call {
    Thing subject;
    BaseId base;
    StepIndex step;
    bool of_library;
  };

  BaseId base_of_step(Address inside);
  void identify_subject(Record& record, Address address);
  void begin_life(Slot& slot, Address event);
  void set_up(Slot& slot, Address event, const Record& step);
  void name_after_callback(Slot& slot, const Naming& naming, Address callback, Since since);
  void rename(Thing thing, const std::string& name, Since since);
  void join_owner(Slot& slot, Address part, PartRole role);
  void name_object(Address object, Since since);
  void name_parts(Address object, Since since);
  void end_life(Slot& slot, Address event, const Record& step);
  void add_base(Address start, std::int64_t size);
  void forget_events_in_base(Address inside);
  std::vector<Call>& calls_of(ThreadId thread);
  void enter_call(Record& record);
  void leave_call(Record& record);
  PlaceId function_at(Address address);

  Trace& trace_;
  FindFunction find_function_;
  Names names_{trace_};
  StepIndex steps_ = 0;  // the trace's records may have been written out and dropped
  AddressTable<Slot> slots_;
  std::unordered_map<Address, Naming> namings_;
  std::map<Address, BaseRange> bases_;
  std::pair<Address, BaseId> latest_base_{0, BaseId::none};
  std::size_t base_count_ = 0;
  std::map<Address, std::vector<Address>> events_in_base_;
  std::vector<std::vector<Call>> calls_;  // by thread
  std::unordered_map<Address, PlaceId> functions_;
  std::map<Place, PlaceId> places_;
  std::unordered_map<std::string, FileId> files_;
};

}  // namespace loopscope
