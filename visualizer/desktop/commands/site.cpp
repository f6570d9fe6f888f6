#include "desktop/commands/site.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ctime>
#include <fstream>
#include <sstream>

#include "course/check/links_out.h"
#include "course/format/lesson_images.h"
#include "course/reference/reference.h"
#include "desktop/commands/site_folder.h"
#include "desktop/files/arguments.h"
#include "desktop/host/problem_runs.h"
#include "desktop/window/system_fonts.h"
#include "runner/system/installation.h"
#include "trace/file.h"
#include "trace/words.h"
#include "web/site_contents.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

std::string bytes_in(const fs::path& file) {
  const std::ifstream in(file, std::ios::binary);
  if (!in) throw Error(fmt::format("cannot read {}", file.string()));
  return (std::ostringstream() << in.rdbuf()).str();
}

// Each site asks for its files by addresses of its own, so that no cache mixes it with an earlier
// one.
std::string with_edition(std::string page) {
  constexpr std::string_view mark = "@EDITION@";
  const std::string edition = std::to_string(std::time(nullptr));
  for (std::size_t at = 0; (at = page.find(mark, at)) != std::string::npos;)
    page.replace(at, mark.size(), edition);
  return page;
}

class SiteMaker {
 public:
  explicit SiteMaker(const fs::path& output) : site_(output) {}

  void add_player() {
    const fs::path player = data_folder() / "web";
    if (!fs::exists(player / "licences.txt")) {
      throw Error(
          "the player for browsers has not been built. Run ./loopscope site in loopscope's source "
          "folder, which builds it");
    }
    for (const fs::path& file : fs::directory_iterator(player)) {
      if (file.extension() == ".js" || file.extension() == ".txt")
        site_.add_file(file.filename(), bytes_in(file));
    }
    site_.add_part("player", bytes_in(player / "player.wasm"));
    site_.add_file("index.html", with_edition(bytes_in(player / "index.html")));
  }

  void add_fonts() {
    const FontFiles fonts = find_system_fonts();
    site_.add_part("fonts", SiteFiles{{site::regular_font, bytes_in(fonts.regular)},
                                      {site::bold_font, bytes_in(fonts.bold)},
                                      {site::mono_font, bytes_in(fonts.mono)}});
    site_.add_part(site::chinese_part, SiteFiles{{site::chinese_font, bytes_in(fonts.chinese)}});
  }

  // `parent` is their folder as the page sees it.
  void add_lessons(const std::vector<Lesson>& lessons, const fs::path& parent) {
    for (const Lesson& lesson : lessons) {
      const Trace trace = trace_of(lesson);
      if (trace.records.empty()) {
        throw Error(fmt::format("the program of {} did not run, so no site was written.\n{}",
                                lesson.file().string(), trace.ending->detail));
      }
      const fs::path folder = parent / lesson.name;
      add_text_of(lesson, folder);
      SiteFiles images;
      for (const ProseImage& image : images_of(lesson)) {
        const fs::path inside = folder / image.file.lexically_relative(lesson.folder);
        // One that `files` lists must be there as soon as the lesson is read.
        (texts_.contains(inside) ? texts_ : images)[inside] = bytes_in(image.file);
      }
      contents_.recordings[folder] = add_recording(trace, std::move(images));
    }
  }

  void add_paths(const fs::path& folder, const fs::path& parent) {
    if (fs::exists(folder / paths_file_name))
      texts_[parent / paths_file_name] = bytes_in(folder / paths_file_name);
  }

  // The index is written in YAML, and quotes the engines.
  void add_reference_texts() {
    for (const char* part : {"lessons/reference", "reactor"}) {
      for (const fs::path& file : fs::recursive_directory_iterator(data_folder() / part)) {
        const fs::path name = file.lexically_relative(data_folder());
        const fs::path kind = file.extension();
        if (name.string().starts_with("reactor/trace/")) continue;
        if (kind == ".yaml" || kind == ".h" || kind == ".cpp") texts_["/" / name] = bytes_in(file);
      }
    }
  }

