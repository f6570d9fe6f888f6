#include "course/reference/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cstring>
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

// A Chinese keyboard may type a wide space, and what is copied may bring its punctuation.
std::vector<std::string> words_of(std::string query) {
  for (const std::string_view mark :
       {"\u3000", "。", "，", "、", "？", "！", "：", "；", "“", "”", "（", "）"}) {
    for (std::size_t at = 0; (at = query.find(mark)) != query.npos;)
      query.replace(at, mark.size(), " ");
  }
  std::erase_if(query, [](char letter) { return std::strchr("()`\"", letter) != nullptr; });
  std::istringstream stream(plain_name(query));
  std::vector<std::string> words;
  for (std::string word; stream >> word;) {
    word.erase(word.find_last_not_of(".,;:?!") + 1);
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

// "I/O 复用" is also written "IO复用".
std::string closed_up(std::string text) {
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '/'; });
  return text;
}

// Those that have an underscore, as all of libevent's do.
std::vector<std::string> identifiers_in(std::string code) {
  std::replace_if(
      code.begin(), code.end(),
      [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
  std::istringstream stream(code);
  std::vector<std::string> identifiers;
  for (std::string word; stream >> word;) {
    if (word.find('_') != word.npos) identifiers.push_back(word);
  }
  return identifiers;
}

// From its heading to its closing brace.
std::string function_text(const EngineSources& sources, const SourcePlace& place) {
  const std::string& file = sources.text_of(place.file);
  std::size_t start = 0;
  for (int line = 1; line < place.line; ++line) start = file.find('\n', start) + 1;
  const std::size_t end = file.find("\n}", start);
  return file.find(';', start) < file.find('{', start) ? "" : file.substr(start, end - start);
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
      if (!version.source || entry.kind != "function") continue;
      for (std::string& name : identifiers_in(function_text(reference.sources, *version.source)))
        card.uses.insert(std::move(name));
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

std::vector<Hit> Search::find_in_code(std::string_view code) const {
  const std::vector<std::string> identifiers = identifiers_in(std::string(code));
  std::vector<Hit> hits;
  const auto add_those = [&](const auto& test) {
    for (const Card& card : cards_) {
      const auto is_it = [&](const Hit& hit) { return hit.link == card.hit.link; };
      if (test(card) && std::ranges::none_of(hits, is_it)) hits.push_back(card.hit);
    }
  };
  for (const std::string& name : identifiers) {
    add_those([&](const Card& card) { return card.hit.title == name; });
    add_those([&](const Card& card) { return contains(card.names, listed({name})); });
  }
  add_those([&](const Card& card) {
    return !identifiers.empty() && std::ranges::all_of(identifiers, [&](const std::string& name) {
      return card.uses.contains(name);
    });
  });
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
                              contains(closed_up(card.names), "\n" + closed_up(phrase) + "\n"),
                              all_in(card.names),
                              all_in(card.names + card.subjects),
                              all_in(card.names + card.subjects + card.text)};
    const auto passed = std::ranges::find(tests, true);
    if (passed != tests.end()) ranked.emplace(passed - tests.begin(), &card.hit);
  }
  if (ranked.empty()) return find_in_code(query);
  std::vector<Hit> hits;
  for (const auto& [rank, hit] : ranked) hits.push_back(*hit);
  return hits;
}

}  // namespace loopscope
