#include "desktop/files/edited_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

#include "desktop/files/draft_file.h"
#include "desktop/files/outside_editor.h"
#include "desktop/files/replace_file.h"
#include "desktop/files/text_format.h"
#include "runner/system/file_watch.h"
#include "trace/error.h"
#include "ui/editor/document.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

class EditedFile : public TextFile {
 public:
  EditedFile(const fs::path& path, const fs::path& drafts)
      : path_(path), watch_({path}), draft_(drafts, path), outside_(path) {}

  std::optional<std::string> read() override {
    std::error_code missing;
    if (!fs::exists(path_, missing) && !missing) return std::nullopt;
    const std::string name = path_.filename();
    if (!fs::is_regular_file(path_, missing)) throw Error(name + " cannot be read as a file.");
    // UTF-16 takes twice the room.
    if (fs::file_size(path_, missing) > 2 * largest_edited_text)
      throw Error(name + " cannot be edited here: it is larger than 1 MiB.");
    const std::ifstream in(path_, std::ios::binary);
    if (!in) fail_to("read " + path_.string());
    std::ostringstream bytes;
    bytes << in.rdbuf();
    take(bytes.str());
    return format_.text();
  }

  void write(std::string_view text) override {
    const std::string encoding = converts_ ? "UTF-8" : format_.encoding();
    const std::string bytes = format_.bytes_of(text, encoding);
    replace_file(path_, bytes, true);
    // It is read back as it was written, even if it would now pass for another encoding.
    encodings_ = possible_encodings(bytes);
    std::erase(encodings_, encoding);
    encodings_.insert(encodings_.begin(), encoding);
    format_ = TextFormat(bytes, encoding);
    chosen_ = encoding;
    bytes_ = bytes;
    converts_ = false;
  }

  bool changed() override { return watch_.changed(); }
  [[nodiscard]] std::vector<std::string> encodings() const override { return encodings_; }
  void read_as(const std::string& encoding) override { chosen_ = encoding; }
  void convert_to_utf8() override { converts_ = true; }

  std::optional<Draft> recover_draft() override {
    std::optional<DraftFile::Contents> contents = draft_.recover();
    if (!contents) return std::nullopt;
    chosen_ = contents->encoding;
    return std::move(contents->draft);
  }
  void keep_draft(const Draft& draft) override { draft_.keep({draft, format_.encoding()}); }
  void discard_draft() override { draft_.discard(); }

  void open_outside() override { outside_.open(); }
  std::optional<std::string> opening_problem() override { return outside_.problem(); }

 private:
  void take(const std::string& bytes) {
    if (bytes == bytes_ && chosen_ == format_.encoding()) return;
    std::vector<std::string> possible = possible_encodings(bytes);
    if (possible.empty())
      throw Error(path_.filename().string() +
                  " cannot be edited here: it is damaged, or is not text.");
    if (std::erase(possible, chosen_) > 0) possible.insert(possible.begin(), chosen_);
    format_ = TextFormat(bytes, possible.front());
    chosen_ = possible.front();
    encodings_ = std::move(possible);
    bytes_ = bytes;
  }

  fs::path path_;
  FileWatch watch_;
  DraftFile draft_;
  OutsideEditor outside_;
  std::string bytes_;
  TextFormat format_;
  std::vector<std::string> encodings_{"UTF-8"};
  std::string chosen_;
  bool converts_ = false;
};

}  // namespace

std::unique_ptr<TextFile> open_edited_file(const fs::path& path, const fs::path& drafts) {
  return std::make_unique<EditedFile>(path, drafts);
}

}  // namespace loopscope