  void add_problems(ProblemStyle style, int count) {
    for (int number = 0; number < count; ++number) {
      // Far from the small seeds of an instructor's printed sheets, whose answers these would be.
      constexpr std::uint64_t first_seed = 0x5173'0000'0000;
      const Problem problem = make_problem(style, first_seed + contents_.problems.size());
      contents_.problems.push_back({problem, add_recording(record_problem(problem))});
    }
  }

  std::size_t write(const std::string& listed) {
    contents_.listed = listed;
    texts_[site::contents_file] = nlohmann::json(contents_).dump();
    site_.add_part("course", texts_);
    return site_.write();
  }

 private:
  std::string add_recording(const Trace& trace, SiteFiles files = {}) {
    std::string part = fmt::format("run-{}", ++recordings_);
    files[site::trace_file(part)] = trace_bytes(trace);
    site_.add_part(part, files);
    return part;
  }

  // The page only checks that a lesson's other files exist, so they are published empty.
  void add_text_of(const Lesson& lesson, const fs::path& folder) {
    std::vector<fs::path> named = lesson.run.program;
    named.insert(named.end(), lesson.other_files.begin(), lesson.other_files.end());
    if (!lesson.saved_trace.empty()) named.push_back(lesson.saved_trace);
    for (const fs::path& file : named) {
      const fs::path inside = folder / file.lexically_relative(lesson.folder);
      texts_[(fs::is_directory(file) ? inside / "empty" : inside).lexically_normal()] = "";
    }
    texts_[folder / lesson_file_name] = bytes_in(lesson.file());
  }

  SiteFolder site_;
  SiteContents contents_;
  SiteFiles texts_;
  int recordings_ = 0;
};

std::vector<ProblemStyle> every_problem_style() {
  std::vector<ProblemStyle> styles;
  for (std::size_t kind = 0; kind < problem_kind_names.size(); ++kind) {
    for (const Difficulty difficulty : {Difficulty::easy, Difficulty::medium, Difficulty::hard}) {
      for (const Engine engine : {Engine::classic, Engine::modern})
        styles.push_back({static_cast<ProblemKind>(kind), difficulty, engine});
    }
  }
  return styles;
}

}  // namespace

void write_site(const SiteArguments& arguments) {
  SiteMaker maker(arguments.output);
  const bool own = !arguments.lessons.empty();
  const Course course =
      own ? bundled_library().course_in(arguments.lessons) : bundled_library().bundled_course();
  std::vector<std::string> problems = course.mistakes;
  for (const Lesson& lesson : course.lessons) {
    std::ranges::move(links_out_of(lesson.folder), back_inserter(problems));
    std::ranges::move(image_problems(lesson), back_inserter(problems));
  }
  if (!problems.empty()) throw Error(fmt::to_string(fmt::join(problems, "\n")));
  maker.add_player();
  maker.add_fonts();

  // The index takes its examples from the bundled lessons, so every site has them.
  fmt::print(stderr, "Recording the lessons, and the examples of the index.\n");
  if (own) maker.add_lessons(course.lessons, site::own_lessons_folder);
  const Reference reference = load_reference(data_folder());
  maker.add_lessons(reference.lessons, "/lessons");
  maker.add_lessons(reference.tours, "/lessons/reference/tours");
  maker.add_reference_texts();

  const std::vector<ProblemStyle> styles = every_problem_style();
  fmt::print(stderr, "Recording {}.\n",
             count_text(std::ssize(styles) * arguments.problems, "practice problem"));
  for (const ProblemStyle style : styles) maker.add_problems(style, arguments.problems);

  const std::string listed = own ? site::own_lessons_folder : "/lessons";
  maker.add_paths(own ? fs::path(arguments.lessons) : data_folder() / "lessons", listed);
  const std::size_t size = maker.write(listed);
  fmt::print("Wrote a site of {} ({:.0f} MB). Publish the whole folder, or open {}\n",
             count_text(std::ssize(course.lessons), "lesson"), static_cast<double>(size) / 1e6,
             (fs::path(arguments.output) / "index.html").string());
}

}  // namespace loopscope
