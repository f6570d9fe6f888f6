#include "desktop/grading/answer_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "course/exercise/exercise_files.h"
#include "desktop/grading/unreadable.h"
#include "desktop/grading/zip_file.h"
#include "runner/compile/program.h"
#include "runner/compile/source_text.h"
#include "runner/system/descriptor.h"
#include "runner/system/installation.h"
#include "runner/system/scratch_folder.h"
#include "trace/utf8.h"
#include "trace/words.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

class AnswerLayout {
 public:
  AnswerLayout(const Exercise& exercise, const fs::path& folder)
      : exercise_(exercise), own_folder_(folder / "answer") {
    for (const fs::path& file : files_of(exercise).support) {
      fs::copy(file, folder / file.filename(), fs::copy_options::recursive);
      supplied_.insert(file.filename());
    }
  }

  AnswerFiles lay_out(const std::vector<HandedIn>& items) {
    for (const HandedIn& item : items) gather(item, item.name.parent_path(), 0);
    const HandedIn answer = choose_answer();
    fs::path name = without_text_ending(answer.name);
    if (!is_source_name(name)) name.replace_extension(fs::path(exercise_.file_name()).extension());
    result_.answer = copy({answer.path, name});
    for (const HandedIn& file : files_) {
      const fs::path plain = without_text_ending(file.name);
      if (plain == name || supplied_.contains(plain.filename())) continue;
      if (is_header_name(plain)) copy({file.path, plain});
      if (!is_source_name(plain) || looks_like_answer(exercise_, file.path)) continue;
      const fs::path helper = copy({file.path, plain});
      if (!exercise_.replaces_engine_file()) result_.helpers.push_back(helper);
    }
    if (items.size() == 1 && items[0].path == answer.path) copy_headers_beside({answer.path, name});
    return std::move(result_);
  }

 private:
  // What a folder or a zip holds goes in `place`.
  void gather(const HandedIn& item, const fs::path& place, int zips) {
    if (access(item.path.c_str(), R_OK) != 0)
      throw Unreadable(fmt::format("cannot read {}: {}", item.path.string(), std::strerror(errno)));
    if (fs::is_directory(item.path)) {
      for (const fs::path& entry : entries_of(item.path)) {
        const fs::path name = place / entry.filename();
        gather({entry, name}, fs::is_directory(entry) ? name : place, zips);
      }
    } else if (is_zip_name(item.name) && fs::is_regular_file(item.path)) {
      if (zips == 2 || unpacked_ == 8)
        throw Unreadable("it has too many zips, or zips within zips");
      const fs::path folder = scratch_.path() / std::to_string(++unpacked_);
      unpack_zip(item.path, folder, student_zip_limits);
      gather({folder, place}, place, zips + 1);
    } else if (fs::is_regular_file(item.path)) {
      files_.push_back(item);
      if (files_.size() > 5000) throw Unreadable("it has more than 5,000 files");
    }
  }

  // Lower is likelier. None for what cannot be the answer.
  [[nodiscard]] std::optional<int> rank(const HandedIn& file) const {
    const fs::path name = without_text_ending(file.name).filename();
    if (supplied_.contains(name) && files_.size() > 1) return std::nullopt;
    if (!looks_like_answer(exercise_, file.path))
      return is_source_name(name) ? std::optional(4) : std::nullopt;
    if (!is_source_name(name)) return 3;
    if (source_text(file.path) == exercise_.starter(data_folder())) return 2;
    return same_ignoring_case(name.native(), exercise_.file_name()) ? 0 : 1;
  }

  [[nodiscard]] HandedIn choose_answer() const {
    std::map<int, std::vector<HandedIn>> by_rank;
    for (const HandedIn& file : files_) {
      if (const std::optional<int> place = rank(file)) by_rank[*place].push_back(file);
    }
    if (by_rank.empty()) {
      throw Unreadable(files_.size() == 1
                           ? fmt::format("{} is not C or C++ source", files_[0].name.string())
                           : "it holds no .c or .cpp file");
    }
    const std::vector<HandedIn>& best = by_rank.begin()->second;
    std::vector<std::string> names{best[0].name};
    for (const HandedIn& file : best) {
      if (source_text(file.path) != source_text(best[0].path)) names.push_back(file.name);
    }
    if (names.size() == 1) return best[0];
    throw Unreadable(fmt::format("any of these may be the answer: {}. Keep one, or call it {}",
                                 fmt::join(names, ", "), exercise_.file_name()));
  }

