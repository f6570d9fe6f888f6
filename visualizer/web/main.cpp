// Shows the application on the page's canvas, a frame whenever something has changed.
#include <GLES2/gl2.h>
#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include "model/replay/replay.h"
#include "trace/file.h"
#include "ui/kit/imgui_versions.h"
#include "ui/page/page_input.h"
#include "ui/render/paint.h"
#include "ui/render/screen_text.h"
#include "web/browser.h"
#include "web/parts.h"
#include "web/web_application.h"

namespace loopscope {
namespace {

using emscripten::val;

FontFiles font_files(bool with_chinese) {
  return {site::regular_font, site::bold_font, site::mono_font,
          with_chinese ? site::chinese_font : ""};
}

bool has_chinese(std::string_view text) {
  constexpr char32_t first_radical = 0x2e80;
  while (!text.empty()) {
    if (take_letter(text) >= first_radical) return true;
  }
  return false;
}

// For the test that holds a browser's words to the desktop's.
val sentences_of(const Trace& trace) {
  val sentences = val::array();
  Replay replay(trace);
  for (StepIndex step = 0; step < trace.records.size(); ++step) {
    replay.seek(step);
    sentences.call<void>("push", sentence(replay.moment()));
  }
  return sentences;
}

TextureId make_texture(const Bitmap& bitmap) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum edge : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    glTexParameteri(GL_TEXTURE_2D, edge, GL_CLAMP_TO_EDGE);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, bitmap.width, bitmap.height, 0, GL_RGB, GL_UNSIGNED_BYTE,
               bitmap.pixels.data());
  return texture;
}

class Display {
 public:
  void tick() {
    std::vector<KeyPress> keys;
    const bool touched = input_.release_key() || application_.awaits_field() || take_events(keys);
    if (application_.poll() || take_chinese_font() || touched || fonts_.stale())
      frames_owed_ = frames_after_a_change;
    if (frames_owed_ == 0) return;
    --frames_owed_;
    draw(keys);
    // A frame that lacked some letters is never seen.
    if (fonts_.stale()) {
      input_.release_key();
      draw({});
    }
    tell_browser();
  }

  bool keeps_everything() { return host_.retry_saving_progress(); }

 private:
  enum class ChineseFont : std::uint8_t { unwanted, wanted, settled };

  // One key or click a frame, so that each acts on what the one before has left.
  bool take_events(std::vector<KeyPress>& keys) {
    for (bool any = false;; any = true) {
      const val event = browser()["events"].call<val>("shift");
      if (event.isUndefined()) return any;
      take_event(event, keys);
      if (!event["passing"].isTrue()) return true;
    }
  }

  void take_event(const val& event, std::vector<KeyPress>& keys) {
    const auto text = [&](const char* field) { return event[field].as<std::string>(); };
    const std::string type = text("type");
    if (type == "redraw") return;
    if (type == "file") return application_.open_trace(text("name"), text("bytes"));
    if (type == "narrate")
      return browser().set("sentences", sentences_of(read_trace(text("bytes"))));
    if (type == "address") {
      const auto number = [&](const char* field) {
        return event[field].isNull() ? std::nullopt : std::optional(event[field].as<unsigned>());
      };
      return application_.visit({.lesson = text("lesson"),
                                 .step = number("step"),
                                 .slide = number("slide"),
                                 .practice = event["practice"].isTrue(),
                                 .index = event["index"].isTrue()});
    }
    const PageEvent input =
        read_page_event(val::global("JSON").call<std::string>("stringify", event));
    want_font_for(input.text);
    if (const auto press = input_.take(input, application_, css_scale_)) keys.push_back(*press);
  }

  void want_font_for(std::string_view text) {
    if (chinese_ == ChineseFont::unwanted && has_chinese(text)) chinese_ = ChineseFont::wanted;
  }

  bool take_chinese_font() {
    if (chinese_ != ChineseFont::wanted) return false;
    try {
      if (!have_part(site::chinese_part)) return false;
      fonts_ = Fonts(font_files(true));
    } catch (const Error& failure) {
      application_.tell(failure.what());
    }
    chinese_ = ChineseFont::settled;
    return true;
  }

  void draw(std::span<const KeyPress> keys) {
    const val size = browser().call<val>("fitCanvas");
    const PixelSize pixels{size["width"].as<int>(), size["height"].as<int>()};
    const auto density = size["density"].as<float>();
    css_scale_ = application_.scale_in(
        {static_cast<float>(pixels.width) / density, static_cast<float>(pixels.height) / density});
    shown_.clear();
    application_.awaits_chinese_font = chinese_ == ChineseFont::wanted;
    paint(
        application_, fonts_,
        {.pixels = pixels,
         .scale = css_scale_ * density,
         .keys = keys,
         .shown = &shown_,
         .images = &images_},
        [](float red, float green, float blue) {
          glClearColor(red, green, blue, 1);
          glClear(GL_COLOR_BUFFER_BIT);
        },
        [this] {
          // A browser's clock is coarse, and Dear ImGui insists that time passes.
          const double now = emscripten_get_now();
          const double milliseconds = std::max(now - std::exchange(drawn_at_, now), 0.1);
          ImGui::GetIO().DeltaTime = static_cast<float>(milliseconds / 1000);
        });
    for (const ShownText& piece : shown_) want_font_for(piece.text);
  }

  void tell_browser() {
    const val page = browser();
    page.call<void>("drew", page_state_json(application_, css_scale_));
    if (const auto copied = input_.take_copied()) page.call<void>("copy", *copied);
    if (const std::optional<Address> address = application_.address()) {
      const auto number = [](const auto& value) {
        return value ? val(static_cast<unsigned>(*value)) : val::null();
      };
      page.call<void>("showAddress", address->lesson, number(address->step), number(address->slide),
                      address->practice, address->index);
    }
    if (!page["screenText"].isUndefined())
      browser().set("screenText", screen_text_json(shown_, css_scale_, frames_owed_ == 0));
  }

  PageInput input_;
  WebHost host_;
  WebApplication application_{host_};
  Fonts fonts_{font_files(false)};
  Images images_{{make_texture, [](TextureId texture) { glDeleteTextures(1, &texture); }}};
  ChineseFont chinese_ = ChineseFont::unwanted;
  std::vector<ShownText> shown_;
  int frames_owed_ = frames_after_a_change;
  float css_scale_ = 1;
  double drawn_at_ = 0;
};

void start_graphics() {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.alpha = attributes.depth = attributes.antialias = false;
  emscripten_webgl_make_context_current(emscripten_webgl_create_context("#screen", &attributes));
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplOpenGL3_Init("#version 100");
}

}  // namespace
}  // namespace loopscope

int main() {
  // The page has fetched these before it starts the player.
  loopscope::have_part("course");
  loopscope::have_part("fonts");
  loopscope::start_graphics();
  static loopscope::Display display;
  // Any text makes the browser ask before it leaves the page.
  emscripten_set_beforeunload_callback(nullptr, [](int, const void*, void*) -> const char* {
    return display.keeps_everything() ? nullptr : "Your progress is not saved.";
  });
  emscripten_set_main_loop([] { display.tick(); }, 0, false);
}
