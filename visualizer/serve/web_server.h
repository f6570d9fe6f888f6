// HTTP and one WebSocket, through libwebsockets, on the caller's thread. Under /SECRET it has:
//   /  and  /NAME.js   the page
//   /socket            the WebSocket; a new one takes the place of the old
//   /upload            where files are posted
//   /download/N        a file that has been offered
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace loopscope {

struct ServerSettings {
  std::string host;  // an IPv4 address
  int port = 0;      // 0 picks a free one
  std::string proxy_origin;
  std::filesystem::path page_folder;
};

class WebServer {
 public:
  // Told only of requests that had the secret. An Error refuses the message or the upload.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void connected() = 0;
    virtual void received(std::string_view message) = 0;
    virtual void uploaded(std::string_view body) = 0;
  };

  // Throws Error if it cannot listen.
  WebServer(ServerSettings settings, Listener& listener);
  ~WebServer();

  // With the secret in it.
  [[nodiscard]] std::string address() const;

  // Returns when something has happened, or after this long.
  void wait(std::chrono::microseconds longest);

  // Whether a page is connected, and has been sent all that it was given.
  [[nodiscard]] bool can_send() const;
  void send(std::string_view message);
  // Returns the address of the file, relative to the page.
  std::string offer(const std::filesystem::path& file);

 private:
  class Implementation;
  std::unique_ptr<Implementation> self_;
};

}  // namespace loopscope
