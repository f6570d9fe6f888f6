// The places that bytes pass between a client and the program, and what is drawn at each.
#pragma once

#include "ui/panels/connections/rows.h"

namespace loopscope {

// A row or a lane, cut up from left to right. Every row of a panel is cut alike.
struct Stations {
  // A run that has bufferevents or listeners has a place for them.
  Stations(const Scene& scene, Rect row);
  // For a row that has neither: the link passes through their place.
  [[nodiscard]] Stations without_library() const;

  Rect far_end;
  Rect outer_link;
  Rect buffer;  // the kernel's
  Rect lamp;
  Rect inner_link;
  Rect library;
  Rect callback_link;
  Rect program;
};

// One direction of a row.
struct ConnectionLane {
  const ConnectionRow& row;
  int direction;  // condition::read or condition::write
  Stations at;
  Colour colour;  // of its bytes
};

enum class LinkLook : std::uint8_t { idle, open, moving };
void draw_link(Scene& scene, Rect link, bool rightwards, LinkLook look, Colour bytes);

// The kernel's buffer and its readiness, and the link to the far end.
void draw_kernel_side(Scene& scene, const ConnectionLane& lane);
// The event or the thread that waits, and its link to the kernel.
void draw_program_side(Scene& scene, const ConnectionLane& lane);

// The client, or whatever else is at the other end.
void draw_far_end(Scene& scene, Rect box, const ConnectionRow& row);
// Whether buttons would do something for this row's far end, and those buttons.
bool has_far_end_buttons(const Scene& scene, const ConnectionRow& row);
void draw_far_end_buttons(Scene& scene, Rect line, const ConnectionRow& row);

// A buffer of bytes, drawn as a container that fills from one side.
struct BufferPicture {
  std::optional<float> share;         // of it that is in use; none if that is unknown
  std::vector<std::string> wordings;  // for what it holds, longest first
  bool quotes = false;                // the first wording is the bytes themselves
  bool fills_from_right = true;
  bool lit = false;
  Colour colour = 0;
};
void draw_buffer(Canvas& canvas, Rect box, const BufferPicture& picture);

}  // namespace loopscope
