// Finds things in the reference, by English or Chinese words.
#pragma once

#include <set>

#include "course/reference/reference.h"

namespace loopscope {

// One line of a list of results.
struct Hit {
  ProseLink link;
  std::string title;
  std::string note;  // its kind, or its Chinese name
};

class Search {
 public:
  explicit Search(const Reference& reference);

  [[nodiscard]] std::vector<Hit> all(ProseLink::Kind kind) const;
  // What has every word of the query, the best first: a name, then a subject, then a mention.
  // Failing that it is read as code: each name in it, and then the functions that use them all.
  [[nodiscard]] std::vector<Hit> find(std::string_view query) const;

 private:
  // The texts are as `plain_name` gives them, with a newline round each name.
  struct Card {
    Hit hit;
    std::string names;
    std::string subjects;
    std::string text;
    std::set<std::string> uses;  // the identifiers in our source of a function
  };

  [[nodiscard]] std::vector<Hit> find_in_code(std::string_view code) const;

  std::vector<Card> cards_;
};

}  // namespace loopscope
