#include "course/inspector/inspector.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <map>
#include <set>

#include "classic/clock.h"

namespace loopscope::lab {
namespace {

// A signal handler may interrupt the listener, so the steps that it takes allocate nothing.
struct Inspection {
  const Listener* recorder = nullptr;
  Listener relay{};
  std::array<Rules*, 5> rules{&heap_rules(), &timer_rules(), &dispatch_rules(), &signal_rules(),
                              &poll_rules()};
  event_base* base = nullptr;
  Duration origin{};
  std::set<const void*> events;
  std::map<const void*, std::string> names;
  std::array<Site, 256> frames{};
  std::size_t depth = 0;
  std::string complaint;
};

// Never destroyed, since a program may use the engine while it exits.
Inspection& inspection() {
  static Inspection& only = *new Inspection;
  return only;
}

// Asks each set of rules, passes the news on, and ends the run if a rule is broken.
void consult(auto ask, auto pass_on) {
  Inspection& all = inspection();
  const int saved_errno = errno;
  for (Rules* rules : all.rules) {
    if (all.base && all.complaint.empty()) ask(*rules, *all.base);
    errno = saved_errno;
  }
  pass_on();
  end_run_if_broken();
}

void report(const Report& step) {
  Inspection& all = inspection();
  if (step.step == Step::base_new) {
    all.base = static_cast<event_base*>(const_cast<void*>(step.base));
    detect_monotonic();
    all.origin = to_duration(current_time());
  }
  if (step.step == Step::base_free_begins && step.base == all.base) all.base = nullptr;
  if (step.step == Step::event_set) all.events.insert(step.event);
  const event* ev = is_event(step.event) ? static_cast<const event*>(step.event) : nullptr;
  consult([&](Rules& rules, event_base& base) { rules.step(base, step, ev); },
          [&] { all.recorder->report(step); });
}

std::uint32_t enter(const Site& site, const void* caller) {
  Inspection& all = inspection();
  all.frames[all.depth++ % all.frames.size()] = site;
  consult([&](Rules& rules, event_base& base) { rules.entered(base, site); }, [] {});
  return all.recorder->enter(site, caller);
}

void leave(std::uint32_t mark) {
  Inspection& all = inspection();
  const Site frame = all.frames[--all.depth % all.frames.size()];
  consult([&](Rules& rules, event_base& base) { rules.left(base, frame); },
          [&] { all.recorder->leave(mark); });
}

void remember_name(const void* ev, const char* text) {
  inspection().names[ev] = text;
  inspection().recorder->name(ev, text);
}

// Just after the engine has looked for its listener.
[[gnu::constructor(102)]] void begin_inspection() {
  if (!listener) return;
  Inspection& all = inspection();
  all.recorder = listener;
  all.relay = *listener;
  all.relay.report = report;
  all.relay.enter = enter;
  all.relay.leave = leave;
  all.relay.name = remember_name;
  listener = &all.relay;
}

}  // namespace

void broken(std::string_view rule, const std::string& found) {
  std::string& complaint = inspection().complaint;
  if (complaint.empty()) complaint = "broken rule: " + std::string(rule) + ". " + found + "\n";
}

void end_run_if_broken() {
  if (inspection().complaint.empty()) return;
  std::fputs(inspection().complaint.c_str(), stderr);
  _exit(1);
}

std::size_t frame_depth() {
  return inspection().depth;
}

bool is_event(const void* address) {
  return inspection().events.contains(address);
}

std::string name(const event* ev) {
  if (!is_event(ev)) return "no event";
  const auto named = inspection().names.find(ev);
  return named == inspection().names.end() ? "an event" : named->second;
}

std::string length_text(Duration length) {
  const bool seconds = length >= std::chrono::seconds{1};
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%g %s",
                static_cast<double>(length.count()) / (seconds ? 1e6 : 1e3), seconds ? "s" : "ms");
  return text.data();
}

std::string timer_text(const event& ev) {
  return name(&ev) + " (due at " + length_text(to_duration(ev.ev_timeout) - inspection().origin) +
         ")";
}

}  // namespace loopscope::lab
