#include "serve/web_server.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <libwebsockets.h>

#include <array>
#include <map>
#include <utility>

#include "serve/access.h"
#include "serve/messages.h"
#include "trace/error.h"

namespace loopscope {
namespace {

constexpr std::string_view common_headers =
    "connection: close\r\n"
    "referrer-policy: no-referrer\r\n"
    "x-content-type-options: nosniff\r\n"
    "content-security-policy: default-src 'self'; style-src 'unsafe-inline'; img-src data:; "
    "frame-ancestors 'none'\r\n";

// As serve.js knows it. The others are the standard's.
constexpr auto closed_for_another_tab = static_cast<lws_close_status>(4000);

// What a callback returns.
constexpr int keep_open = 0;
constexpr int hang_up = -1;

std::optional<std::string> header_of(lws* connection, lws_token_indexes name) {
  const int length = lws_hdr_total_length(connection, name);
  if (length <= 0) return std::nullopt;
  std::string value(length + 1, '\0');
  lws_hdr_copy(connection, value.data(), length + 1, name);
  value.pop_back();
  return value;
}

// The library keeps whatever the socket does not take at once.
int write_to(lws* connection, std::string_view bytes, lws_write_protocol kind) {
  std::string padded(LWS_PRE, '\0');
  padded += bytes;
  auto* const start = reinterpret_cast<unsigned char*>(padded.data()) + LWS_PRE;
  return lws_write(connection, start, bytes.size(), kind) < 0 ? hang_up : keep_open;
}

int answer(lws* connection, std::string_view status, std::string_view text = "",
           std::string_view more_headers = "") {
  write_to(connection,
           fmt::format("HTTP/1.1 {}\r\ncontent-length: {}\r\n{}connection: close\r\n\r\n{}", status,
                       text.size(), more_headers, text),
           LWS_WRITE_HTTP_HEADERS);
  return hang_up;
}

int answer_with_file(lws* connection, const std::filesystem::path& file, const char* type) {
  std::error_code ignored;
  if (!is_regular_file(file, ignored)) return answer(connection, "404 Not Found");
  const int outcome = lws_serve_http_file(connection, file.c_str(), type, common_headers.data(),
                                          static_cast<int>(common_headers.size()));
  return outcome == 0 ? keep_open : hang_up;
}

int close_socket(lws* connection, lws_close_status reason) {
  lws_close_reason(connection, reason, nullptr, 0);
  return hang_up;
}

}  // namespace

class WebServer::Implementation {
 public:
  Implementation(ServerSettings given, Listener& listener)
      : settings(std::move(given)), access(settings.proxy_origin), listener_(listener) {
    listen();
  }

  ServerSettings settings;
  Access access;
  int port = 0;
  lws* page = nullptr;  // the WebSocket in use
  std::string outgoing;
  std::map<std::string, std::filesystem::path, std::less<>> offered;
  lws_sorted_usec_list_t alarm{};

 private:
  void listen() {
    if (in_addr parsed{}; inet_pton(AF_INET, settings.host.c_str(), &parsed) != 1)
      throw Error(fmt::format("{} is not an IPv4 address, such as 127.0.0.1", settings.host));
    static const std::array<lws_protocols, 2> protocols{{{.name = "loopscope",
                                                          .callback = dispatch,
                                                          .rx_buffer_size = 1 << 16,
                                                          .tx_packet_size = 1 << 20}}};
    static const lws_retry_bo_t no_pings{};
    lws_set_log_level(0, nullptr);  // its lines may hold a path, and so the secret
    lws_context_creation_info info{};
    info.port = settings.port;
    info.iface = settings.host.c_str();
    info.protocols = protocols.data();
    info.options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND;
    info.uid = info.gid = -1;
    info.user = this;
    info.fd_limit_per_thread = 256;
    info.max_http_header_data = 1 << 15;  // for the cookies of other servers on this host
    info.retry_and_idle_policy = &no_pings;
    context.reset(lws_create_context(&info));
    lws_vhost* const listening = context ? lws_create_vhost(context.get(), &info) : nullptr;
    port = listening != nullptr ? lws_get_vhost_listen_port(listening) : 0;
    if (port > 0) return;
    throw Error(
        fmt::format("cannot listen on {}, port {}. If another program has that port, --port 0 "
                    "picks a free one",
                    settings.host, settings.port));
  }

