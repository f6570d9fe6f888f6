#include "ui/screens/reference/article.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "course/reference/upstream.h"
#include "trace/words.h"

namespace loopscope {
namespace {

using ProseLinkKind = ProseLink::Kind;

constexpr float widest_prose = 780;
constexpr float paragraph_gap = 14;

// A caption, and links under it. Nothing if there are none.
void write_links(ProsePen& pen, Rect& rest, std::string_view caption,
                 const std::vector<Span>& links, std::string_view between) {
  if (links.empty()) return;
  Block block;
  for (const Span& link : links) {
    if (!block.spans.empty()) block.spans.push_back({.text = std::string(between)});
    block.spans.push_back(link);
  }
  rest.cut_top(paragraph_gap);
  pen.write(rest, caption, Face::small_bold, pen.canvas.theme.muted);
  pen.write(rest, Prose{block}, Face::body, pen.canvas.theme.muted);
}

Span link_to(const Lesson& lesson) {
  return {.text = lesson.numbered_title(), .link = ProseLink{ProseLinkKind::lesson, lesson.name}};
}

std::vector<Span> term_links(const std::vector<std::string>& names, const Reference& reference) {
  std::vector<Span> links;
  for (const std::string& name : names) {
    if (const Term* term = reference.term(name)) {
      links.push_back({.text = fmt::format("{} {}", term->name, term->chinese.front()),
                       .link = ProseLink{ProseLinkKind::glossary, term->name}});
    }
  }
  return links;
}

std::string_view release_text(Engine engine) {
  return engine == Engine::classic ? "1.4.15" : "2.1.12";
}

}  // namespace

void write_term(ProsePen& pen, Rect& rest, const Term& term, Face title) {
  const Theme& theme = pen.canvas.theme;
  pen.write(rest, term.name, title, theme.text);
  pen.write(rest, fmt::format("{}", fmt::join(term.chinese, " · ")), Face::body, theme.muted);
  rest.cut_top(gap);
  pen.write(rest, term.meaning, Face::body, theme.text);
}

ArticleRequests ArticleView::draw(Canvas& canvas, Rect box, const ProseLink& subject, bool go) {
  requests_ = {};
  go_ = go;
  ProsePen pen{canvas};
  if (subject.kind == ProseLinkKind::index) {
    draw_entry(pen, box, *reference_.entry(subject.target));
  } else {
    const IdScope scope(subject.target);
    ScrollArea area("article", box);
    area.rest.width = std::min(area.rest.width, widest_prose);
    if (subject.kind == ProseLinkKind::glossary) {
      draw_term(pen, area.rest, *reference_.term(subject.target));
    } else {
      draw_misconception(pen, area.rest, *reference_.misconception(subject.target));
    }
  }
  requests_.link = pen.link;
  return requests_;
}

bool ArticleView::outing_button(Canvas& canvas, Rect& rest, const Example& example) const {
  constexpr std::string_view label = "See it happen";
  const Lesson* run = reference_.run(example.run);
  if (!run) return false;
  Rect row = rest.cut_top(button_height);
  const Rect box = row.cut_left(button_width(canvas, label, Icon::forward) + padding, padding);
  const std::string where = run->number() ? "in lesson " + run->numbered_title()
                                          : fmt::format("in the tour “{}”", run->title);
  canvas.label(row, where, Face::small, canvas.theme.muted);
  hint(canvas, box, "Enter");
  return button(canvas, box, label, Look::primary, Icon::forward) || go_;
}

const IndexEntry::Version& ArticleView::draw_entry_heading(Canvas& canvas, Rect row,
                                                           const IndexEntry& entry) {
  const Theme& theme = canvas.theme;
  const auto& versions = entry.versions;
  const IndexEntry::Version& shown =
      versions.front().engine == engine ? versions.front() : versions.back();
  for (auto version = versions.rbegin(); version != versions.rend(); ++version) {
    const std::string label =
        fmt::format("{}{}", engine_title(version->engine), versions.size() == 1 ? " only" : "");
    const Rect box = row.cut_right(button_width(canvas, label), 4).with_height(button_height);
    if (button(canvas, box, label, &*version == &shown ? Look::chosen : Look::plain)) {
      engine = version->engine;
    }
  }
  const float room = row.width - canvas.width(entry.kind, Face::small_bold) - 40;
  const Face face = canvas.width(entry.name, Face::heading) <= room ? Face::heading : Face::bold;
  canvas.label(row.cut_left(std::min(canvas.width(entry.name, face), room), padding), entry.name,
               face, theme.text);
  badge(canvas, row, entry.kind, theme.muted, theme.well);
  return shown;
}

void ArticleView::draw_entry(ProsePen& pen, Rect box, const IndexEntry& entry) {
  const Theme& theme = pen.canvas.theme;
  const IndexEntry::Version& version = draw_entry_heading(pen.canvas, box.cut_top(38, 6), entry);
  pen.write(box, version.description, Face::body, theme.text);
  box.cut_top(gap);

  Block facts{.spans = {{.text = fmt::format("In libevent {}: ", release_text(version.engine))},
                        {.text = version.upstream, .code = true}}};
  for (const auto form : {Definition::Form::function, Definition::Form::type}) {
    const auto place = upstream_place(version.engine, form, entry.name);
    if (!place || (form == Definition::Form::function) != (entry.kind == "function")) continue;
    facts.spans.back() = {.text = place->label,
                          .code = true,
                          .link = ProseLink{ProseLink::Kind::web, place->address}};
  }
  for (const std::string& name : entry.other_names) {
    facts.spans.push_back({.text = &name == entry.other_names.data() ? "  ·  Also " : " "});
    facts.spans.push_back({.text = name, .code = true});
  }
  for (const Span& link : term_links(entry.about, reference_)) {
    facts.spans.insert(facts.spans.end(), {{.text = "  ·  "}, link});
  }
  const std::vector<const Lesson*> taught_in = reference_.lessons_about(entry);
  for (const Lesson* lesson : taught_in) {
    facts.spans.push_back({.text = lesson == taught_in.front() ? "  ·  Lesson " : ", "});
    facts.spans.push_back(link_to(*lesson));
  }
  pen.write(box, Prose{facts}, Face::small, theme.muted);
  box.cut_top(padding);
  if (outing_button(pen.canvas, box, version.example)) {
    requests_.visit = {&version.example, entry.name, version.description};
  }
  box.cut_top(padding);
  if (version.source) draw_source(pen.canvas, box, *version.source);
}

void ArticleView::draw_source(Canvas& canvas, Rect box, const SourcePlace& place) {
  if (std::exchange(listed_, &place) != &place) {
    listing_ = code_lines(reference_.sources.text_of(place.file));
    frames_to_scroll_ = 2;  // the scroll area learns a file's length a frame late
  }
  const Theme& theme = canvas.theme;
  canvas.set_region("source");
  canvas.box(box, theme.well, theme.border);
  canvas.label(box.cut_top(30).inset(padding, 0),
               fmt::format("Ours: {}, line {}", place.file, place.line), Face::small_bold,
               theme.muted);
  canvas.line(box.top_left(), {box.right(), box.y}, theme.border);

  constexpr float pitch = 21;
  ScrollArea area("listing", box.inset(1, 2));
  for (int number = 1; number <= std::ssize(listing_); ++number) {
    Rect row = area.rest.cut_top(pitch);
    if (!Canvas::visible(row)) continue;
    const bool here = number == place.line;
    if (here) canvas.fill(row, theme.primary_wash);
    canvas.label(row.cut_left(44, padding), std::to_string(number), Face::mono_small,
                 here ? theme.primary : theme.faint, Align::right);
    draw_code(canvas, {row.x, row.y + 2}, listing_[number - 1], Face::mono_small);
  }
  if (frames_to_scroll_ == 0) return;
  --frames_to_scroll_;
  area.scroll_to(pitch * static_cast<float>(place.line - 5));
}

void ArticleView::draw_term(ProsePen& pen, Rect& rest, const Term& term) const {
  const Theme& theme = pen.canvas.theme;
  write_term(pen, rest, term, Face::heading);
  if (!term.other_names.empty()) {
    rest.cut_top(gap);
    pen.write(rest, fmt::format("See here also for: {}", fmt::join(term.other_names, ", ")),
              Face::small, theme.muted);
  }
  if (const Lesson* lesson = reference_.lesson(term.lesson)) {
    write_links(pen, rest, "TAUGHT IN", {link_to(*lesson)}, "");
  }
  const auto concerns = [&](const auto& one) { return std::ranges::count(one.about, term.name); };
  std::vector<Span> beliefs;
  for (const Misconception& one : reference_.misconceptions) {
    const ProseLink link{ProseLinkKind::misconception, std::to_string(one.number)};
    if (concerns(one)) beliefs.push_back({.text = one.labelled_title(), .link = link});
  }
  write_links(pen, rest, "MISCONCEPTIONS", beliefs, "\n");
  std::vector<Span> entries;
  for (const IndexEntry& entry : reference_.index) {
    const ProseLink link{ProseLinkKind::index, entry.name};
    if (concerns(entry)) entries.push_back({.text = entry.name, .code = true, .link = link});
  }
  write_links(pen, rest, "IN THE SOURCE", entries, " ");
}

void ArticleView::draw_misconception(ProsePen& pen, Rect& rest, const Misconception& one) {
  const Theme& theme = pen.canvas.theme;
  const std::string title = fmt::format("Misconception {}", one.number);
  pen.write(rest, title, Face::heading, theme.text);
  const auto say = [&](std::string_view caption, const Prose& prose, Colour ink, Colour wash) {
    rest.cut_top(paragraph_gap);
    pen.boxed(rest, {16, padding}, wash, ink, [&](Rect& inside) {
      pen.write(inside, caption, Face::small_bold, ink);
      inside.cut_top(2);
      pen.write(inside, prose, Face::body, theme.text);
    });
  };
  say(one.half_true ? "OFTEN SAID, AND ONLY HALF TRUE" : "OFTEN SAID, AND WRONG", one.belief,
      theme.bad, theme.bad_wash);
  say("WHAT REALLY HAPPENS", one.truth, theme.good, theme.good_wash);
  rest.cut_top(paragraph_gap);
  pen.write(rest, one.evidence, Face::body, theme.text);
  rest.cut_top(gap);
  if (outing_button(pen.canvas, rest, one.example)) {
    requests_.visit = {&one.example, title, one.evidence};
    Prose& words = requests_.visit->words;
    words.push_back({.kind = Block::Kind::heading, .spans = {{.text = "What really happens"}}});
    words.insert(words.end(), one.truth.begin(), one.truth.end());
  }

  std::vector<Span> lessons;
  for (const Lesson& lesson : reference_.lessons) {
    if (std::ranges::count(lesson.misconceptions, one.number) > 0) {
      lessons.push_back(link_to(lesson));
    }
  }
  write_links(pen, rest, "MET IN", lessons, "\n");
  write_links(pen, rest, "TERMS", term_links(one.about, reference_), "  ·  ");
}

}  // namespace loopscope
