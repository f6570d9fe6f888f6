#include "ui/workspace/splits.h"

#include <fmt/format.h>

#include <cmath>

#include "ui/kit/widgets.h"

namespace loopscope {
namespace {

// Too little room is taken from all in proportion; too much is shared by growth.
std::vector<float> natural_sizes(float length, std::span<const Track> tracks) {
  float needed = 0;
  float growth = 0;
  for (const Track& track : tracks) {
    needed += track.size;
    growth += track.growth;
  }
  std::vector<float> sizes;
  for (const Track& track : tracks) {
    const float share =
        length < needed || growth == 0 ? track.size / needed : track.growth / growth;
    sizes.push_back(track.size + (length - needed) * share);
  }
  return sizes;
}

}  // namespace

std::vector<Rect> Splits::columns(const std::string& name, Rect box,
                                  std::span<const Track> tracks) {
  return divide(name, box, tracks, true);
}

std::vector<Rect> Splits::rows(const std::string& name, Rect box, std::span<const Track> tracks) {
  return divide(name, box, tracks, false);
}

std::vector<Rect> Splits::divide(const std::string& name, Rect box, std::span<const Track> tracks,
                                 bool across) {
  if (tracks.empty()) return {};
  const float length =
      (across ? box.width : box.height) - gap * static_cast<float>(tracks.size() - 1);
  std::vector<float> sizes = natural_sizes(length, tracks);
  const auto cut = [&](float size) { return across ? box.cut_left(size) : box.cut_top(size); };

  std::vector<Rect> parts;
  for (std::size_t index = 0; index + 1 < tracks.size(); ++index) {
    const std::string id = fmt::format("{} {}/{}", name, index, tracks.size());
    const float smallest = std::min({across ? 220.0F : 64.0F, sizes[index], sizes[index + 1]});
    float& moved = dragged_[id];
    moved = std::clamp(moved, smallest - sizes[index], sizes[index + 1] - smallest);
    sizes[index + 1] -= moved;
    parts.push_back(cut(std::round(sizes[index] + moved)));
    moved += splitter(id.c_str(), cut(gap));
  }
  parts.push_back(box);
  return parts;
}

}  // namespace loopscope
