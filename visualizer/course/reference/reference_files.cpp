// Reads the files in lessons/reference/.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/catalog/library.h"
#include "course/format/settings.h"
#include "course/reference/reference.h"
#include "course/text/yaml_list.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;
using YAML::Node;

// One value for both engines, or "{classic: ..., modern: ...}". Empty if this engine has none.
std::string text_for(Engine engine, const Node& map, const std::string& key) {
  if (!map[key]) return "";
  if (map[key].IsScalar()) return map[key].Scalar();
  return map[key][std::string(engine_text(engine))].as<std::string>("");
}

Prose prose_at(const Node& map, const std::string& key) {
  const std::string text = text_at(map, key);
  return parse_prose({{Line{text, line_of(map[key])}}});
}

// A comment is not Markdown. What looks like an identifier in it is shown as code.
Prose prose_of_comment(const std::string& comment) {
  if (comment.empty()) return {};
  const auto in_word = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
  Block block;
  block.spans.emplace_back();
  for (std::string_view rest = comment; !rest.empty();) {
    const std::size_t quoted = rest.front() == '`' ? rest.find('`', 1) + 1 : 0;
    const auto word =
        static_cast<std::size_t>(std::ranges::find_if_not(rest, in_word) - rest.begin());
    const std::string_view piece = rest.substr(0, std::max({quoted, word, std::size_t{1}}));
    rest.remove_prefix(piece.size());
    if (quoted == 0 && piece.find('_') == std::string_view::npos) {
      block.spans.back().text += piece;
      continue;
    }
    block.spans.push_back(
        {.text = std::string(quoted > 0 ? piece.substr(1, quoted - 2) : piece), .code = true});
    block.spans.emplace_back();
  }
  char& initial = block.spans.front().text[0];
  initial = static_cast<char>(std::toupper(static_cast<unsigned char>(initial)));
  if (!comment.ends_with('.')) block.spans.back().text += '.';
  return {block};
}

// "08-heap / heap_pushed". Without a cue, it is the first step in the function.
Example example_at(const Node& map, const std::string& key, const std::string& function) {
  const std::string text = text_at(map, key);
  const std::size_t slash = text.find(" / ");
  const std::string cue = slash == text.npos ? "step in " + function : text.substr(slash + 3);
  const std::string panels = fmt::format("{}", fmt::join(list_at(map, "panels"), ","));
  const int line = line_of(map[key]);
  return {text.substr(0, slash), parse_cue({cue, line}), parse_panels({panels, line})};
}

Term read_term(const Node& node, const fs::path& file) {
  allow_keys(node, {"term", "also", "chinese", "means", "lesson"});
  return {.name = text_at(node, "term"),
          .other_names = list_at(node, "also"),
          .chinese = list_at(node, "chinese"),
          .meaning = prose_at(node, "means"),
          .lesson = node["lesson"].as<std::string>(""),
          .origin = {file, line_of(node)}};
}

Misconception read_misconception(const Node& node, const fs::path& file) {
  allow_keys(node,
             {"number", "title", "half_true", "about", "belief", "truth", "look", "run", "panels"});
  return {.number = node["number"].as<int>(),
          .title = text_at(node, "title"),
          .half_true = node["half_true"].as<bool>(false),
          .belief = prose_at(node, "belief"),
          .truth = prose_at(node, "truth"),
          .evidence = prose_at(node, "look"),
          .example = example_at(node, "run", "main"),
          .about = list_at(node, "about"),
          .origin = {file, line_of(node)}};
}

IndexEntry::Version read_version(Engine engine, const std::string& name, const Node& node,
                                 const Node& group, const EngineSources& sources) {
  const std::string upstream = text_for(engine, node, "upstream");
  const std::string ours = text_for(engine, node, "ours");
  const std::string does = text_for(engine, node, "does");
  IndexEntry::Version version{
      .engine = engine,
      .upstream = upstream.empty() ? text_for(engine, group, "upstream") : upstream,
      .source = sources.find(engine, ours.empty() ? name : ours),
      .example = example_at(node, std::string(engine_text(engine)), name)};
  if (!does.empty()) {
    version.description = parse_prose({{Line{does, line_of(node)}}});
  } else if (version.source) {
    version.description = prose_of_comment(version.source->comment);
  }
  return version;
}

void read_group(const Node& group, const fs::path& file, Reference& reference) {
  allow_keys(group, {"kind", "about", "upstream", "names"});
  for (const auto& member : group["names"]) {
    const Node& node = member.second;
    allow_keys(node, {"also", "about", "does", "upstream", "ours", "classic", "modern"});
    IndexEntry entry{.name = member.first.Scalar(),
                     .other_names = list_at(node, "also"),
                     .kind = text_at(group, "kind"),
                     .about = list_at(node["about"] ? node : group, "about"),
                     .origin = {file, line_of(member.first)}};
    for (const Engine engine : {Engine::classic, Engine::modern}) {
      if (!node[std::string(engine_text(engine))]) continue;
      entry.versions.push_back(read_version(engine, entry.name, node, group, reference.sources));
    }
    if (entry.versions.empty()) throw Mistake(entry.origin.line, R"(add "classic" or "modern".)");
    reference.index.push_back(std::move(entry));
  }
}

// An identifier that the index has becomes a link to it.
void link_names(Prose& prose, const Reference& reference, std::string_view own_name = {}) {
  for (Block& block : prose) {
    for (Span& span : block.spans) {
      const IndexEntry* entry = span.code && !span.link ? reference.entry(span.text) : nullptr;
      if (entry && entry->name != own_name) span.link = {ProseLink::Kind::index, entry->name};
    }
  }
}

void link_names(Reference& reference) {
  for (Term& term : reference.glossary) link_names(term.meaning, reference);
  for (Misconception& one : reference.misconceptions) link_names(one.truth, reference);
  for (IndexEntry& entry : reference.index) {
    for (auto& version : entry.versions) link_names(version.description, reference, entry.name);
  }
}

template <typename Item>
void sort_by_name(std::vector<Item>& items) {
  std::ranges::sort(items, {},
                    [](const Item& item) { return std::pair(plain_name(item.name), item.name); });
}

}  // namespace

Reference load_reference(const fs::path& folder) {
  const fs::path home = folder / "lessons/reference";
  Course tours = Library(home / "tours").bundled_course();
  if (!tours.mistakes.empty()) throw Error(tours.mistakes.front());
  Reference reference{.lessons = Library(folder / "lessons").bundled_course().lessons,
                      .tours = std::move(tours.lessons),
                      .sources = EngineSources(folder)};

  const fs::path glossary = home / "glossary.yaml";
  read_yaml_list(glossary, "terms", [&](const Node& node) {
    reference.glossary.push_back(read_term(node, glossary));
  });
  const fs::path beliefs = home / "misconceptions.yaml";
  read_yaml_list(beliefs, "misconceptions", [&](const Node& node) {
    reference.misconceptions.push_back(read_misconception(node, beliefs));
  });
  for (const fs::path& file : fs::directory_iterator(home / "index")) {
    if (file.extension() != ".yaml") continue;
    read_yaml_list(file, "groups", [&](const Node& group) { read_group(group, file, reference); });
  }
  sort_by_name(reference.glossary);
  sort_by_name(reference.index);
  link_names(reference);
  return reference;
}

}  // namespace loopscope
