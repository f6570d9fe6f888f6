#include "course/reference/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

namespace loopscope {
namespace {

using ProseLinkKind = ProseLink::Kind;

std::string listed(const std::vector<std::string>& names) {
  std::string text = "\n";
  for (const std::string& name : names) text += plain_name(name) + "\n";
  return text;
}

std::string names_of(const Term& term) {
  return listed({term.name}) + listed(term.other_names) + listed(term.chinese);
}

std::string subjects_of(const std::vector<std::string>& about, const Reference& reference) {
  std::string text;
  for (const std::string& name : about) {
    if (const Term* term = reference.term(name)) text += names_of(*term);
  }
  return text;
}

// A Chinese keyboard may type a wide space.
std::vector<std::string> words_of(std::string query) {
  constexpr std::string_view wide_space = "\u3000";
  for (std::size_t at = 0; (at = query.find(wide_space)) != query.npos;) {
    query.replace(at, wide_space.size(), " ");
  }
  std::erase_if(query, [](char letter) { return letter == '(' || letter == ')'; });
  std::istringstream words(plain_name(query));
  return {std::istream_iterator<std::string>(words), {}};
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != text.npos;
}

}  // namespace

Search::Search(const Reference& reference) {
  for (const Term& term : reference.glossary) {
    const std::string chinese = term.chinese.empty() ? "" : term.chinese.front();
    cards_.push_back({.hit = {{ProseLinkKind::glossary, term.name}, term.name, chinese},
                      .names = names_of(term),
                      .text = plain_name(plain_text(term.meaning))});
  }
  for (const IndexEntry& entry : reference.index) {
    Card card{.hit = {{ProseLinkKind::index, entry.name}, entry.name, entry.kind},
              .names = listed({entry.name}) + listed(entry.other_names),
              .subjects = subjects_of(entry.about, reference)};
    for (const IndexEntry::Version& version : entry.versions) {
      card.text += listed({plain_text(version.description), version.upstream});
    }
    cards_.push_back(std::move(card));
  }
  for (const Misconception& one : reference.misconceptions) {
    const std::string number = std::to_string(one.number);
    cards_.push_back({.hit = {{ProseLinkKind::misconception, number}, one.labelled_title(), number},
                      .names = listed({number}),
                      .subjects = subjects_of(one.about, reference) + listed({one.title}),
                      .text = listed({plain_text(one.belief), plain_text(one.truth)})});
  }
}

std::vector<Hit> Search::all(ProseLinkKind kind) const {
  std::vector<Hit> hits;
  for (const Card& card : cards_) {
    if (card.hit.link.kind == kind) hits.push_back(card.hit);
  }
  return hits;
}

std::vector<Hit> Search::find(std::string_view query) const {
  const std::vector<std::string> words = words_of(std::string(query));
  const std::string phrase = fmt::format("{}", fmt::join(words, " "));
  const auto all_in = [&](const std::string& text) {
    return std::ranges::all_of(words,
                               [&](const std::string& word) { return contains(text, word); });
  };
  std::multimap<std::ptrdiff_t, const Hit*> ranked;
  for (const Card& card : cards_) {
    const std::array tests = {card.hit.title == trimmed(query),
                              card.names.starts_with("\n" + phrase + "\n"),
                              contains(card.names, "\n" + phrase + "\n"),
                              contains(card.names, "\n" + phrase),
                              contains(card.names, phrase),
                              all_in(card.names),
                              all_in(card.names + card.subjects),
                              all_in(card.names + card.subjects + card.text)};
    const auto passed = std::ranges::find(tests, true);
    if (passed != tests.end()) ranked.emplace(passed - tests.begin(), &card.hit);
  }
  std::vector<Hit> hits;
  for (const auto& [rank, hit] : ranked) hits.push_back(*hit);
  return hits;
}

}  // namespace loopscope
