#include "serve/access.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libwebsockets.h>
#include <unistd.h>

#include <array>

#include "trace/error.h"

namespace loopscope {

Access::Access(std::string proxy_origin) : proxy_origin_(std::move(proxy_origin)) {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0)
    throw Error("the system gives no random numbers to make a secret of");
  secret_ = fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::optional<std::string_view> Access::admit(std::string_view path,
                                              std::optional<std::string_view> origin,
                                              std::string_view host) const {
  const std::string prefix = "/" + secret_;
  if (path.size() < prefix.size() ||
      lws_timingsafe_bcmp(path.data(), prefix.data(), static_cast<unsigned>(prefix.size())) != 0) {
    return std::nullopt;
  }
  path.remove_prefix(prefix.size());
  if (!path.empty() && path.front() != '/') return std::nullopt;

  // A browser names the origin of every page that opens a WebSocket or posts.
  const bool ours = !origin || *origin == fmt::format("http://{}", host) ||
                    *origin == fmt::format("https://{}", host) ||
                    (!proxy_origin_.empty() && *origin == proxy_origin_);
  return ours ? std::optional(path) : std::nullopt;
}

}  // namespace loopscope
