// A doubly linked list whose links live inside its elements, so
// joining a list allocates nothing and cannot fail, and leaving one
// needs no search. An event has several links, and can be on
// several lists at once. libevent uses the TAILQ macros of
// <sys/queue.h> for this.
#pragma once

#include <type_traits>

namespace loopscope {

// `Link` says which link this list runs through: a pointer to that
// member, or a function that returns it. A link has two fields:
//   tqe_next  the next element, or null
//   tqe_prev  the address of the pointer that points at this
//             element, be it in the head or in a neighbour. So
//             the first element is no special case.
template <typename Element, auto Link>
class TailQueue {
 public:
  TailQueue() = default;
  // Elements point back into the head, so it must stay put.
  TailQueue(const TailQueue&) = delete;
  TailQueue& operator=(const TailQueue&) = delete;

  [[nodiscard]] bool empty() const { return !first_; }

  // These four give null when there is no such element.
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

  // Joins the element's neighbours to each other.
  void remove(Element& element) {
    Element* after = link(element).tqe_next;
    Element** before = link(element).tqe_prev;
    (after ? link(*after).tqe_prev : last_) = before;
    *before = after;
  }

  // Forgets the elements without touching them.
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

  // Puts the element where `pointer` points now.
  void insert_at(Element*& pointer, Element& element) {
    link(element).tqe_next = pointer;
    link(element).tqe_prev = &pointer;
    (pointer ? link(*pointer).tqe_prev : last_) =
        &link(element).tqe_next;
    pointer = &element;
  }

  // The element that holds this tqe_next. The field is equally far
  // into every element, so the first one serves as a ruler.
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
