// The heap is checked at each move that is reported, and in full when a push or an erase is over.
#include <set>
#include <vector>

#include "classic/heap_element.h"
#include "course/inspector/inspector.h"
#include "course/inspector/spare_slots.h"

namespace loopscope::lab {
namespace {

constexpr std::string_view in_order = "No child is due before its parent";
constexpr std::string_view knows_slot = "Each event remembers its own slot";
constexpr std::string_view holds_timers = "The heap holds just the events that have a deadline";
constexpr std::string_view reported = "Each change is reported, just after it is made";

std::string slot_text(std::size_t slot) {
  return "slot " + std::to_string(slot);
}

bool sifts_down(const Site& frame) {
  const std::string_view function = frame.function;
  return function == "settle" || function == "min_heap_shift_down_";
}

class HeapRules : public Rules {
 public:
  void step(event_base& base, const Report& report, const event* ev) override {
    const auto slot = static_cast<unsigned>(report.index);
    switch (report.step) {
      case Step::base_new: *this = {}; return;
      case Step::flag_set:
      case Step::flag_cleared: return note_flag(report, ev);
      case Step::heap_slot_opened: return open_slot(slot, ev);
      case Step::heap_erased: return open_hole(slot, ev);
      case Step::heap_shrunk: return drop_last(nullptr);
      case Step::heap_last_lifted: return drop_last(ev);
      case Step::heap_parent_moved:
      case Step::heap_child_moved: return move(base.timeheap, report, ev);
      case Step::heap_pushed:
      case Step::heap_settled:
        if (place(base.timeheap, slot, ev)) check_order();
        return;
      default: return;
    }
  }

  void entered(event_base& base, const Site& frame) override {
    if (sifts_down(frame) && sifts_++ == 0) spare_slots_ = guard_spare_slots(base.timeheap);
  }

  void left(event_base& base, const Site& frame) override {
    if (sifts_down(frame) && --sifts_ == 0) restore_spare_slots(base.timeheap, spare_slots_);
    if (!changed_ || frame_depth() >= changed_at_) return;
    const min_heap& heap = base.timeheap;
    const event* const changed = std::exchange(changed_, nullptr);
    if (!check_members(heap)) return;
    const std::vector<const event*> told = std::exchange(slots_, {heap.p, heap.p + heap.n});
    check_order();
    if (!members_.contains(changed) && changed->min_heap_idx != not_in_heap) {
      broken(knows_slot, name(changed) + " has left, but its min_heap_idx is not not_in_heap.");
    }
    if (told != slots_) {
      broken(reported,
             "The heap in memory is right, but its steps are missing, so it cannot be drawn.");
    }
  }

 private:
  // The engine's own flag says who belongs in the heap.
  void note_flag(const Report& report, const event* ev) {
    if (report.index != EVLIST_TIMEOUT || !ev) return;
    changed_ = ev;
    changed_at_ = frame_depth();
    if (report.step == Step::flag_set) {
      members_.insert(ev);
    } else {
      members_.erase(ev);
    }
  }

  void open_slot(unsigned slot, const event* ev) {
    if (slot != slots_.size()) {
      broken("The array has no gaps", "The new slot should be " + slot_text(slots_.size()) + ".");
    }
    slots_.push_back(nullptr);
    held_ = ev;
  }

  void open_hole(unsigned slot, const event* ev) {
    if (slot >= slots_.size() || slots_[slot] != ev) {
      return broken(reported, name(ev) + " was not in " + slot_text(slot) + ".");
    }
    slots_[slot] = nullptr;
  }

  void drop_last(const event* lifted) {
    if (slots_.empty() || slots_.back() != lifted) {
      return broken("The array shrinks only at its end",
                    "The last slot holds " + name(slots_.empty() ? nullptr : slots_.back()) +
                        ", not " + name(lifted) + ".");
    }
    slots_.pop_back();
    held_ = lifted;
  }

