#include "desktop/files/own_copy.h"

#include <fmt/format.h>

#include "trace/error.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// Lessons from different places may share a name, and must not share a copy.
fs::path folder_for(const Lesson& lesson, const fs::path& work) {
  if (lesson.key == lesson.name) return work / lesson.name;
  std::uint32_t hash = 0;
  for (const char letter : lesson.key) hash = hash * 31 + static_cast<unsigned char>(letter);
  return work / fmt::format("{}-{:08x}", lesson.name, hash);
}

fs::path copy_if_missing(const fs::path& original, const Lesson& lesson, const fs::path& folder) {
  fs::path copy = folder / original.lexically_relative(lesson.folder);
  if (fs::exists(copy)) return copy;
  fs::create_directories(copy.parent_path());
  fs::copy(original, copy, fs::copy_options::recursive);
  fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  return copy;
}

}  // namespace

RunSpec own_copy_of(const Lesson& lesson, const fs::path& work) {
  const fs::path folder = folder_for(lesson, work);
  RunSpec spec = lesson.run;
  try {
    for (const fs::path& file : lesson.other_files) copy_if_missing(file, lesson, folder);
    for (fs::path& file : spec.program) file = copy_if_missing(file, lesson, folder);
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("Your copy cannot be made in {}: {}.", folder.string(),
                            error.code().message()));
  }
  return spec;
}

}  // namespace loopscope
