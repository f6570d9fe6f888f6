#include "ui/screens/run/opening.h"

#include <fmt/format.h>

#include "ui/host/files.h"
#include "ui/screens/run/run_activity.h"

namespace loopscope {
namespace {

constexpr std::size_t most_recent_files = 10;

void require_openable(const std::string& path, FileKind kind, bool alone) {
  if (kind == FileKind::missing) throw Error(fmt::format("{} does not exist.", path));
  if (kind == FileKind::folder)
    throw Error(fmt::format("{} is a folder. Open a file in it.", path));
  if (kind == FileKind::other)
    throw Error(
        fmt::format("{} is not a .c or .cpp file, an executable or a loopscope trace.", path));
  if (kind != FileKind::source && !alone)
    throw Error(fmt::format("{} must be opened by itself. Only source files go together.", path));
}

}  // namespace

std::unique_ptr<Activity> open_files(Host& host, const std::vector<std::string>& paths,
                                     Clock clock) {
  Files* const files = host.files();
  if (files == nullptr) throw Error("Files cannot be opened here.");
  for (const std::string& path : paths)
    require_openable(path, files->kind_of(path), paths.size() == 1);

  const RecentFiles opened{paths, clock == Clock::virtual_time};
  auto activity = files->kind_of(paths.front()) == FileKind::trace
                      ? std::make_unique<RunActivity>(
                            std::make_unique<Player>(files->read_trace(paths.front())))
                      : std::make_unique<RunActivity>(
                            host, RunSpec{.program = {paths.begin(), paths.end()}, .clock = clock});

  std::vector<RecentFiles>& recent = host.progress().recent;
  std::erase_if(recent, [&](const RecentFiles& earlier) { return earlier.files == opened.files; });
  recent.insert(recent.begin(), opened);
  recent.resize(std::min(recent.size(), most_recent_files));
  return activity;
}

}  // namespace loopscope
