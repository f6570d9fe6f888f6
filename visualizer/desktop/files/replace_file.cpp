#include "desktop/files/replace_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#include "runner/compile/source_text.h"
#include "runner/system/descriptor.h"

namespace loopscope {

void replace_file(const std::filesystem::path& path, std::string_view bytes, bool flush) {
  const std::string deed = "write " + path.string();
  const std::filesystem::path target = canonical_path(path);
  struct stat old{};
  const bool existed = stat(target.c_str(), &old) == 0;
  if (existed && access(target.c_str(), W_OK) != 0) fail_to(deed);
  std::error_code shows_below;
  create_directories(target.parent_path(), shows_below);

  std::string fresh = target.parent_path() / ".loopscope-XXXXXX";
  const Descriptor file(mkostemp(fresh.data(), O_CLOEXEC), deed);
  if (existed) {
    // Only a member of the group may give a file to it.
    [[maybe_unused]] const int refused = fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
    fchmod(file.get(), old.st_mode & 07777);
  }
  for (long written = 0; !bytes.empty() && (written >= 0 || errno == EINTR);) {
    written = write(file.get(), bytes.data(), bytes.size());
    if (written > 0) bytes.remove_prefix(written);
  }
  if (bytes.empty() && (!flush || fsync(file.get()) == 0) &&
      std::rename(fresh.c_str(), target.c_str()) == 0) {
    return;
  }
  const int cause = errno;
  unlink(fresh.c_str());
  errno = cause;
  fail_to(deed);
}

}  // namespace loopscope
