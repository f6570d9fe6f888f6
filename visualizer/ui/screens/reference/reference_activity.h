// Looking things up: a list that can be searched, and the chosen page beside it.
#pragma once

#include "course/reference/search.h"
#include "ui/host/host.h"
#include "ui/kit/activity.h"
#include "ui/screens/reference/article.h"

namespace loopscope {

class ReferenceActivity : public Activity {
 public:
  explicit ReferenceActivity(Host& host);

  // With no target, the link leads to the list of its kind, ready for a search.
  void show(const ProseLink& link);

  Then draw(Frame& frame) override;
  bool poll() override { return visit_ && visit_->poll(); }

 private:
  bool draw_toolbar(Frame& frame, Rect rows);
  std::optional<Key> draw_search(Frame& frame, Rect row);
  void draw_hits(Canvas& canvas, Rect box);
  void draw_article(Frame& frame, Rect box, bool go);
  void list(std::vector<Hit> hits);
  void choose(const ProseLink& link);
  void move_choice(std::ptrdiff_t by);
  void set_out(ExampleVisit visit);

  Host& host_;
  const Reference& reference_;
  Search search_;
  ArticleView article_;
  ProseLink::Kind tab_ = ProseLink::Kind::index;
  std::string query_;
  std::vector<Hit> hits_;
  std::size_t chosen_ = 0;
  std::vector<ProseLink> trail_;  // the pages whose links led here
  bool wants_keyboard_ = false;
  int frames_to_reveal_ = 0;
  std::unique_ptr<Activity> visit_;
  std::string visited_run_;
};

}  // namespace loopscope