  static int dispatch(lws* connection, lws_callback_reasons reason, void*, void* in,
                      std::size_t length) try {
    const auto self = [&]() -> Implementation& {
      return *static_cast<Implementation*>(lws_context_user(lws_get_context(connection)));
    };
    const auto bytes = [&] { return std::string_view(static_cast<const char*>(in), length); };
    switch (reason) {
      case LWS_CALLBACK_HTTP: return self().on_request(connection);
      case LWS_CALLBACK_HTTP_BODY: return self().on_body(connection, bytes());
      case LWS_CALLBACK_HTTP_BODY_COMPLETION: return self().on_whole_body(connection);
      case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return self().on_upgrade(connection);
      case LWS_CALLBACK_ESTABLISHED: return self().on_socket(connection);
      case LWS_CALLBACK_RECEIVE: return self().on_fragment(connection, bytes());
      case LWS_CALLBACK_SERVER_WRITEABLE: return self().on_writable(connection);
      case LWS_CALLBACK_WSI_DESTROY: return self().on_closed(connection);
      case LWS_CALLBACK_HTTP_FILE_COMPLETION: return hang_up;
      case LWS_CALLBACK_RAW_ADOPT: return answer(connection, "403 Forbidden");  // CONNECT
      default: return keep_open;
    }
  } catch (const std::exception&) {
    return hang_up;  // it must not pass through C
  }

  // The path after the secret, for a request of this method that may be answered.
  std::optional<std::string> admitted(lws* connection, lws_token_indexes method) const {
    const std::string path = header_of(connection, method).value_or("");
    const auto rest = access.admit(path, header_of(connection, WSI_TOKEN_ORIGIN),
                                   header_of(connection, WSI_TOKEN_HOST).value_or(""));
    return rest ? std::optional<std::string>(*rest) : std::nullopt;
  }

  int on_request(lws* connection) {
    if (admitted(connection, WSI_TOKEN_POST_URI) == "/upload") return on_upload(connection);
    const std::optional<std::string> path = admitted(connection, WSI_TOKEN_GET_URI);
    if (!path) return answer(connection, "403 Forbidden");
    if (path->empty())
      return answer(connection, "302 Found", "", fmt::format("location: {}/\r\n", access.secret()));

    const std::string name = path->substr(1);
    if (name.empty())
      return answer_with_file(connection, settings.page_folder / "index.html", "text/html");
    if (name.ends_with(".js") && name.find('/') == std::string::npos)
      return answer_with_file(connection, settings.page_folder / name, "text/javascript");
    if (const auto file = offered.find(name); file != offered.end())
      return answer_with_file(connection, file->second, "application/octet-stream");
    return answer(connection, "404 Not Found");
  }

  // One at a time, so that memory has a bound. An earlier one may be a dead connection's.
  int on_upload(lws* connection) {
    const std::string declared = header_of(connection, WSI_TOKEN_HTTP_CONTENT_LENGTH).value_or("0");
    const std::size_t size = std::strtoull(declared.c_str(), nullptr, 10);
    if (size == 0) return answer(connection, "411 Length Required");
    if (size > largest_upload) return answer(connection, "413 Content Too Large");
    uploader_ = connection;
    upload_ = std::string();
    upload_.reserve(size);
    return keep_open;
  }

  int on_body(lws* connection, std::string_view bytes) {
    if (connection != uploader_ || upload_.size() + bytes.size() > largest_upload) return hang_up;
    upload_ += bytes;
    return keep_open;
  }

  int on_whole_body(lws* connection) try {
    if (connection != uploader_) return hang_up;
    listener_.uploaded(std::exchange(upload_, {}));
    return answer(connection, "200 OK");
  } catch (const Error& refusal) {
    return answer(connection, "400 Bad Request", refusal.what(),
                  "content-type: text/plain; charset=utf-8\r\n");
  }

