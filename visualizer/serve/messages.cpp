#include "serve/messages.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "trace/error.h"

namespace loopscope {
namespace {

constexpr std::size_t longest_page_name = 64;
constexpr std::size_t longest_file_name = 255;
constexpr double widest_picture = 16384;

std::uint64_t count_in(const nlohmann::json& object, const char* name) {
  if (!object.at(name).is_number_unsigned()) throw Error(fmt::format("{} is not a count", name));
  return object.at(name).get<std::uint64_t>();
}

bool is_file_name(std::string_view name) {
  const auto forbidden = [](unsigned char letter) { return letter == '/' || letter < ' '; };
  return !name.empty() && name.size() <= longest_file_name && name != "." && name != ".." &&
         std::ranges::none_of(name, forbidden);
}

}  // namespace

PageMessage read_message(std::string_view text) try {
  using enum PageMessage::Kind;
  if (text.size() > longest_message) throw Error("the message is too long");
  const nlohmann::json fields = nlohmann::json::parse(text);
  const auto type = fields.at("type").get<std::string>();
  if (type == "shown") return {.kind = shown};
  if (type == "describe") return {.kind = describe};
  if (type == "hello") {
    return {.kind = hello,
            .page = fields.at("page").get<std::string>().substr(0, longest_page_name)};
  }
  if (type == "size") {
    const auto side = [&](const char* name) {
      return static_cast<int>(std::clamp(fields.at(name).get<double>(), 1.0, widest_picture));
    };
    const double density = std::clamp(fields.at("density").get<double>(), 0.25, 8.0);
    return {.kind = size,
            .pixels = {side("width"), side("height")},
            .density = static_cast<float>(density)};
  }
  return {.kind = event, .number = count_in(fields, "number"), .event = read_page_event(text)};
} catch (const nlohmann::json::exception&) {
  throw Error("the message is malformed");
}

std::vector<UploadedFile> read_upload(std::string_view body) try {
  const std::size_t line_end = body.substr(0, longest_message).find('\n');
  if (line_end == std::string_view::npos) throw Error("The upload has no list of files.");
  const nlohmann::json list = nlohmann::json::parse(body.substr(0, line_end));
  body.remove_prefix(line_end + 1);
  if (!list.is_array() || list.empty() || list.size() > most_uploaded_files)
    throw Error(fmt::format("Bring in 1 to {} files at a time.", most_uploaded_files));

  std::vector<UploadedFile> files;
  for (const nlohmann::json& entry : list) {
    auto name = entry.at("name").get<std::string>();
    const std::uint64_t size = count_in(entry, "size");
    if (!is_file_name(name)) throw Error("One of the files has a name that cannot be used here.");
    if (std::ranges::count(files, name, &UploadedFile::name) > 0)
      throw Error(fmt::format("Two of the files are called {}.", name));
    if (size > body.size()) throw Error(fmt::format("Only a part of {} arrived.", name));
    files.push_back({std::move(name), body.substr(0, size)});
    body.remove_prefix(size);
  }
  if (!body.empty()) throw Error("The upload is longer than its list of files says.");
  return files;
} catch (const nlohmann::json::exception&) {
  throw Error("The upload's list of files is malformed.");
}

bool RateLimit::allows(std::size_t bytes, std::chrono::steady_clock::time_point now) {
  if (now - second_began_ >= std::chrono::seconds(1)) {
    second_began_ = now;
    messages_ = bytes_ = 0;
  }
  bytes_ += bytes;
  return ++messages_ <= messages_a_second && bytes_ <= bytes_a_second;
}

}  // namespace loopscope
