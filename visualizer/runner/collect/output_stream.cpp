#include "runner/collect/output_stream.h"

#include <poll.h>
#include <sys/stat.h>

#include <algorithm>

namespace loopscope {

OutputStream::OutputStream(probe::OutputPipe& shared, int echo) : shared_(shared), echo_(echo) {
  struct stat status{};
  fstat(pipe_.ours.get(), &status);
  shared_.inode = status.st_ino;
}

bool OutputStream::read() {
  const std::uint64_t end = start_ + bytes_.size();
  const std::uint64_t done_with = std::min(keeping_ ? claimed_ : end, echo_ >= 0 ? echoed_ : end);
  if (done_with - start_ > bytes_.size() / 2) {
    bytes_.erase(0, done_with - start_);
    start_ = done_with;
  }
  ++shared_.reads;
  pipe_.ours.read_into(bytes_);
  shared_.bytes_read = start_ + bytes_.size();
  ++shared_.reads;
  return start_ + bytes_.size() > end;
}

std::string OutputStream::claim(std::uint64_t end) {
  if (end > start_ + bytes_.size()) read();
  echo_until(end);
  std::string text(keeping_ ? between(claimed_, end) : "");
  claimed_ += text.size();
  return text;
}

// If nobody reads our own output any more, the program is to find that out as it would without us.
void OutputStream::echo_until(std::uint64_t end) {
  for (std::string_view rest; echo_ >= 0 && !(rest = between(echoed_, end)).empty();) {
    const long count = write_quietly(echo_, rest);
    pollfd writable{echo_, POLLOUT};
    if (count >= 0) {
      echoed_ += static_cast<std::uint64_t>(count);
    } else if (errno == EAGAIN) {
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      if (errno == EPIPE) pipe_.ours.close();
      echo_ = -1;
    }
  }
}

std::string_view OutputStream::between(std::uint64_t from, std::uint64_t to) const {
  if (to <= from) return {};
  return std::string_view(bytes_).substr(from - start_, to - from);
}

}  // namespace loopscope
