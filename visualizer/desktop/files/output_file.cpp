#include "desktop/files/output_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>

#include "desktop/files/gif.h"
#include "desktop/files/png.h"
#include "desktop/files/seal.h"
#include "export/csv.h"
#include "export/perfetto.h"
#include "runner/system/descriptor.h"
#include "trace/chunks.h"
#include "trace/error.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

bool begins_with(const fs::path& file, std::string_view start) {
  std::string head(start.size(), '\0');
  return std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head)) && head == start;
}

bool is_output(const fs::path& file, OutputKind kind) {
  switch (kind) {
    case OutputKind::trace: return begins_with(file, chunks::magic);
    case OutputKind::picture: return is_exported_png(file);
    case OutputKind::animation: return is_exported_gif(file);
    case OutputKind::page: return is_sealed_html(file);
    case OutputKind::perfetto: return begins_with(file, perfetto_start);
    case OutputKind::grades: return begins_with(file, grades_header);
    case OutputKind::gradescope: return begins_with(file, "{\n  \"score\": ");
  }
  return false;
}

bool has_contents(const fs::path& path) {
  std::error_code missing;
  return fs::is_block_file(path, missing) ||
         (fs::is_regular_file(path, missing) && fs::file_size(path, missing) > 0);
}

}  // namespace

void require_replaceable(const fs::path& path, OutputKind kind) {
  if (!has_contents(path)) return;
  constexpr std::array descriptions{"a loopscope trace",          "a picture that `export` wrote",
                                    "a GIF as `export` wrote it", "a page as `export` wrote it",
                                    "JSON that `export` wrote",   "a table that `grade` wrote",
                                    "results that `grade` wrote"};
  if (!is_output(path, kind)) {
    throw Error(fmt::format("{} exists and is not {}, so it is left as it is. Choose another name",
                            path.string(), descriptions[index_of(kind)]));
  }
  if (access(path.c_str(), W_OK) != 0) fail_to("write " + path.string());
}

OutputFile::OutputFile(fs::path path, OutputKind kind)
    : path_(std::move(path)), replaces_(has_contents(path_)) {
  require_replaceable(path_, kind);
  if (replaces_) {
    std::string draft = fs::canonical(path_).replace_filename(".loopscope-XXXXXX");
    const Descriptor made(mkstemp(draft.data()), "write " + path_.string());
    draft_ = draft;
  } else if (std::error_code missing; !exists(symlink_status(path_, missing))) {
    draft_ = path_;
  }
  stream_.open(replaces_ ? draft_ : path_, std::ios::binary);
  if (!stream_) fail_to("write " + path_.string());
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  fs::remove(draft_, ignored);
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail_to("write " + path_.string());
  if (replaces_) {
    fs::permissions(draft_, fs::status(path_).permissions());
    fs::rename(draft_, fs::canonical(path_));
  }
  draft_.clear();
}

}  // namespace loopscope
