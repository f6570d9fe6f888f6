// A doubly linked list whose links are stored inside its elements.
// So inserting allocates nothing and cannot fail, and removing
// needs no search. An event has several links, and can be on
// several lists at once. In libevent: the TAILQ macros of
// <sys/queue.h>.
#pragma once

#include <type_traits>

namespace loopscope {

// `Link` says which link this list uses: a pointer to that member,
// or a function that returns it. A link has two fields:
//   tqe_next  the next element, or null
//   tqe_prev  the address of the pointer that points at this
//             element. That is in the head or in the previous
//             element, so the first needs no special case.
template <typename Element, auto Link>
class TailQueue {
 public:
  TailQueue() = default;
  // The first element points back at the head, so it must not move.
  TailQueue(const TailQueue&) = delete;
  TailQueue& operator=(const TailQueue&) = delete;

  [[nodiscard]] bool empty() const { return !first_; }

  // These four return null when there is no such element.
  [[nodiscard]] Element* first() const { return first_; }
  [[nodiscard]] Element* last() const { return owner_of(last_); }
  static Element* next(Element& element) {
    return link(element).tqe_next;
  }
  Element* previous(Element& element) const {
    return owner_of(link(element).tqe_prev);
  }

  void insert_head(Element& element) { insert_at(first_, element); }
  void insert_tail(Element& element) {
    link(element).tqe_next = nullptr;
    link(element).tqe_prev = last_;
    *last_ = &element;
    last_ = &link(element).tqe_next;
  }
  void insert_after(Element& position, Element& element) {
    insert_at(link(position).tqe_next, element);
  }

  // Removes an element, by linking its neighbours to each other.
  void remove(Element& element) {
    Element* after = link(element).tqe_next;
    Element** before = link(element).tqe_prev;
    (after ? link(*after).tqe_prev : last_) = before;
    *before = after;
  }

  // Empties the list without changing its elements.
  void clear() {
    first_ = nullptr;
    last_ = &first_;
  }

  // For range-for. Elements appended meanwhile are visited too;
  // the element being visited must stay on the list.
  struct Iterator {
    Element* at;

    Element& operator*() const { return *at; }
    void operator++() { at = next(*at); }
    bool operator==(const Iterator&) const = default;
  };
  [[nodiscard]] Iterator begin() const { return {first_}; }
  [[nodiscard]] Iterator end() const { return {nullptr}; }

 private:
  static auto& link(Element& element) {
    if constexpr (std::is_member_pointer_v<decltype(Link)>) {
      return element.*Link;
    } else {
      return Link(element);
    }
  }

  // Inserts the element before the one that `pointer` points at.
  void insert_at(Element*& pointer, Element& element) {
    link(element).tqe_next = pointer;
    link(element).tqe_prev = &pointer;
    (pointer ? link(*pointer).tqe_prev : last_) =
        &link(element).tqe_next;
    pointer = &element;
  }

  // Returns the element that has this tqe_next, or null for the
  // head. The field has the same offset in every element.
  Element* owner_of(Element** field) const {
    if (field == &first_) return nullptr;
    const auto offset =
        reinterpret_cast<char*>(&link(*first_).tqe_next) -
        reinterpret_cast<char*>(first_);
    return reinterpret_cast<Element*>(
        reinterpret_cast<char*>(field) - offset);
  }

  Element* first_ = nullptr;  // null when the list is empty
  Element** last_ = &first_;  // the null pointer that ends it
};

}  // namespace loopscope
