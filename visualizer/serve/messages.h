// What the page sends, and the limits on it. page/serve.js is the other side.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "ui/page/page_event.h"
#include "ui/render/paint.h"

namespace loopscope {

inline constexpr std::size_t longest_message = 1 << 20;
inline constexpr std::size_t largest_upload = 256 << 20;
inline constexpr std::size_t most_uploaded_files = 100;

struct PageMessage {
  enum class Kind : std::uint8_t {
    hello,     // gives `page`
    size,      // gives `pixels` and `density`
    shown,     // the last picture is on the screen
    describe,  // asks for the text of each picture, for a test
    event,     // gives `number` and `event`
  };

  Kind kind = Kind::shown;
  std::string page;  // names a tab, across reloads and connections
  PixelSize pixels;
  float density = 1;
  std::uint64_t number = 0;  // counts that tab's events, so that one sent twice is taken once
  PageEvent event;
};

// A JSON object. Throws Error.
PageMessage read_message(std::string_view text);

struct UploadedFile {
  std::string name;  // with no folder in it
  std::string_view bytes;
};

// A line of JSON, [{"name": NAME, "size": N}, ...], and then the files' bytes. Throws Error.
std::vector<UploadedFile> read_upload(std::string_view body);

// Far above what a person can cause.
class RateLimit {
 public:
  static constexpr std::size_t messages_a_second = 2000;
  static constexpr std::size_t bytes_a_second = 16 << 20;

  bool allows(std::size_t bytes, std::chrono::steady_clock::time_point now);

 private:
  std::chrono::steady_clock::time_point second_began_;
  std::size_t messages_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace loopscope
