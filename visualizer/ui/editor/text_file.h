// A file as the editor sees it: UTF-8 with lines that end in '\n', however it is stored.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace loopscope {

// Text that has been typed and not saved.
struct Draft {
  std::string text;
  std::uint64_t typed_over = 0;  // the fingerprint of the file's text at the time
};

// The same in every release, since drafts are stored with it (FNV-1a).
inline std::uint64_t text_fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

// Whatever cannot be done throws Error, and leaves what is stored as it was.
class TextFile {
 public:
  virtual ~TextFile() = default;

  // Nothing if there is no such file.
  virtual std::optional<std::string> read() = 0;
  // With the encoding, the byte order mark and the line ends that it was read with.
  virtual void write(std::string_view text) = 0;
  // True once after each change by anyone. It is cheap.
  virtual bool changed() = 0;

  // The encodings that the file may be in. The first is the one in use.
  [[nodiscard]] virtual std::vector<std::string> encodings() const = 0;
  // For later reads.
  virtual void read_as(const std::string& encoding) = 0;
  // For the next write.
  virtual void convert_to_utf8() = 0;

  // One that was left behind, and that no other window is working on.
  virtual std::optional<Draft> recover_draft() = 0;
  virtual void keep_draft(const Draft& draft) = 0;
  virtual void discard_draft() = 0;

  // In the user's own editor. `opening_problem` says, once, if that turned out to fail.
  virtual void open_outside() = 0;
  virtual std::optional<std::string> opening_problem() = 0;
};

}  // namespace loopscope