  bool place(const min_heap& heap, unsigned slot, const event* ev) {
    if (!ev || slot >= std::min<std::size_t>(slots_.size(), heap.a) || slots_[slot]) {
      broken("An event moves only into the hole",
             "By the steps so far, " + slot_text(slot) + " is not the hole.");
    } else if (heap.p[slot] != ev) {
      broken(reported, "In memory " + slot_text(slot) + " holds " + name(heap.p[slot]) + ", not " +
                           name(ev) + ".");
    } else if (check_index(slot, *ev)) {
      slots_[slot] = ev;
      return true;
    }
    return false;
  }

  void move(const min_heap& heap, const Report& report, const event* ev) {
    const auto to = static_cast<unsigned>(report.index);
    const auto from = static_cast<unsigned>(report.value);
    const bool down = report.step == Step::heap_parent_moved;
    const unsigned child = down ? to : from;
    if (child == 0 || (child - 1) / 2 != (down ? from : to)) {
      return broken("The children of slot i are 2i+1 and 2i+2",
                    name(ev) + " moves from " + slot_text(from) + " to " + slot_text(to) + ".");
    }
    open_hole(from, ev);
    if (!place(heap, to, ev)) return;
    check_order();
    if (held_) require_order(down ? *held_ : *ev, down ? *ev : *held_);
    if (held_ && !(held_->ev_timeout < ev->ev_timeout) && !(ev->ev_timeout < held_->ev_timeout)) {
      broken("On a tie nothing moves",
             timer_text(*ev) + " gives way to " + timer_text(*held_) + ".");
    }
    const event* right =
        !down && from % 2 == 1 && from + 1 < slots_.size() ? slots_[from + 1] : nullptr;
    if (right && !(ev->ev_timeout < right->ev_timeout)) {
      broken("Of two children that are due together, the right one moves up",
             timer_text(*ev) + " moves, and not " + timer_text(*right) + ".");
    }
  }

  static bool check_index(unsigned slot, const event& ev) {
    if (ev.min_heap_idx == slot) return true;
    broken(knows_slot, name(&ev) + " is in " + slot_text(slot) + ", but its min_heap_idx is " +
                           std::to_string(static_cast<int>(ev.min_heap_idx)) + ".");
    return false;
  }

  static void require_order(const event& above, const event& below) {
    if (above.ev_timeout > below.ev_timeout) {
      broken(in_order, timer_text(above) + " is now above " + timer_text(below) + ".");
    }
  }

  void check_order() const {
    for (std::size_t slot = 1; slot < slots_.size(); ++slot) {
      const event* parent = slots_[(slot - 1) / 2];
      if (parent && slots_[slot]) require_order(*parent, *slots_[slot]);
    }
  }

  [[nodiscard]] bool check_members(const min_heap& heap) const {
    if (heap.n != members_.size()) {
      broken(holds_timers, "heap.n is " + std::to_string(heap.n) + ", and should be " +
                               std::to_string(members_.size()) + ".");
      return false;
    }
    if (heap.n > heap.a) {
      broken("The array has room for every slot", "heap.n has passed heap.a.");
      return false;
    }
    for (unsigned slot = 0; slot < heap.n; ++slot) {
      if (!members_.contains(heap.p[slot])) {
        broken(holds_timers, "But " + slot_text(slot) + " holds " + name(heap.p[slot]) + ".");
        return false;
      }
      if (!check_index(slot, *heap.p[slot])) return false;
    }
    return true;
  }

  std::set<const event*> members_;
  std::vector<const event*> slots_;  // as reported; the hole is null
  std::vector<event*> spare_slots_;  // while they are guarded
  int sifts_ = 0;
  const event* held_ = nullptr;
  const event* changed_ = nullptr;  // by the push or erase in progress
  std::size_t changed_at_ = 0;      // which is over when the frame of this depth ends
};

}  // namespace

Rules& heap_rules() {
  static Rules& rules = *new HeapRules;
  return rules;
}

}  // namespace loopscope::lab
