// One entry of the index, term of the glossary or misconception, as a page.
#pragma once

#include "course/reference/reference.h"
#include "ui/kit/syntax.h"
#include "ui/scene/prose_view.h"

namespace loopscope {

// A run to open at a step, with what to read beside it.
struct ExampleVisit {
  const Example* example = nullptr;
  std::string title;
  Prose words;
};

struct ArticleRequests {
  std::optional<ProseLink> link;
  std::optional<ExampleVisit> visit;
};

class ArticleView {
 public:
  explicit ArticleView(const Reference& reference) : reference_(reference) {}

  // `go` presses the page's main button.
  ArticleRequests draw(Canvas& canvas, Rect box, const ProseLink& subject, bool go);

  Engine engine = Engine::classic;  // whose version of an entry is shown, where there are two

 private:
  void draw_entry(ProsePen& pen, Rect box, const IndexEntry& entry);
  const IndexEntry::Version& draw_entry_heading(Canvas& canvas, Rect row, const IndexEntry& entry);
  void draw_source(Canvas& canvas, Rect box, const SourcePlace& place);
  void draw_term(ProsePen& pen, Rect& rest, const Term& term) const;
  void draw_misconception(ProsePen& pen, Rect& rest, const Misconception& one);
  bool outing_button(Canvas& canvas, Rect& rest, const Example& example) const;

  const Reference& reference_;
  ArticleRequests requests_;
  bool go_ = false;
  const SourcePlace* listed_ = nullptr;
  std::vector<CodeLine> listing_;
  int frames_to_scroll_ = 0;
};

// A term's names and meaning.
void write_term(ProsePen& pen, Rect& rest, const Term& term, Face title);

}  // namespace loopscope
