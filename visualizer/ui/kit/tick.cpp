#include "ui/kit/tick.h"

namespace loopscope {

void draw_tick(Canvas& canvas, Point centre, bool ticked) {
  const Theme& theme = canvas.theme;
  canvas.box(Rect::around(centre, 16, 16), ticked ? theme.primary : theme.card,
             ticked ? theme.primary : theme.faint, 4);
  if (ticked) {
    canvas.line(centre + Point{-5, -1}, centre + Point{-2, 3}, theme.on_primary, 2);
    canvas.line(centre + Point{-2, 3}, centre + Point{4, -4}, theme.on_primary, 2);
  }
}

void draw_radio(Canvas& canvas, Point centre, bool chosen) {
  canvas.ring(centre, 6.5F, chosen ? canvas.theme.primary : canvas.theme.faint);
  if (chosen) canvas.disc(centre, 3.5F, canvas.theme.primary);
}

}  // namespace loopscope
