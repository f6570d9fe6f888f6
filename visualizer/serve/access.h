// Who may use a server. Whoever does can run code as its user.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace loopscope {

// The secret is the first part of every path. A cookie would not do: browsers send one to every
// port of a host, and so to other users' servers.
class Access {
 public:
  // With a new secret. `proxy_origin`, unless empty, is where a proxy shows the server.
  explicit Access(std::string proxy_origin);

  [[nodiscard]] const std::string& secret() const { return secret_; }

  // What follows "/SECRET" in the path, or nothing if the request must be refused. `origin` and
  // `host` are its headers.
  [[nodiscard]] std::optional<std::string_view> admit(std::string_view path,
                                                      std::optional<std::string_view> origin,
                                                      std::string_view host) const;

 private:
  std::string secret_;
  std::string proxy_origin_;
};

}  // namespace loopscope
