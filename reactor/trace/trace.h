// Trace points: how an engine reports what it does. Each is one
// statement, next to the change or decision that it reports. Delete
// them all and the reactor behaves the same. They say what happened
// and on which line. The visualizer puts that into words.
#pragma once

#include <chrono>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "trace/listener.h"

struct evbuffer;
struct evconnlistener;
struct event_base;

namespace loopscope {

// Null unless somebody is watching, so a trace point costs one
// test. The library that programs link is built with no listener at
// all, and there the compiler drops every trace point.
#ifdef LOOPSCOPE_UNTRACED
inline constexpr const Listener* listener = nullptr;
#else
extern const Listener* listener [[gnu::visibility("hidden")]];
#endif

// Returns the address by which an object is known. It is one byte
// in, so that it differs from that of an event at the object's
// start.
inline const void* object_address(const auto& object) {
  return reinterpret_cast<const char*>(&object) + 1;
}

template <typename Object>
concept IsBufferevent = requires(Object bev) { bev.ev_read; };

// What a step is about: an event or another object, a base, or
// nothing in particular.
struct Subject {
  const void* event = nullptr;
  const void* base = nullptr;

  Subject() = default;
  Subject(const void* an_event, const void* inside_a_base)
      : event(an_event), base(inside_a_base) {}
  Subject(const event_base& a_base) : base(&a_base) {}
  template <typename Event>
    requires requires(Event ev) { ev.ev_fd; }
  Subject(const Event& ev) : event(&ev), base(ev.ev_base) {}
  Subject(const evbuffer& buf) : event(object_address(buf)) {}
  Subject(const evconnlistener& lev) : event(object_address(lev)) {}
  Subject(const IsBufferevent auto& bev)
      : event(object_address(bev)), base(bev.ev_read.ev_base) {}
};

// For a step about a member of a base, such as its heap.
inline Subject base_of(const auto& member) {
  return {nullptr, &member};
}

// For a step about any other object.
inline Subject as_object(const auto& object,
                         const void* base = nullptr) {
  return {object_address(object), base};
}

// A step's number: a count, some bits, or a time in microseconds.
struct Value {
  std::int64_t number = 0;

  Value() = default;
  template <typename Number>
    requires std::integral<Number> || std::is_enum_v<Number>
  Value(Number plain) : number(static_cast<std::int64_t>(plain)) {}
  Value(std::chrono::microseconds time) : number(time.count()) {}
};

// Reports one step. `index` is a second, smaller number: a heap
// slot, a descriptor, a signal or a priority.
//
// The window lights the lines that the step is about, which are
// counted from the trace point: trace<-2, -1> is about the two
// lines above it, and trace<1> about the line below. Plain trace is
// about the line above.
template <int first = -1, int last = first>
[[gnu::always_inline]] inline void trace(Step step, Subject subject,
                                         Value value = {},
                                         Value index = {},
                                         Site site = Site::here()) {
  if (listener) [[unlikely]] {
    listener->report({step, static_cast<std::int32_t>(index.number),
                      value.number, subject.event, subject.base,
                      site.lines(first, last)});
  }
}

// Reports a decision, if the condition holds. The condition must
// have no effect. Plain trace_if is about the line below, which is
// the `if` that decides.
template <int first = 1, int last = first>
[[gnu::always_inline]] inline void trace_if(
    bool condition, Step step, Subject subject, Value value = {},
    Value index = {}, Site site = Site::here()) {
  if (condition)
    trace<first, last>(step, subject, value, index, site);
}

// Puts a function on the call stack that the window shows. Needed
// only where the program calls in, and in functions that call
// others which report steps.
class TraceFrame {
 public:
  [[gnu::always_inline]] explicit TraceFrame(
      Cause cause = Cause::none, Site site = Site::here()) {
    if (listener) [[unlikely]] {
      Site heading = site.lines(-1, -1);
      heading.cause = cause;
      mark_ = listener->enter(heading, __builtin_return_address(0));
    }
  }
  TraceFrame(const TraceFrame&) = delete;
  TraceFrame& operator=(const TraceFrame&) = delete;
  [[gnu::always_inline]] ~TraceFrame() {
    if (listener) [[unlikely]]
      listener->leave(mark_);
  }

 private:
  std::uint32_t mark_ = 0;
};

// Whose code a callback is. A helper is the library's too, but the
// loop does not call it, and its call is not reported.
enum class Author : std::uint8_t { program, library, helper };

// Reports that a callback is entered and, at the end of the scope,
// that it has returned. By then the event may have been freed, so
// only its address is kept. Both steps are about the call, which is
// on the line below unless other lines are given.
template <int first = 1, int last = first>
class TraceCall {
 public:
  [[gnu::always_inline]] TraceCall(Subject subject, auto* callback,
                                   int conditions,
                                   Author author = Author::program,
                                   Site site = Site::here())
      : subject_(subject), author_(author), site_(site) {
    if (author == Author::helper) return;
    trace<first, last>(
        author == Author::program ? Step::callback
                                  : Step::library_callback,
        subject, reinterpret_cast<std::intptr_t>(callback),
        conditions, site);
  }
  TraceCall(const TraceCall&) = delete;
  TraceCall& operator=(const TraceCall&) = delete;
  [[gnu::always_inline]] ~TraceCall() {
    if (author_ == Author::helper) return;
    trace<first, last>(author_ == Author::program
                           ? Step::callback_returned
                           : Step::library_callback_returned,
                       subject_, {}, {}, site_);
  }

 private:
  Subject subject_;
  Author author_;
  Site site_;
};

// Those below are not steps. They say what things are.

inline void trace_introduce(const void* event, auto* callback) {
  if (listener) [[unlikely]] {
    listener->introduce(event,
                        reinterpret_cast<AnyFunction>(callback));
  }
}

inline void trace_alias(const void* event, auto* callback) {
  if (listener) [[unlikely]]
    listener->alias(event, reinterpret_cast<AnyFunction>(callback));
}

inline void trace_name(const void* event, const char* name) {
  if (listener) [[unlikely]]
    listener->name(event, name);
}

inline void trace_object(Subject object, const char* kind) {
  if (listener) [[unlikely]]
    listener->begin_object(object.event, kind);
}

inline void trace_owner(Subject part, Subject owner) {
  if (listener) [[unlikely]]
    listener->set_owner(part.event, owner.event);
}

}  // namespace loopscope
