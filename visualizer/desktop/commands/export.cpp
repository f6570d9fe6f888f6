#include "desktop/commands/export.h"

#include <fmt/format.h>

#include "course/format/lesson_images.h"
#include "desktop/commands/export_animation.h"
#include "desktop/commands/still_screen.h"
#include "desktop/files/arguments.h"
#include "desktop/files/output_file.h"
#include "desktop/files/png.h"
#include "desktop/files/seal.h"
#include "desktop/print/printed_lesson.h"
#include "desktop/window/picture.h"
#include "export/perfetto.h"
#include "trace/error.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_frames = 9999;
constexpr int longest_picture_side = 8192;

// Counted from 1 with no gaps, as video tools expect: heap.png gives heap-0001.png.
fs::path frame_file(fs::path file, std::size_t number) {
  return file.replace_filename(
      fmt::format("{}-{:04}{}", file.stem().string(), number, file.extension().string()));
}

void export_pictures(const ExportArguments& arguments) {
  const PictureChoices choices = picture_choices_from(arguments, longest_picture_side);
  Player player(trace_from(arguments.trace));
  const EventId selected = event_from(arguments.select, player.trace());
  const bool numbered = !arguments.steps.empty();
  const std::vector<StepIndex> steps = steps_from(arguments, player.trace(), most_frames);

  std::vector<fs::path> files;
  for (std::size_t number = 1; number <= steps.size(); ++number) {
    files.push_back(numbered ? frame_file(arguments.output, number) : fs::path(arguments.output));
    require_replaceable(files.back(), OutputKind::picture);
  }

  const std::optional<Lesson> lesson = lesson_from(arguments.trace);
  Surface surface(PixelSize{640, 360}, false);
  for (std::size_t frame = 0; frame < steps.size(); ++frame) {
    const fs::path& file = files[frame];
    player.go_to(steps[frame]);
    StillScreen screen(player, lesson, choices, selected);
    const Bitmap picture = take_picture(surface, screen, choices.pixels(), choices.layout());
    OutputFile output(file, OutputKind::picture);
    output.stream() << png_bytes(picture);
    output.commit();
    if (numbered) fmt::print("{}\tstep {}\n", file.string(), steps[frame]);
  }
}

bool has_picture_flags(const ExportArguments& given) {
  return !(given.step + given.steps + given.select + given.size + given.panel + given.theme)
              .empty();
}

void export_json(const ExportArguments& given) {
  if (has_picture_flags(given))
    throw Error("a .json file holds the whole run, and takes none of the flags for pictures");
  const Trace trace = trace_from(given.trace);
  OutputFile output(given.output, OutputKind::perfetto);
  write_perfetto(trace, output.stream());
  output.commit();
}

void export_lesson(const ExportArguments& given) {
  if (has_picture_flags(given))
    throw Error("an .html file holds the whole lesson, and takes none of the flags for pictures");
  const std::optional<Lesson> lesson = lesson_from(given.trace);
  if (!lesson)
    throw Error(fmt::format("an .html file is made from a lesson, and {} is none", given.trace));
  require_replaceable(given.output, OutputKind::page);
  const std::string html = sealed_html(printed_lesson(*lesson, given.answers));
  OutputFile output(given.output, OutputKind::page);
  output.stream() << html;
  output.commit();
  for (const std::string& problem : image_problems(*lesson)) fmt::print(stderr, "{}\n", problem);
}

}  // namespace

void export_trace(const ExportArguments& arguments) {
  const std::string kind = lower_case(fs::path(arguments.output).extension().string());
  if (arguments.pace && kind != ".gif") throw Error("--pace is only for a .gif file");
  if (arguments.answers && kind != ".html") throw Error("--answers is only for an .html file");
  if (kind == ".png") return export_pictures(arguments);
  if (kind == ".gif") return export_animation(arguments);
  if (kind == ".html") return export_lesson(arguments);
  if (kind == ".json") return export_json(arguments);
  throw Error(fmt::format(
      "cannot tell what to write from the name {}: end it in .png, .gif, .html or .json",
      arguments.output));
}

}  // namespace loopscope
