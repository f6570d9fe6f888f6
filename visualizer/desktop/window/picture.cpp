#include "desktop/window/picture.h"

#include <fmt/format.h>

#include "desktop/files/output_file.h"
#include "desktop/files/png.h"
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

void save_picture(Surface& surface, Screen& screen, PixelSize size, Point layout,
                  const std::filesystem::path& file) {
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

  std::vector<char> pixels(static_cast<std::size_t>(size.width) * size.height * png_channels);
  LOOPSCOPE_GL(glPixelStorei)(GL_PACK_ALIGNMENT, 1);
  LOOPSCOPE_GL(glReadPixels)(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE,
                             pixels.data());
  OutputFile output(file, OutputKind::picture);
  output.stream() << png_bytes(size.width, size.height, pixels);
  output.commit();
}

}  // namespace loopscope
