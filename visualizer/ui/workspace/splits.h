// Divides a box into columns or rows, with a splitter between each two.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "ui/kit/geometry.h"

namespace loopscope {

struct Track {
  float size;        // what it needs
  float growth = 1;  // its share of what is left over
};

class Splits {
 public:
  // Where the user has dragged the splitters is remembered under `name`.
  std::vector<Rect> columns(const std::string& name, Rect box, std::span<const Track> tracks);
  std::vector<Rect> rows(const std::string& name, Rect box, std::span<const Track> tracks);

 private:
  std::vector<Rect> divide(const std::string& name, Rect box, std::span<const Track> tracks,
                           bool across);

  std::map<std::string, float> dragged_;
};

}  // namespace loopscope
