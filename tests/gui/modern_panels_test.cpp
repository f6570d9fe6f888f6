#include <doctest/doctest.h>

#include "gui/driver.h"

using namespace gui;

TEST_CASE("the evmap shows what the kernel watches beside the counts") {
  Desktop desktop;
  Window window(desktop, {"open", "18"});
  window.expect("lesson", "1 of");
  window.click("lesson", "Next");
  window.click("lesson", "Next");
  window.expect("descriptors", "nread 1");
  window.expect("descriptors", "last told epoll: READ");
}
