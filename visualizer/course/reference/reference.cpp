#include "course/reference/reference.h"

#include <algorithm>

#include "course/catalog/library.h"
#include "trace/words.h"

namespace loopscope {
namespace {

template <typename Item, typename Test>
const Item* first_that(std::span<const Item> items, Test test) {
  const auto found = std::ranges::find_if(items, test);
  return found == items.end() ? nullptr : &*found;
}

// A thing's own name comes before another's second name.
template <typename Item, typename Test>
const Item* named(const std::vector<Item>& items, Test is_it) {
  const Item* found = first_that<Item>(items, [&](const Item& one) { return is_it(one.name); });
  return found ? found : first_that<Item>(items, [&](const Item& one) {
    return std::ranges::any_of(one.other_names, is_it);
  });
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_case(name);
  std::ranges::replace_if(plain, [](char letter) { return letter == '-' || letter == '_'; }, ' ');
  return std::string(trimmed(plain));
}

const Term* Reference::term(std::string_view name) const {
  const std::string wanted = plain_name(name);
  using Endings = std::pair<std::string_view, std::string_view>;
  for (const auto& [plural, singular] : {Endings{"", ""}, {"s", ""}, {"es", ""}, {"ies", "y"}}) {
    if (!wanted.ends_with(plural)) continue;
    const std::string form = wanted.substr(0, wanted.size() - plural.size()).append(singular);
    const auto is_it = [&](const std::string& one) { return plain_name(one) == form; };
    if (const Term* found = named(glossary, is_it)) return found;
  }
  return first_that<Term>(
      glossary, [&](const Term& one) { return std::ranges::count(one.chinese, name) > 0; });
}

const IndexEntry* Reference::entry(std::string_view name) const {
  if (name.ends_with("()")) name.remove_suffix(2);
  // EV_TIMEOUT is not ev_timeout.
  if (const auto* exact = named(index, [&](const std::string& one) { return one == name; })) {
    return exact;
  }
  return named(index, [&](const std::string& one) { return same_ignoring_case(one, name); });
}

const Misconception* Reference::misconception(std::string_view number) const {
  return first_that<Misconception>(
      misconceptions, [&](const Misconception& one) { return one.number == number_in(number); });
}

ProseLink Reference::proper(ProseLink link) const {
  using Kind = ProseLink::Kind;
  if (link.kind == Kind::glossary) {
    if (const Term* found = term(link.target)) link.target = found->name;
  } else if (link.kind == Kind::index) {
    if (const IndexEntry* found = entry(link.target)) link.target = found->name;
  } else if (const Misconception* found = misconception(link.target)) {
    link.target = std::to_string(found->number);
  }
  return link;
}

std::vector<const Lesson*> Reference::lessons_about(const IndexEntry& subject) const {
  const auto links_to_it = [&](const Span& span) {
    return span.link && span.link->kind == ProseLink::Kind::index &&
           entry(span.link->target) == &subject;
  };
  std::vector<const Lesson*> found;
  for (const Lesson& one : lessons) {
    bool does = false;
    for (const Page& page : one.pages) {
      for (const Block& block : page.prose)
        does = does || std::ranges::any_of(block.spans, links_to_it);
    }
    if (does) found.push_back(&one);
  }
  return found;
}

const Lesson* Reference::run(const std::string& name) const {
  return lesson(name, tours);
}

const Lesson* Reference::lesson(const std::string& name, std::span<const Lesson> neighbours) const {
  const auto is_it = [&](const Lesson& one) { return lesson_is_called(one.name, name); };
  const Lesson* near = first_that<Lesson>(neighbours, is_it);
  return near ? near : first_that<Lesson>(lessons, is_it);
}

}  // namespace loopscope
