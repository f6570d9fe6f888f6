#include "desktop/window/window.h"

#include <GLFW/glfw3.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <utility>

#include "desktop/window/full_screen.h"
#include "desktop/window/imgui_versions.h"
#include "ui/render/screen_text.h"

namespace loopscope {
namespace {

constexpr double frame_seconds = 1.0 / 60;
constexpr double poll_seconds = 1.0 / 25;

volatile std::sig_atomic_t interrupted = 0;

void write_screen_text(const std::string& path, const std::string& json) {
  std::ofstream(path + ".new") << json;
  std::filesystem::rename(path + ".new", path);
}

void draw_frame(Surface& surface, Screen& screen, bool settled) {
  PixelSize pixels;
  glfwGetFramebufferSize(surface.window(), &pixels.width, &pixels.height);
  if (pixels.width == 0 || pixels.height == 0) return;  // minimised
  const float scale =
      screen.scale_in({static_cast<float>(pixels.width), static_cast<float>(pixels.height)});

  std::vector<KeyPress> keys;
  if (!screen.awaits_field() && !input_is_queued()) {
    if (const auto shortcut = surface.keyboard.deliver(surface.window())) keys.push_back(*shortcut);
  }
  if (!keys.empty() && keys[0] == KeyPress{.key = Key{'q'}, .control = true} && !keys[0].repeated)
    glfwSetWindowShouldClose(surface.window(), GLFW_TRUE);

  const char* text_file = std::getenv("LOOPSCOPE_SCREEN_TEXT");
  std::vector<ShownText> shown;
  surface.draw(screen, {.pixels = pixels,
                        .scale = scale,
                        .keys = keys,
                        .shown = text_file != nullptr ? &shown : nullptr});
  glfwSwapBuffers(surface.window());
  if (text_file != nullptr) write_screen_text(text_file, screen_text_json(shown, scale, settled));
}

}  // namespace

void show_window(Surface& surface, Screen& screen) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP})
    std::signal(number, [](int) { interrupted = 1; });

  screen.animated = std::getenv("LOOPSCOPE_NO_MOTION") == nullptr;
  FullScreen full_screen(surface.window());
  int frames_owed = frames_after_a_change;
  while (interrupted == 0) {
    const double began = glfwGetTime();
    if (glfwWindowShouldClose(surface.window()) == GLFW_TRUE) {
      if (screen.may_quit()) return;
      glfwSetWindowShouldClose(surface.window(), GLFW_FALSE);
      surface.touched = true;
    }

    if (screen.poll() || std::exchange(surface.touched, false) || surface.keyboard.has_more() ||
        screen.awaits_field() || surface.incomplete()) {
      frames_owed = frames_after_a_change;
    }
    if (frames_owed > 0) draw_frame(surface, screen, --frames_owed == 0);
    full_screen.set(screen.appearance.full_screen);
    const double rest = frames_owed > 0 ? frame_seconds - (glfwGetTime() - began) : poll_seconds;
    glfwWaitEventsTimeout(surface.keyboard.has_more() ? 0.0001 : std::max(rest, 0.0001));
  }
  screen.may_quit();  // a signal cannot be refused, but what is unsaved gets its last chance
}

}  // namespace loopscope
