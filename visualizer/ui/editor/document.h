// A buffer and its file. Typed text is in the file or in a draft, or else the user is told.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "ui/editor/text_buffer.h"
#include "ui/editor/text_file.h"

namespace loopscope {

inline constexpr std::size_t largest_edited_text = 1 << 20;  // bytes
inline constexpr std::size_t longest_edited_line = 4000;

// Why this text is past those limits, if it is.
std::optional<std::string> too_large_to_edit(std::string_view text);

class Document {
 public:
  // Takes up a draft that was left behind. Throws Error if the file cannot be edited.
  Document(std::filesystem::path path, std::unique_ptr<TextFile> file);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::string name() const { return path_.filename().string(); }
  [[nodiscard]] const std::string& saved_text() const { return saved_; }
  [[nodiscard]] bool modified() const { return buffer.text() != saved_; }
  // The file and the buffer have both changed, and the user has yet to choose between them.
  [[nodiscard]] bool in_conflict() const { return conflict_; }
  // Why the typed text is only in memory; empty if it is not.
  [[nodiscard]] const std::string& draft_problem() const { return draft_problem_; }
  [[nodiscard]] std::vector<std::string> encodings() const { return file_->encodings(); }

  // Follows the file, and keeps the draft. True if there is something new to show.
  bool poll();
  // Follows the file without waiting for a sign that it has changed.
  void read_again();
  // False if quitting would lose text.
  bool keep_draft();
  // False in a conflict, or with the reason in `notice`.
  bool save();

  // The ways out of a conflict. After either, Undo brings the other text back.
  void save_over_file();
  void take_file();

  void read_as(const std::string& encoding);
  void save_as_utf8();
  void open_outside();

  struct Notice {
    std::string text;
    bool is_failure = false;
  };

  TextBuffer buffer;
  Notice notice;

 private:
  void follow_file();

  std::filesystem::path path_;
  std::unique_ptr<TextFile> file_;
  std::string saved_;             // the file's text, when it was last read or written
  std::uint64_t typed_over_ = 0;  // the fingerprint of the text that the buffer started from
  bool conflict_ = false;
  std::uint64_t drafted_revision_ = 0;
  std::string draft_problem_;
};

// Every file that has been opened. They outlast the screens, so leaving one loses nothing.
class Documents {
 public:
  using Opener = std::function<std::unique_ptr<TextFile>(const std::filesystem::path&)>;

  explicit Documents(Opener opener) : opener_(std::move(opener)) {}

  // Throws Error if the file cannot be edited.
  Document& open(const std::filesystem::path& path);
  // Returns a document whose text would be lost by quitting, if there is one.
  const Document* keep_drafts();

  // Set where the user sits at another computer. It then takes the place of an outside editor.
  std::function<void(const std::filesystem::path&)> download;

 private:
  Opener opener_;
  std::map<std::filesystem::path, Document> open_;
};

}  // namespace loopscope
