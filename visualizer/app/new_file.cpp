#include "app/new_file.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "model/error.h"

namespace loopscope {

std::filesystem::path write_new_file(const std::filesystem::path& wanted, std::string_view bytes) {
  if (!wanted.has_filename()) throw Error("give the file a name, such as moment.trace");
  const auto failure = [&](int cause) {
    return Error(
        fmt::format("cannot write {}: {}", absolute(wanted).string(), std::strerror(cause)));
  };

  std::filesystem::path path = wanted;
  std::FILE* file = nullptr;
  for (int copy = 2; (file = std::fopen(path.c_str(), "wbx")) == nullptr; ++copy) {
    if (errno != EEXIST) throw failure(errno);
    path.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), copy, wanted.extension().string()));
  }
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (std::fclose(file) == 0 && written) return absolute(path);
  const int cause = errno;
  std::remove(path.c_str());
  throw failure(cause);
}

}  // namespace loopscope