  // A file on its own may have headers beside it. Any other source there is another student's.
  void copy_headers_beside(const HandedIn& file) {
    const std::string text = source_text(file.path);
    for (const Line& line : split_lines(text)) {
      const std::size_t open = line.text.find('"');
      if (!trimmed(line.text).starts_with('#') || open == std::string_view::npos) continue;
      const fs::path named = line.text.substr(open + 1, line.text.find('"', open + 1) - open - 1);
      const HandedIn header{file.path.parent_path() / named,
                            (file.name.parent_path() / named).lexically_normal()};
      std::error_code missing;
      if (!is_header_name(named) || named.is_absolute() || *header.name.begin() == ".." ||
          supplied_.contains(named.filename()) || exists(own_folder_ / header.name, missing) ||
          !is_regular_file(symlink_status(header.path, missing))) {
        continue;
      }
      copy(header);
      copy_headers_beside(header);
    }
  }

  // In Big5, GBK and Shift JIS a character's second byte may be a backslash. At the end of a
  // comment that would join the next line to it.
  void mend_comments(std::string& text, const fs::path& name) {
    if (is_utf8(text)) return;
    for (const Line& line : split_lines(text)) {
      const std::string_view words = line.text;
      if (words.size() < 4 || !words.ends_with('\\') ||
          words.find("//") == std::string_view::npos ||
          static_cast<unsigned char>(words[words.size() - 2]) < 0x81) {
        continue;
      }
      text[&words.back() - text.data()] = '?';
      result_.notes.push_back(fmt::format(
          "{}:{}: the comment's last character has a backslash as its second byte, so a compiler "
          "would skip the next line. It is graded as you meant it. Save the file as UTF-8.",
          name.string(), line.number));
    }
  }

  fs::path copy(const HandedIn& file) {
    const std::uintmax_t size = fs::file_size(file.path);
    if (size > largest_source || (copied_ += size) > 4 * largest_source)
      throw Unreadable(
          fmt::format("{} is too large: a source may have 16 MiB", file.name.string()));
    std::string text = source_text(file.path);
    mend_comments(text, file.name);
    fs::path target = own_folder_ / file.name;
    fs::create_directories(target.parent_path());
    if (!(std::ofstream(target, std::ios::binary) << text << std::flush))
      fail_to("write a temporary file");
    return target;
  }

  const Exercise& exercise_;
  fs::path own_folder_;
  ScratchFolder scratch_;
  int unpacked_ = 0;
  std::uintmax_t copied_ = 0;
  std::set<fs::path> supplied_;
  std::vector<HandedIn> files_;
  AnswerFiles result_;
};

bool has_main(std::string_view text) {
  for (std::size_t at = 0; (at = text.find("main", at + 1)) != std::string_view::npos;) {
    const std::string_view before = text.substr(0, text.find_last_not_of(" \t", at - 1) + 1);
    const std::size_t next = text.find_first_not_of(" \t", at + 4);
    if (next != std::string_view::npos && text[next] == '(' &&
        (before.ends_with("int") || before.ends_with("void") || before.ends_with("auto") ||
         before.ends_with('\n'))) {
      return true;
    }
  }
  return false;
}

}  // namespace

fs::path without_text_ending(const fs::path& name) {
  const bool is_doubled = is_source_file(name.stem()) || is_header_name(name.stem());
  return is_doubled && lower_case(name.extension().string()) == ".txt"
             ? name.parent_path() / name.stem()
             : name;
}

bool is_source_name(const fs::path& name) {
  return is_source_file(without_text_ending(name));
}

bool is_header_name(const fs::path& name) {
  const std::string ending = lower_case(name.extension().string());
  return ending == ".h" || ending == ".hpp" || ending == ".hh" || ending == ".hxx" ||
         ending == ".inc";
}

bool looks_like_answer(const Exercise& exercise, const fs::path& file) {
  std::error_code missing;
  if (!fs::is_regular_file(file, missing)) return false;
  const std::string text = source_text(file);
  if (text.find('\0') != std::string::npos) return false;
  if (!exercise.lab) return has_main(text);
  return std::ranges::any_of(exercise.lab->functions, [&](const std::string& function) {
    return text.find(function + '(') != std::string::npos;
  });
}

AnswerFiles lay_out_answer(const Exercise& exercise, const std::vector<HandedIn>& items,
                           const fs::path& folder) {
  return AnswerLayout(exercise, folder).lay_out(items);
}

}  // namespace loopscope
