// An evbuffer's blocks of memory, each as a bar of drained, used and free room.
#pragma once

#include "ui/scene/scene.h"

namespace loopscope {

inline constexpr float chain_bar_height = 24;
inline constexpr float chain_row_height = chain_bar_height + 22;  // with the captions

// Some chains that stand next to each other in a list.
struct ChainRange {
  std::size_t first = 0;
  std::size_t count = 0;

  [[nodiscard]] bool has(std::size_t position) const {
    return position >= first && position < first + count;
  }
};

struct ChainRow {
  std::span<const ChainState> chains;
  bool flat = false;
  ChainRange lit;       // that this step changed
  float slides_by = 0;  // how far below its place a lit chain starts out
};

// Returns the box around the lit chains that are on show, or an empty one.
Rect draw_chain_row(Scene& scene, Rect box, const ChainRow& row);

// Says what the three parts of a bar mean.
void draw_chain_legend(Scene& scene, Rect line);

}  // namespace loopscope
