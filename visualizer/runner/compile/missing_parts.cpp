#include "runner/compile/missing_parts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <vector>

namespace loopscope {
namespace {

struct Part {
  std::string_view prefix;
  std::string_view name;
};

constexpr auto parts = std::to_array<Part>({
    {"bufferevent_filter", "filters"},
    {"BEV_OK", "filters"},
    {"BEV_NEED_MORE", "filters"},
    {"BEV_ERROR", "filters"},
    {"ev_token_bucket", "rate limits"},
    {"EV_RATE_LIMIT", "rate limits"},
    {"bufferevent_rate_limit", "rate limits"},
    {"bufferevent_set_rate_limit", "rate limits"},
    {"bufferevent_add_to_rate_limit", "rate limits"},
    {"bufferevent_remove_from_rate_limit", "rate limits"},
    {"bufferevent_get_token_bucket", "rate limits"},
    {"bufferevent_get_read_limit", "rate limits"},
    {"bufferevent_get_write_limit", "rate limits"},
    {"bufferevent_decrement_", "rate limits"},
    {"bufferevent_openssl", "TLS layer"},
    {"bufferevent_get_openssl", "TLS layer"},
    {"bufferevent_ssl", "TLS layer"},
    {"BUFFEREVENT_SSL", "TLS layer"},
    {"bufferevent_socket_connect_hostname", "DNS layer"},
    {"bufferevent_socket_get_dns_error", "DNS layer"},
    {"evbuffer_file_segment", "file segments"},
    {"evbuffer_add_file_segment", "file segments"},
    {"EVBUF_FS_", "file segments"},
    {"evbuffer_add_buffer_reference", "shared chains"},
    {"evhttp", "HTTP layer"},
    {"EVHTTP_", "HTTP layer"},
    {"evdns", "DNS layer"},
    {"EVDNS_", "DNS layer"},
    {"evrpc", "RPC layer"},
    {"evtag", "RPC layer"},
});

// The modern engine has all of these that libevent's headers declare. So in a source such a name is
// misspelt or the program's own, but an executable may have been linked to a private one.
constexpr auto core_prefixes = std::to_array<std::string_view>(
    {"event_", "evutil_", "evthread_", "evbuffer_", "bufferevent_", "evconnlistener_"});

constexpr std::size_t names_shown = 3;

bool is_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string_view part_of(std::string_view name, const Complaint& complaint) {
  for (const Part& part : parts) {
    if (name.starts_with(part.prefix)) return part.name;
  }
  const bool lacking =
      complaint.names_undefined && complaint.file.empty() &&
      std::ranges::any_of(core_prefixes, [&](auto prefix) { return name.starts_with(prefix); });
  return lacking ? "other functions" : "";
}

// The names in a compiler's sentence, up to its guess at what was meant.
std::vector<std::string_view> names_in(std::string_view text) {
  text = text.substr(0, text.find("; did you mean"));
  std::vector<std::string_view> names;
  for (auto start = text.begin();
       (start = std::find_if(start, text.end(), is_letter)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_letter);
    const bool in_path = end != text.end() && (*end == '.' || *end == '/');
    if (!in_path) names.emplace_back(start, end);
    start = end;
  }
  return names;
}

}  // namespace

std::string missing_parts_text(std::string_view program, const std::vector<Complaint>& complaints) {
  std::map<std::string_view, std::set<std::string_view>> names_by_part;
  std::set<std::string> files;
  for (const Complaint& complaint : complaints) {
    for (const std::string_view name : names_in(complaint.text)) {
      const std::string_view part = part_of(name, complaint);
      if (part.empty()) continue;
      names_by_part[part].insert(name);
      if (!complaint.file.empty()) files.insert(std::filesystem::path(complaint.file).filename());
    }
  }
  if (files.empty()) files.emplace(program);

  std::vector<std::string> needs;
  for (const auto& [part, names] : names_by_part) {
    // Functions say more than constants, and lower case sorts last.
    std::vector<std::string_view> shown(names.rbegin(), names.rend());
    shown.resize(std::min(shown.size(), names_shown));
    needs.push_back(fmt::format("{} ({}{})", part, fmt::join(shown, ", "),
                                names.size() > shown.size() ? ", …" : ""));
  }
  if (needs.empty()) return {};
  return fmt::format(
      "{} need{} libevent's {}, which loopscope does not have: its engines are the event loop "
      "and its buffers",
      fmt::join(files, " and "), files.size() == 1 ? "s" : "", fmt::join(needs, " and "));
}

}  // namespace loopscope
