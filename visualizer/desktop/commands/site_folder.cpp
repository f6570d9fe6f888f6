#include "desktop/commands/site_folder.h"

#include <fmt/format.h>
#include <yaml-cpp/binary.h>
#include <zlib.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "course/text/lines.h"
#include "course/text/write_if_missing.h"
#include "trace/error.h"

namespace loopscope {
namespace {

namespace fs = std::filesystem;

// It marks a folder as a site, and lists the files that may be replaced.
constexpr const char* list_name = "loopscope-site.txt";
constexpr std::string_view list_heading = "loopscope site, format 1. These files are loopscope's:";

std::string packed_text(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::vector<Bytef> packed(size);
  compress(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return YAML::EncodeBase64(packed.data(), size);
}

// Throws Error if the folder holds anything but is no site.
std::vector<fs::path> files_of_earlier_site(const fs::path& folder) {
  if (!fs::exists(folder) || (fs::is_directory(folder) && fs::is_empty(folder))) return {};
  const std::string text =
      fs::is_regular_file(folder / list_name) ? read_text(folder / list_name) : "";
  if (!text.starts_with(list_heading)) {
    throw Error(fmt::format("{} exists, and is not a site that loopscope made. Name a new folder.",
                            folder.string()));
  }
  std::vector<fs::path> files{list_name};
  for (const Line& line : split_lines(text)) {
    const fs::path file = line.text;
    const bool in_site = file.parent_path().empty() || file.parent_path() == "parts";
    if (in_site && fs::is_regular_file(folder / file)) files.push_back(file);
  }
  return files;
}

}  // namespace

SiteFolder::SiteFolder(fs::path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) throw Error("the site's folder needs a name");
  files_of_earlier_site(folder_);
}

void SiteFolder::add_part(const std::string& name, const SiteFiles& files) {
  nlohmann::json package = nlohmann::json::object();
  for (const auto& [path, bytes] : files)
    package[path] = nlohmann::json::binary({bytes.begin(), bytes.end()});
  std::string bytes;
  nlohmann::json::to_cbor(package, bytes);
  add_part(name, bytes);
}

void SiteFolder::add_part(const std::string& name, std::string_view bytes) {
  add_file(fmt::format("parts/{}.js", name),
           fmt::format("loopscope.parts.deliver(\"{}\", \"{}\");\n", name, packed_text(bytes)));
}

std::size_t SiteFolder::write() {
  const std::vector<fs::path> earlier = files_of_earlier_site(folder_);
  std::string list = fmt::format("{}\n", list_heading);
  for (const auto& [name, bytes] : files_) {
    if (exists(symlink_status(folder_ / name)) &&
        std::ranges::count(earlier, fs::path(name)) == 0) {
      throw Error(fmt::format("{} is in the way, and loopscope did not make it. Move it.",
                              (folder_ / name).string()));
    }
    list += name + '\n';
  }
  for (const fs::path& file : earlier) fs::remove(folder_ / file);
  write_if_missing(folder_ / list_name, list);
  std::size_t size = 0;
  for (const auto& [name, bytes] : files_) {
    write_if_missing(folder_ / name, bytes);
    size += bytes.size();
  }
  return size;
}

}  // namespace loopscope
