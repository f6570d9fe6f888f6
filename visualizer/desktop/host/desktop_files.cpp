#include "desktop/host/desktop_files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "runner/compile/program.h"
#include "trace/chunks.h"
#include "trace/error.h"
#include "trace/file.h"

namespace loopscope {

namespace fs = std::filesystem;

fs::path DesktopFiles::present_folder() {
  std::error_code error;
  const fs::path folder = fs::current_path(error);
  return error ? home_folder() : folder;
}

fs::path DesktopFiles::home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "/";
}

// A trace is known by its first bytes, so that one is never run, whatever its name or mode.
FileKind DesktopFiles::kind_of(const fs::path& path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (is_directory(status)) return FileKind::folder;
  if (!is_regular_file(status)) return exists(status) ? FileKind::other : FileKind::missing;
  std::string head(chunks::magic.size(), '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
  if (head == chunks::magic || path.extension() == ".trace") return FileKind::trace;
  if (is_source_file(path)) return FileKind::source;
  return head.starts_with("\177ELF") && access(path.c_str(), X_OK) == 0 ? FileKind::executable
                                                                        : FileKind::other;
}

std::vector<FileEntry> DesktopFiles::list(const fs::path& folder) try {
  std::vector<FileEntry> entries;
  for (const fs::path& path : fs::directory_iterator(folder))
    entries.push_back({path, kind_of(path)});
  return entries;
} catch (const fs::filesystem_error& error) {
  throw Error(fmt::format("cannot read {}: {}", folder.string(), error.code().message()));
}

Trace DesktopFiles::read_trace(const fs::path& file) {
  return load_trace(file);
}

fs::path DesktopFiles::write_draft(std::string_view program) {
  if (!drafts_) drafts_.emplace();
  return drafts_->write("playground.c", program);
}

}  // namespace loopscope
