#include "ui/editor/document.h"

#include <fmt/format.h>

#include <utility>

#include "trace/error.h"

namespace loopscope {

std::optional<std::string> too_large_to_edit(std::string_view text) {
  if (text.size() > largest_edited_text) return "it is larger than 1 MiB";
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    if (length > longest_edited_line) return "it has a line of more than 4,000 bytes";
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return std::nullopt;
}

Document::Document(std::filesystem::path path, std::unique_ptr<TextFile> file)
    : path_(std::move(path)), file_(std::move(file)) {
  const std::optional<Draft> draft = file_->recover_draft();
  saved_ = file_->read().value_or("");
  if (const auto reason = too_large_to_edit(saved_); reason && !draft)
    throw Error(fmt::format("{} cannot be edited here: {}.", name(), *reason));
  buffer = TextBuffer(saved_);
  typed_over_ = text_fingerprint(saved_);
  if (const std::vector<std::string> possible = encodings(); possible.size() > 1) {
    notice = {
        fmt::format("This file is not UTF-8, and is read as {}. If its text looks wrong, "
                    "choose another encoding under More.",
                    possible.front())};
  }
  if (draft && draft->text != saved_) {
    buffer.replace_all(draft->text);
    conflict_ = std::exchange(typed_over_, draft->typed_over) != draft->typed_over;
    if (!conflict_) notice = {"What you typed last time is back. It has not been saved or run."};
  }
  keep_draft();
}

void Document::follow_file() {
  std::optional<std::string> text = file_->read();
  if (!text) {
    notice = {name() + " has been moved or deleted. Saving writes it again.", true};
    return;
  }
  if (*text == saved_) return;
  if (const auto reason = too_large_to_edit(*text))
    throw Error(fmt::format("{} has changed, and cannot be edited here: {}.", name(), *reason));
  const bool has_typing = modified();
  saved_ = std::move(*text);
  notice = {};
  conflict_ = has_typing && modified() && text_fingerprint(saved_) != typed_over_;
  if (!has_typing || !modified()) take_file();
}

void Document::read_again() try { follow_file(); } catch (const Error& error) {
  notice = {error.what(), true};
}

bool Document::poll() {
  bool news = file_->changed();
  if (news) read_again();
  if (std::optional<std::string> problem = file_->opening_problem()) {
    notice = {std::move(*problem), true};
    news = true;
  }
  const bool was_kept = draft_problem_.empty();
  if (drafted_revision_ != buffer.revision()) keep_draft();
  return news || was_kept != draft_problem_.empty();
}

bool Document::keep_draft() try {
  drafted_revision_ = buffer.revision();
  if (modified()) {
    file_->keep_draft({buffer.text(), typed_over_});
  } else {
    file_->discard_draft();
    typed_over_ = text_fingerprint(saved_);
    conflict_ = false;
  }
  draft_problem_.clear();
  return true;
} catch (const Error& error) {
  draft_problem_ = error.what();
  return false;
}

bool Document::save() try {
  follow_file();
  if (conflict_) return false;
  file_->write(buffer.text());
  saved_ = buffer.text();
  buffer.end_undo_group();
  notice = {};
  keep_draft();
  return true;
} catch (const Error& error) {
  notice = {fmt::format("Not saved: {}", error.what()), true};
  return false;
}

void Document::save_over_file() {
  const std::string mine = buffer.text();
  buffer.replace_all(saved_);
  buffer.replace_all(mine);
  typed_over_ = text_fingerprint(saved_);
  conflict_ = false;
  save();
}

void Document::take_file() {
  buffer.replace_all(saved_);
  keep_draft();
}

void Document::read_as(const std::string& encoding) {
  if (modified()) {
    notice = {"Save or undo your changes before you read the file in another encoding.", true};
    return;
  }
  file_->read_as(encoding);
  read_again();
}

void Document::save_as_utf8() {
  file_->convert_to_utf8();
  save();
}

void Document::open_outside() try {
  if (!modified() || save()) file_->open_outside();
} catch (const Error& error) {
  notice = {error.what(), true};
}

Document& Documents::open(const std::filesystem::path& path) {
  const auto known = open_.find(path);
  if (known == open_.end()) return open_.try_emplace(path, path, opener_(path)).first->second;
  known->second.notice = {};
  known->second.read_again();
  return known->second;
}

const Document* Documents::keep_drafts() {
  const Document* at_risk = nullptr;
  for (auto& [path, document] : open_) {
    if (!document.keep_draft()) at_risk = &document;
  }
  return at_risk;
}

}  // namespace loopscope
