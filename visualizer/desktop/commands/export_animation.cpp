#include "desktop/commands/export_animation.h"

#include <cmath>

#include "desktop/commands/still_screen.h"
#include "desktop/files/arguments.h"
#include "desktop/files/gif.h"
#include "desktop/files/output_file.h"
#include "desktop/window/picture.h"
#include "trace/error.h"

namespace loopscope {
namespace {

constexpr std::size_t most_animation_frames = 500;
constexpr int longest_animation_side = 4096;
constexpr int usual_pace = 200;  // words a minute
constexpr float caption_margin = 10;

std::chrono::milliseconds time_to_read(std::string_view sentence, int pace) {
  constexpr char32_t first_chinese = 0x2e80;
  float words = 4;  // the last, and a look at the picture
  while (!sentence.empty()) {
    const char32_t letter = take_letter(sentence);
    words += letter == ' ' ? 1 : letter >= first_chinese ? 0.6F : 0;
  }
  return std::chrono::milliseconds(std::lround(words * 60'000 / static_cast<float>(pace)));
}

Rect room_for_caption(Rect box) {
  return box.inset(padding + 2, caption_margin);
}

// Finds the height of a caption that holds any of the sentences.
class CaptionRuler : public Screen {
 public:
  CaptionRuler(const std::vector<std::string>& sentences, float width)
      : sentences_(sentences), room_(room_for_caption(Rect{0, 0, width, 0}.inset(gap)).width) {}

  void draw(Frame& frame) override {
    height = 0;
    for (const std::string& text : sentences_) {
      static_cast<void>(frame.canvas.width(text, Face::body));  // asks the fonts for its letters
      height = std::max(height, frame.canvas.paragraph_height(text, Face::body, room_));
    }
    height += 2 * caption_margin;
  }
  bool poll() override { return false; }

  float height = 0;

 private:
  const std::vector<std::string>& sentences_;
  float room_;
};

class CaptionedScreen : public StillScreen {
 public:
  using StillScreen::StillScreen;

  void draw(Frame& frame) override {
    if (caption_height > 0) {
      const Theme& theme = frame.canvas.theme;
      frame.screen.cut_bottom(gap);
      const Rect box = frame.screen.cut_bottom(caption_height).inset(gap, 0);
      frame.canvas.box(box, theme.accent_wash, theme.accent, 8);
      frame.canvas.paragraph(room_for_caption(box), caption, Face::body, theme.text);
    }
    StillScreen::draw(frame);
  }

  std::string caption;
  float caption_height = 0;
};

}  // namespace

void export_animation(const ExportArguments& arguments) {
  if (arguments.steps.empty())
    throw Error("a .gif shows a range of steps: give one, such as --steps 10-25");
  const PictureChoices choices = picture_choices_from(arguments, longest_animation_side);
  require_replaceable(arguments.output, OutputKind::animation);
  Player player(trace_from(arguments.trace));
  const EventId selected = event_from(arguments.select, player.trace());
  const std::vector<StepIndex> steps = steps_from(arguments, player.trace(), most_animation_frames);
  std::vector<std::string> sentences;
  for (const StepIndex step : steps) {
    player.go_to(step);
    sentences.push_back(sentence(player.replay().moment()));
  }

  Surface surface(PixelSize{640, 360}, false);
  OutputFile output(arguments.output, OutputKind::animation);
  // One screen draws every frame, so that its panels keep their places.
  player.go_to(steps.front());
  CaptionedScreen screen(player, lesson_from(arguments.trace), choices, selected);
  Point layout = choices.layout();
  PixelSize size = choices.pixels();
  if (choices.panel && choices.panel != Panel::sentence) {
    // Letters are a little wider at some scales than at others.
    CaptionRuler ruler(sentences, layout.x * 0.97F);
    draw_to_measure(surface, ruler, 2);
    screen.caption_height = ruler.height;
    layout.y += ruler.height + gap;
    if (!choices.size) size.height = static_cast<int>(layout.y * 2);
  }

  GifWriter gif(size.width, size.height);
  const int pace = arguments.pace.value_or(usual_pace);
  for (std::size_t frame = 0; frame < steps.size(); ++frame) {
    player.go_to(steps[frame]);
    screen.caption = sentences[frame];
    // A longer last frame shows where the loop begins again.
    const int times = frame + 1 == steps.size() ? 2 : 1;
    gif.add(take_picture(surface, screen, size, layout),
            times * time_to_read(sentences[frame], pace));
  }
  output.stream() << std::move(gif).finish();
  output.commit();
}

}  // namespace loopscope
