#include "desktop/files/draft_file.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <sstream>

#include "desktop/files/replace_file.h"
#include "runner/compile/source_text.h"
#include "trace/error.h"
#include "trace/utf8.h"

namespace loopscope {
namespace {

// Then a line each for the file's path, its encoding and the fingerprint, and then the text.
constexpr std::string_view draft_heading = "loopscope draft 1";
constexpr int draft_slots = 16;

std::optional<DraftFile::Contents> read_draft(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  DraftFile::Contents contents;
  std::string line;
  if (!std::getline(in, line) || line != draft_heading) return std::nullopt;
  std::getline(std::getline(in, line), contents.encoding);
  if (!(in >> std::hex >> contents.draft.typed_over) || in.get() != '\n') return std::nullopt;
  std::ostringstream text;
  text << in.rdbuf();
  contents.draft.text = text.str();
  return is_utf8(contents.draft.text) ? std::optional(contents) : std::nullopt;
}

}  // namespace

DraftFile::DraftFile(std::filesystem::path folder, const std::filesystem::path& file)
    : folder_(std::move(folder)), file_(canonical_path(file)) {}

std::filesystem::path DraftFile::path_of(int slot) const {
  return folder_ / fmt::format("{:016x}-{}.txt", text_fingerprint(file_), slot);
}

// A draft is replaced as it is written, so its lock is on a byte of a file that stays. Any earlier
// lock is let go.
bool DraftFile::lock(int slot) {
  std::error_code shows_below;
  create_directories(folder_, shows_below);
  lock_ = Descriptor(open((folder_ / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600),
                     "write in " + folder_.string());
  struct flock byte{};
  byte.l_type = F_WRLCK;
  byte.l_start = static_cast<off_t>(text_fingerprint(file_) >> 38) * draft_slots + slot;
  byte.l_len = 1;
  // A file system that has no locks is no reason to keep no draft.
  return fcntl(lock_.get(), F_OFD_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

std::optional<DraftFile::Contents> DraftFile::recover() {
  for (int slot = 0; slot < draft_slots; ++slot) {
    if (std::error_code missing; !exists(path_of(slot), missing) || !lock(slot)) continue;
    if (std::optional<Contents> contents = read_draft(path_of(slot))) {
      slot_ = slot;
      return contents;
    }
  }
  lock_.close();
  return std::nullopt;
}

void DraftFile::keep(const Contents& contents) {
  for (int slot = 0; !slot_ && slot < draft_slots; ++slot) {
    if (std::error_code missing; lock(slot) && !exists(path_of(slot), missing)) slot_ = slot;
  }
  if (!slot_) throw Error(fmt::format("{} has too many drafts of this file", folder_.string()));
  replace_file(path_of(*slot_),
               fmt::format("{}\n{}\n{}\n{:x}\n{}", draft_heading, escaped_text(file_),
                           contents.encoding, contents.draft.typed_over, contents.draft.text),
               false);
}

void DraftFile::discard() {
  if (!slot_) return;
  std::error_code ignored;
  remove(path_of(*slot_), ignored);
  slot_.reset();
  lock_.close();
}

}  // namespace loopscope
