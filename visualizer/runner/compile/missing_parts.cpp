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
    {"bufferevent", "bufferevents"},
    {"BEV_", "bufferevents"},
    {"ev_token_bucket", "bufferevents"},
    {"evbuffer", "evbuffers"},
    {"EVBUFFER_", "evbuffers"},
    {"evconnlistener", "connection listeners"},
    {"LEV_OPT_", "connection listeners"},
    {"evhttp", "HTTP layer"},
    {"EVHTTP_", "HTTP layer"},
    {"evdns", "DNS layer"},
    {"evrpc", "RPC layer"},
    {"evtag", "RPC layer"},
});

// Of these the engines have most, so only a name that is said to be undefined counts.
constexpr auto core_prefixes = std::to_array<std::string_view>({"event_", "evutil_", "evthread_"});
constexpr auto undefined =
    std::to_array<std::string_view>({"undefined symbol: ", "undefined reference to `"});

constexpr std::size_t names_shown = 3;

bool is_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::string_view part_of(std::string_view name, std::string_view before) {
  for (const Part& part : parts) {
    if (name.starts_with(part.prefix)) return part.name;
  }
  const bool lacking =
      std::ranges::any_of(core_prefixes, [&](auto prefix) { return name.starts_with(prefix); }) &&
      std::ranges::any_of(undefined, [&](auto words) { return before.ends_with(words); });
  return lacking ? "other functions" : "";
}

std::map<std::string_view, std::set<std::string_view>> names_by_part(std::string_view text) {
  std::map<std::string_view, std::set<std::string_view>> found;
  for (auto start = text.begin();
       (start = std::find_if(start, text.end(), is_letter)) != text.end();) {
    const auto end = std::find_if_not(start, text.end(), is_letter);
    const bool in_path = end != text.end() && (*end == '.' || *end == '/');
    const std::string_view part = part_of({start, end}, {text.begin(), start});
    if (!part.empty() && !in_path) found[part].emplace(start, end);
    start = end;
  }
  return found;
}

}  // namespace

std::string missing_parts_text(std::string_view program, std::string_view complaints) {
  std::vector<std::string> needs;
  for (const auto& [part, names] : names_by_part(complaints)) {
    // Functions say more than constants, and lower case sorts last.
    std::vector<std::string_view> shown(names.rbegin(), names.rend());
    shown.resize(std::min(shown.size(), names_shown));
    needs.push_back(fmt::format("{} ({}{})", part, fmt::join(shown, ", "),
                                names.size() > shown.size() ? ", …" : ""));
  }
  if (needs.empty()) return {};
  return fmt::format(
      "{} needs libevent's {}, which loopscope does not have: its engines are the event loop alone",
      program, fmt::join(needs, " and "));
}

}  // namespace loopscope
