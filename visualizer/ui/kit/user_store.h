// Where a screen puts what the user makes, so that it outlasts the screen.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace loopscope {

class UserStore {
 public:
  virtual ~UserStore() = default;

  // Tells the user where the file went, or why it could not be written. True if it was.
  virtual bool save_file(const std::string& name, std::string_view bytes) = 0;
  // Progress::bookmarks.
  virtual std::map<std::string, std::map<std::string, std::string>>& bookmarks() = 0;
};

}  // namespace loopscope
