// The application in a page: it keeps to the page's address, and says what a page cannot do.
#pragma once

#include "ui/screens/application.h"
#include "web/web_host.h"

namespace loopscope {

// "#lesson=08-heap&step=40". With no lesson it is practice, or else the first screen.
struct Address {
  std::string lesson;
  std::optional<StepIndex> step;
  std::optional<std::size_t> slide;  // the page that is being presented, from 1
  bool practice = false;
  bool index = false;  // open in front of the rest

  bool operator==(const Address&) const = default;
};

class WebApplication : public Application {
 public:
  explicit WebApplication(WebHost& host) : Application(host), host_(host) {}

  // It goes there as soon as the lesson's recording has arrived.
  void visit(Address address) { wanted_ = std::move(address); }
  // None while it is on its way to one.
  [[nodiscard]] std::optional<Address> address() const;
  void open_trace(const std::string& name, std::string_view bytes);

  void draw(Frame& frame) override;
  bool poll() override;

  bool awaits_chinese_font = false;

 private:
  [[nodiscard]] Address address_behind_index() const;
  bool arrive(Address address);
  void open_lesson(const Lesson& lesson, const Address& address);
  void draw_waiting(Frame& frame);

  WebHost& host_;
  std::optional<Address> wanted_;
  bool opens_index_ = false;
};

}  // namespace loopscope
