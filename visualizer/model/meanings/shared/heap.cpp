// The timer heap, one comparison or move at a time.
#include "model/meanings/shared/phrases.h"
#include "model/meanings/shared/topics.h"

namespace loopscope {
namespace {

// A heap grows by one slot at a time, though a student's may miss by a few.
EventId& slot_at(HeapState& heap, std::int64_t slot) {
  return entry_at(heap.slots, slot, std::ssize(heap.slots) + 64);
}

void open_hole(HeapState& heap, std::int64_t slot) {
  slot_at(heap, slot) = EventId::none;
  heap.hole = slot >= 0 && slot < std::ssize(heap.slots) ? static_cast<std::int32_t>(slot) : -1;
}

void put(const Change& c) {
  slot_at(c.base.timeheap, c.record.index) = c.record.event();
  c.event.min_heap_idx = c.record.index;
}

void hold_aside(const Change& c) {
  open_hole(c.base.timeheap, c.record.index);
  c.base.timeheap.sifting = c.record.event();
}

void trade_with_hole(const Change& c) {
  put(c);
  open_hole(c.base.timeheap, c.record.value);
}

void fill_hole(const Change& c) {
  put(c);
  c.base.timeheap.hole = -1;
  c.base.timeheap.sifting = EventId::none;
}

void erase(const Change& c) {
  open_hole(c.base.timeheap, c.record.index);
  c.event.min_heap_idx = -1;
}

void drop_last_slot(const Change& c) {
  HeapState& heap = c.base.timeheap;
  if (!heap.slots.empty()) heap.slots.pop_back();
  if (heap.hole >= std::ssize(heap.slots)) heap.hole = -1;
}

void lift_last(const Change& c) {
  drop_last_slot(c);
  c.base.timeheap.sifting = c.record.event();
}

bool ties_with(const Moment& m, EventId other) {
  return m.event().ev_timeout == m.state.event(other).ev_timeout;
}

std::string say_parent_stays(const Moment& m) {
  if (ties_with(m, m.base().timeheap.sifting)) {
    return fmt::format(
        "The parent {} ties with {}. Only a strictly later parent moves, so the hole does "
        "not rise.",
        timer_text(m, m.record.event()), timer_text(m, m.base().timeheap.sifting));
  }
  return fmt::format(
      "The parent {} is due before {}, so it stays above and the hole does not rise.",
      timer_text(m, m.record.event()), timer_text(m, m.base().timeheap.sifting));
}

std::string say_child_stays(const Moment& m) {
  if (ties_with(m, m.base().timeheap.sifting)) {
    return fmt::format(
        "The child {} ties with {}. Only a strictly earlier child moves, so the hole does "
        "not sink.",
        timer_text(m, m.record.event()), timer_text(m, m.base().timeheap.sifting));
  }
  return fmt::format("The child {} is due after {}, so it stays below and the hole does not sink.",
                     timer_text(m, m.record.event()), timer_text(m, m.base().timeheap.sifting));
}

std::string say_child_chosen(const Moment& m) {
  const std::vector<EventId>& slots = m.base().timeheap.slots;
  const std::size_t left = m.record.value;
  const std::size_t slot = m.record.index == m.record.value ? left + 1 : left;
  const EventId other = slot < slots.size() ? slots[slot] : EventId::none;
  if (ties_with(m, other)) {
    return fmt::format(
        "The hole's children {} and {} are both due at {}. The right one, {}, wins a tie.",
        m.name(other), m.name(), at_text(m, m.event().ev_timeout), m.name());
  }
  return fmt::format("Of the hole's children, {} is due before {}, so only it may move up.",
                     timer_text(m, m.record.event()), timer_text(m, other));
}

std::string say_pushed(const Moment& m) {
  if (m.record.index == 0) {
    return fmt::format(
        "{} joins the timer heap, due at {}. No deadline is earlier, so it takes the top, "
        "slot 0.",
        m.name(), at_text(m, m.event().ev_timeout));
  }
  return fmt::format(
      "{} joins the timer heap in slot {}, due at {}. No event above it is due later.", m.name(),
      m.record.index, at_text(m, m.event().ev_timeout));
}

std::string_view why_erased(const Moment& m) {
  switch (cause_of(m)) {
    case Cause::expiry: return ", because it is due";
    case Cause::adding: return ", because it is getting a new deadline";
    case Cause::deletion: return ", because it is deleted";
    case Cause::freeing: return ", because the base is being freed";
    case Cause::dispatch:
    case Cause::signal: return ", because what it waited for came first";
    default: return "";
  }
}

constexpr auto heap_table = std::to_array<Meaning>({
    {Step::heap_grown, Topic::heap, Detail::setup,
     [](const Change& c) { c.base.timeheap.capacity = c.record.value; },
     [](const Moment& m) {
       return fmt::format(
           "The heap's array has no free slot, so it grows to {}. It starts at 8 and doubles, "
           "which makes growing rare.",
           m.record.value);
     }},
    {Step::heap_slot_opened, Topic::heap, Detail::sift, hold_aside,
     [](const Moment& m) {
       return fmt::format(
           "A hole opens at the end of the heap, in slot {}. {} is held aside until its place "
           "is found.",
           m.record.index, timer_text(m, m.record.event()));
     }},
    {Step::heap_parent_moved, Topic::heap, Detail::sift, trade_with_hole,
     [](const Moment& m) {
       return fmt::format(
           "The parent {} is due after {}, so it moves down to slot {} and the hole rises to "
           "slot {}.",
           timer_text(m, m.record.event()), timer_text(m, m.base().timeheap.sifting),
           m.record.index, m.record.value);
     }},
    {Step::heap_parent_stays, Topic::heap, Detail::sift, nullptr, say_parent_stays},
    {Step::heap_pushed, Topic::heap, Detail::key, fill_hole, say_pushed},
    {Step::heap_erased, Topic::heap, Detail::key, erase,
     [](const Moment& m) {
       return fmt::format("{} leaves the timer heap{}. Its slot, {}, is now a hole.", m.name(),
                          why_erased(m), m.record.index);
     },
     is_tidying},
    {Step::heap_shrunk, Topic::heap, Detail::sift, drop_last_slot,
     [](const Moment& m) {
       return fmt::format(
           "The hole is the heap's last slot, so it is simply dropped. That leaves {}, and "
           "none has to move.",
           count_text(m.record.index, "event"));
     }},
    {Step::heap_last_lifted, Topic::heap, Detail::sift, lift_last,
     [](const Moment& m) {
       return fmt::format(
           "The array must have no gaps, so its last event, {}, gives up slot {} and is held "
           "aside to fill the hole.",
           timer_text(m, m.record.event()), m.record.index);
     }},
    {Step::heap_lifted, Topic::heap, Detail::sift, hold_aside,
     [](const Moment& m) {
       return fmt::format(
           "{} is now due at {}, so it is lifted out of slot {} to be sifted from there.", m.name(),
           at_text(m, m.event().ev_timeout), m.record.index);
     }},
    {Step::heap_child_chosen, Topic::heap, Detail::sift, nullptr, say_child_chosen},
    {Step::heap_child_moved, Topic::heap, Detail::sift, trade_with_hole,
     [](const Moment& m) {
       return fmt::format(
           "The child {} is due before {}, so it moves up to slot {} and the hole sinks to "
           "slot {}.",
           timer_text(m, m.record.event()), timer_text(m, m.base().timeheap.sifting),
           m.record.index, m.record.value);
     }},
    {Step::heap_child_stays, Topic::heap, Detail::sift, nullptr, say_child_stays},
    {Step::heap_settled, Topic::heap, Detail::sift, fill_hole,
     [](const Moment& m) {
       return fmt::format(
           "{} fills the hole in slot {}. Nothing above it is later and nothing below is "
           "earlier: the heap is in order again.",
           timer_text(m, m.record.event()), m.record.index);
     }},
});

}  // namespace

MeaningTable heap_meanings() {
  return heap_table;
}

}  // namespace loopscope
