// The editor of a program's files: the text, the compiler's errors, and saving.
#pragma once

#include "trace/contents.h"
#include "ui/editor/document.h"
#include "ui/editor/find_bar.h"
#include "ui/editor/text_view.h"

namespace loopscope {

// Saving only writes the files. Whoever watches them runs the program again.
class Editor {
 public:
  // A file that cannot be edited is left out, and the editor says why.
  Editor(Documents& documents, const std::vector<std::filesystem::path>& files);

  // Call it each frame, before anything else reads the keys. `messages` are the compiler's, about
  // the files as they were last saved.
  void begin_frame(Frame& frame, const std::string& messages);
  void draw(Canvas& canvas, Rect box);
  // Lights this line of a run's source in the next `draw`, if the editor holds that very text.
  void light(const SourceFile& source, int line);
  // True if there is something new to show.
  bool poll();

  // Takes the keyboard when it is next drawn.
  void focus() { wants_keyboard_ = true; }
  [[nodiscard]] bool has_keyboard() const { return has_keyboard_; }
  // Null if that file is not open.
  [[nodiscard]] Document* document(const std::filesystem::path& file);
  // Puts the cursor at the end of the first line that has these words, if any has.
  void go_to_words(std::string_view words);
  void go_to_line(const std::filesystem::path& file, std::size_t line);
  [[nodiscard]] bool has_unsaved_text() const;
  void save();
  // Empty if no file could be opened.
  [[nodiscard]] std::string shown_name() const;
  [[nodiscard]] bool marks_errors() const;

  // Whether the user wants it to have the pictures' room. Nothing, where there is no more to have.
  std::optional<bool> enlarged;

 private:
  struct OpenFile {
    Document* document;
    TextView view;
    std::vector<ErrorMark> errors;  // in the saved text
    std::optional<std::size_t> running_line;
    std::optional<std::size_t> last_running_line;
  };

  OpenFile& shown() { return files_[shown_]; }
  void take_messages(const std::string& messages);
  void obey_keys(const Canvas& canvas);
  void draw_file_tabs(Canvas& canvas, Rect& box);
  void draw_notices(Canvas& canvas, Rect& box);
  void draw_error(Canvas& canvas, Rect& box, const std::vector<ErrorMark>& errors);
  void draw_footer(Canvas& canvas, Rect row);
  void draw_menu(Canvas& canvas, Rect& row);

  std::function<void(const std::filesystem::path&)> download_;  // as in Documents
  std::vector<OpenFile> files_;
  std::size_t shown_ = 0;
  std::string refusal_;  // of a file that is left out
  std::string messages_;
  FindBar find_;
  std::vector<KeyPress> shortcuts_;  // of this frame
  bool has_keyboard_ = false;
  bool wants_keyboard_ = false;
  bool drawn_ = false;  // in the last frame
  bool menu_open_ = false;
};

}  // namespace loopscope
