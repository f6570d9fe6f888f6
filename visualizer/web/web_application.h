// The application in a page: it keeps to the page's address, and says what a page cannot do.
#pragma once

#include "ui/screens/application.h"
#include "web/web_host.h"

namespace loopscope {

// "#lesson=08-heap&step=40". With no lesson it is the first screen.
struct Address {
  std::string lesson;
  std::optional<StepIndex> step;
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

 private:
  // A lesson's recording, shown without its pages.
  struct BareRun {
    const Activity* activity = nullptr;
    const Player* player = nullptr;
    std::string lesson;
  };

  bool arrive(const Address& address);
  void open_bare(const Lesson& lesson, StepIndex step);

  WebHost& host_;
  std::optional<Address> wanted_;
  BareRun bare_;
};

}  // namespace loopscope
