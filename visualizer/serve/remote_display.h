// Shows a screen in a browser: draws the window's frames without a window, and sends them.
// All that the user is doing lives here, so a page may come and go.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "serve/messages.h"
#include "serve/picture_encoder.h"
#include "serve/web_server.h"
#include "ui/host/file_exchange.h"
#include "ui/page/page_input.h"

struct ImGuiContext;

namespace loopscope {

// There can be one at a time.
class RemoteDisplay : public FileExchange, private WebServer::Listener {
 public:
  // Keeps files that the user has brought, and returns the paths to open. May throw Error.
  using KeepFiles = std::function<std::vector<std::string>(const std::vector<UploadedFile>&)>;

  // Throws Error if it cannot listen.
  RemoteDisplay(ServerSettings settings, FontFiles fonts, KeepFiles keep_files);

  [[nodiscard]] std::string address() const { return server_.address(); }
  // Does what is due, then waits a moment for the page. Call it over and over.
  void turn(Screen& screen);

  void ask_for_files() override { requests_.choose_files = true; }
  void download(const std::filesystem::path& file) override;

 private:
  using Time = std::chrono::steady_clock::time_point;

  struct WaitingEvent {
    std::string page;
    PageEvent event;
  };

  // What the page is to do once.
  struct Requests {
    std::optional<std::string> copy;
    std::map<std::string, std::string> downloads;  // from address to name
    bool choose_files = false;
  };

  void connected() override;
  void received(std::string_view text) override;
  void uploaded(std::string_view body) override;
  void accept_event(PageMessage message);

  bool take_input(Screen& screen, std::vector<KeyPress>& keys);
  void draw(Screen& screen, std::span<const KeyPress> keys);
  [[nodiscard]] bool page_is_ready() const { return page_ready_ && server_.can_send(); }
  void send_picture(const Screen& screen);

  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
  Fonts fonts_;
  PageInput input_;
  PictureEncoder encoder_;
  Images images_{encoder_.textures()};
  KeepFiles keep_files_;

  std::string page_;
  std::map<std::string, std::uint64_t> last_numbers_;  // of each page's events
  std::deque<WaitingEvent> waiting_;
  std::size_t waiting_bytes_ = 0;
  std::vector<std::string> dropped_;
  Requests requests_;
  Requests requests_sent_;  // until the page has shown their picture

  PixelSize pixels_{1366, 768};
  float density_ = 1;
  bool page_has_size_ = false;
  bool page_ready_ = false;
  bool page_reads_text_ = false;

  int frames_owed_ = 0;
  bool must_draw_ = false;
  bool frame_unsent_ = false;
  float css_scale_ = 1;
  std::vector<ShownText> shown_;
  std::string header_sent_;
  Time drawn_at_;
  Time sent_at_;

  WebServer server_;  // last, since it calls back until it is destroyed
};

}  // namespace loopscope
