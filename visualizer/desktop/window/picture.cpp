#include "desktop/window/picture.h"

#include <fmt/format.h>

#include <utility>

#include "desktop/window/opengl.h"
#include "trace/error.h"

namespace loopscope {
namespace {

// Scrolling areas and missing letters each take a frame or two to come right.
constexpr int frames_to_settle = 5;

class OffScreenBuffer {
 public:
  explicit OffScreenBuffer(PixelSize size) {
    LOOPSCOPE_GL(glGenRenderbuffers)(1, &colours_);
    LOOPSCOPE_GL(glBindRenderbuffer)(GL_RENDERBUFFER, colours_);
    LOOPSCOPE_GL(glRenderbufferStorage)(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
    LOOPSCOPE_GL(glGenFramebuffers)(1, &frame_);
    LOOPSCOPE_GL(glBindFramebuffer)(GL_FRAMEBUFFER, frame_);
    LOOPSCOPE_GL(glFramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                            colours_);
  }
  OffScreenBuffer(const OffScreenBuffer&) = delete;
  OffScreenBuffer& operator=(const OffScreenBuffer&) = delete;
  ~OffScreenBuffer() {
    LOOPSCOPE_GL(glDeleteFramebuffers)(1, &frame_);
    LOOPSCOPE_GL(glDeleteRenderbuffers)(1, &colours_);
  }

 private:
  GLuint colours_ = 0;
  GLuint frame_ = 0;
};

}  // namespace

Bitmap take_picture(Surface& surface, Screen& screen, PixelSize size, Point layout) {
  const OffScreenBuffer buffer(size);
  if (LOOPSCOPE_GL(glCheckFramebufferStatus)(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(
        fmt::format("the graphics driver cannot draw a picture of {}x{}", size.width, size.height));
  }
  const float scale = std::min(static_cast<float>(size.width) / layout.x,
                               static_cast<float>(size.height) / layout.y);
  for (int frame = 0; frame < frames_to_settle || surface.incomplete(); ++frame) {
    surface.draw(screen, {.pixels = size, .scale = scale, .still = true});
  }

  Bitmap picture{size.width, size.height};
  const std::size_t row = picture.row_size();
  std::string upside_down(row * size.height, '\0');
  LOOPSCOPE_GL(glPixelStorei)(GL_PACK_ALIGNMENT, 1);
  LOOPSCOPE_GL(glReadPixels)(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE,
                             upside_down.data());
  picture.pixels.reserve(upside_down.size());
  for (std::size_t end = upside_down.size(); end > 0; end -= row)
    picture.pixels.append(upside_down, end - row, row);
  return picture;
}

void draw_to_measure(Surface& surface, Screen& screen, float scale) {
  constexpr PixelSize size{256, 256};
  const OffScreenBuffer buffer(size);
  for (bool first = true; std::exchange(first, false) || surface.incomplete();)
    surface.draw(screen, {.pixels = size, .scale = scale, .still = true});
}

}  // namespace loopscope
