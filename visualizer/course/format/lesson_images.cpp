#include "course/format/lesson_images.h"

#include <fmt/format.h>

#include <charconv>

#include "course/text/image_file.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

template <typename SomeLesson, typename Visit>
void visit_images(SomeLesson& lesson, const Visit& visit) {
  const auto look_in = [&](auto& prose) {
    for (auto& block : prose) {
      if (block.image) visit(*block.image);
    }
  };
  for (auto& page : lesson.pages) {
    look_in(page.prose);
    if (!page.prediction) continue;
    look_in(page.prediction->question);
    for (auto& answer : page.prediction->answers) {
      look_in(answer.label);
      look_in(answer.explanation);
    }
  }
}

// Editors write a space in an address as %20.
std::string percent_decoded(std::string text) {
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; ++at) {
    if (at + 3 > text.size()) break;
    unsigned char byte = 0;
    const char* const end = text.data() + at + 3;
    if (std::from_chars(end - 2, end, byte, 16).ptr == end && byte != 0)
      text.replace(at, 3, 1, static_cast<char>(byte));
  }
  return text;
}

bool is_remote(std::string_view address) {
  return address.starts_with("//") || address.starts_with("data:") ||
         address.find("://") != std::string_view::npos;
}

fs::path image_file_in(const fs::path& folder, const std::string& address) {
  std::error_code failed;
  const bool as_written = fs::exists(folder / address, failed);
  const fs::path name =
      fs::path(as_written ? address : percent_decoded(address)).lexically_normal();
  if (name.empty() || name.is_absolute() || *name.begin() == ".." || is_remote(address)) return {};
  // A link may lead out too.
  const fs::path root = fs::canonical(folder);
  const fs::path inside = fs::weakly_canonical(root / name, failed).lexically_relative(root);
  return inside.empty() || *inside.begin() == ".." ? fs::path() : folder / name;
}

// For a name in other letter case, with backslashes, or in another subfolder.
void suggest_near_name(const fs::path& folder, const fs::path& missing) {
  const std::string wanted = missing.filename();
  const std::string name = wanted.substr(wanted.rfind('\\') + 1);
  for (const fs::path& file :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (same_ignoring_case(file.filename().string(), name)) {
      throw Error(fmt::format("is missing. Did you mean \"{}\"?",
                              file.lexically_relative(folder).string()));
    }
  }
}

}  // namespace

void locate_images(Lesson& lesson) {
  visit_images(
      lesson, [&](ProseImage& image) { image.file = image_file_in(lesson.folder, image.address); });
}

std::vector<ProseImage> images_of(const Lesson& lesson) {
  std::vector<ProseImage> images;
  visit_images(lesson, [&](const ProseImage& image) { images.push_back(image); });
  return images;
}

std::vector<std::string> image_problems(const Lesson& lesson) {
  std::vector<std::string> problems;
  for (const ProseImage& image : images_of(lesson)) {
    try {
      if (is_remote(image.address))
        throw Error("is not a file, and is never fetched. Put a copy in the lesson's folder.");
      if (image.file.empty()) throw Error("is outside the lesson's folder. Put a copy in it.");
      if (std::error_code failed; !fs::exists(image.file, failed))
        suggest_near_name(lesson.folder, image.file);
      read_image(image.file);
    } catch (const Error& fault) {
      problems.push_back(located(lesson.file(), image.line,
                                 fmt::format("the image \"{}\" {}", image.address, fault.what())));
    }
  }
  return problems;
}

}  // namespace loopscope
