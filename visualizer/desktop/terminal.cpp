#include "desktop/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <bit>
#include <cerrno>
#include <cstdio>
#include <string>
#include <utility>

namespace loopscope {
namespace {

// A letter's bytes may be split between two writes.
class EscapingStream {
 public:
  explicit EscapingStream(int descriptor) : descriptor_(descriptor) {}

  // The FILE is never closed, so this must last as long as the process.
  std::FILE* open(int buffering) {
    const auto write = [](void* self, const char* bytes, std::size_t count) -> ssize_t {
      return static_cast<EscapingStream*>(self)->write({bytes, count}) ? count : 0;
    };
    std::FILE* const file = fopencookie(this, "w", {.write = write});
    if (file == nullptr) throw std::bad_alloc();
    std::setvbuf(file, nullptr, buffering, BUFSIZ);
    return file;
  }

 private:
  static constexpr unsigned char c1_lead = 0xc2;  // U+0080 to U+009F are this, then their number

  bool write(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    for (const char byte : bytes) add(byte, text);
    for (std::string_view rest = text; !rest.empty();) {
      const ssize_t taken = ::write(descriptor_, rest.data(), rest.size());
      if (taken < 0 && errno != EINTR) return false;
      if (taken > 0) rest.remove_prefix(taken);
    }
    return true;
  }

  void add(unsigned char byte, std::string& text) {
    const int ones = std::countl_one(byte);
    const bool continues = ones == 1 && bytes_to_come_ > 0;
    bytes_to_come_ = continues ? bytes_to_come_ - 1 : ones <= 4 ? ones - 1 : 0;
    const bool after_lead = std::exchange(holds_lead_, byte == c1_lead);
    const bool c1 = ones == 1 && byte < 0xa0 && (after_lead || !continues);
    if (after_lead && !c1) text += static_cast<char>(c1_lead);
    if (c1 || byte == 0x7f || (byte < ' ' && byte != '\n' && byte != '\t')) {
      text += fmt::format("\\u{:04x}", byte);
    } else if (!holds_lead_) {
      text += static_cast<char>(byte);
    }
  }

  int descriptor_;
  int bytes_to_come_ = 0;
  bool holds_lead_ = false;
};

}  // namespace

void escape_printed_controls() {
  static EscapingStream out(STDOUT_FILENO);
  static EscapingStream errors(STDERR_FILENO);
  stdout = out.open(isatty(STDOUT_FILENO) != 0 ? _IOLBF : _IOFBF);
  stderr = errors.open(_IONBF);
}

}  // namespace loopscope
