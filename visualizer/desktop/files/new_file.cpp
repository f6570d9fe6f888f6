#include "desktop/files/new_file.h"

#include <fmt/format.h>

#include "course/text/write_if_missing.h"
#include "trace/error.h"

namespace loopscope {

std::filesystem::path write_new_file(const std::filesystem::path& wanted, std::string_view bytes) {
  if (!wanted.has_filename()) throw Error("give the file a name, such as moment.trace");
  std::filesystem::path path = absolute(wanted);
  for (int copy = 2; !write_if_missing(path, bytes); ++copy) {
    path.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
  }
  return path;
}

}  // namespace loopscope