  int on_upgrade(lws* connection) const {
    if (admitted(connection, WSI_TOKEN_GET_URI) == "/socket") return keep_open;
    return answer(connection, "403 Forbidden");
  }

  int on_socket(lws* connection) {
    if (lws* const former = std::exchange(page, connection)) {
      constexpr int seconds_to_say_why = 5;
      lws_callback_on_writable(former);
      lws_set_timeout(former, PENDING_TIMEOUT_USER_OK, seconds_to_say_why);
    }
    incoming_.clear();
    outgoing.clear();
    rate_ = {};
    listener_.connected();
    return keep_open;
  }

  int on_fragment(lws* connection, std::string_view bytes) try {
    if (connection != page) return close_socket(connection, closed_for_another_tab);
    if (incoming_.size() + bytes.size() > longest_message)
      return drop_page(LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
    if (!rate_.allows(bytes.size(), std::chrono::steady_clock::now()))
      return drop_page(LWS_CLOSE_STATUS_POLICY_VIOLATION);
    incoming_ += bytes;
    if (lws_is_final_fragment(connection) != 0) listener_.received(std::exchange(incoming_, {}));
    return keep_open;
  } catch (const Error&) {
    return drop_page(LWS_CLOSE_STATUS_INVALID_PAYLOAD);
  }

  int drop_page(lws_close_status reason) {
    return close_socket(std::exchange(page, nullptr), reason);
  }

  int on_writable(lws* connection) {
    if (connection != page) return close_socket(connection, closed_for_another_tab);
    if (outgoing.empty()) return keep_open;
    return write_to(connection, std::exchange(outgoing, {}), LWS_WRITE_BINARY);
  }

  int on_closed(lws* connection) {
    if (connection == page) page = nullptr;
    if (connection == uploader_) {
      uploader_ = nullptr;
      std::string().swap(upload_);
    }
    return keep_open;
  }

  Listener& listener_;
  std::string incoming_;
  RateLimit rate_;
  lws* uploader_ = nullptr;
  std::string upload_;

 public:
  // Last, since destroying it calls back.
  std::unique_ptr<lws_context, void (*)(lws_context*)> context{nullptr, lws_context_destroy};
};

WebServer::WebServer(ServerSettings settings, Listener& listener)
    : self_(std::make_unique<Implementation>(std::move(settings), listener)) {}

WebServer::~WebServer() = default;

std::string WebServer::address() const {
  const ServerSettings& settings = self_->settings;
  const std::string host = settings.host == "0.0.0.0" ? "127.0.0.1" : settings.host;
  const std::string origin = settings.proxy_origin.empty()
                                 ? fmt::format("http://{}:{}", host, self_->port)
                                 : settings.proxy_origin;
  return fmt::format("{}/{}/", origin, self_->access.secret());
}

void WebServer::wait(std::chrono::microseconds longest) {
  lws_context* const context = self_->context.get();
  if (longest < std::chrono::milliseconds(1)) {
    lws_service(context, -1);  // which does not wait
    return;
  }
  // The library may ring the alarm before it sleeps, so the alarm has to wake it.
  static lws_context* sleeping = nullptr;
  sleeping = context;
  lws_sul_schedule(
      context, 0, &self_->alarm, [](lws_sorted_usec_list_t*) { lws_cancel_service(sleeping); },
      longest.count());
  lws_service(context, 0);
  lws_sul_schedule(context, 0, &self_->alarm, nullptr, LWS_SET_TIMER_USEC_CANCEL);
}

bool WebServer::can_send() const {
  return self_->page != nullptr && self_->outgoing.empty();
}

void WebServer::send(std::string_view message) {
  self_->outgoing = message;
  lws_callback_on_writable(self_->page);
}

std::string WebServer::offer(const std::filesystem::path& file) {
  std::string address = fmt::format("download/{}", self_->offered.size() + 1);
  self_->offered[address] = file;
  return address;
}

}  // namespace loopscope
