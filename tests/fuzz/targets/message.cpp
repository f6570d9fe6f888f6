#include <cmath>
#include <cstdlib>
#include <filesystem>

#include "serve/messages.h"
#include "targets.h"
#include "trace/error.h"

namespace loopscope::fuzz {

// What is accepted must also be safe to act on.
std::string use_as_message(std::string_view bytes) try {
  if (bytes.starts_with('[')) {
    for (const UploadedFile& file : read_upload(bytes)) {
      if ((std::filesystem::path("/folder") / file.name).lexically_normal().parent_path() !=
          "/folder")
        std::abort();
    }
    return "";
  }
  const PageMessage message = read_message(bytes);
  const Point sum = message.event.at + message.event.wheel + message.event.swipe;
  if (!std::isfinite(sum.x + sum.y + 1 / message.density)) std::abort();
  return "";
} catch (const Error& refusal) {
  return refusal.what();
}

}  // namespace loopscope::fuzz
