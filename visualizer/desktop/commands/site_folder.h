// The folder that a site is written to.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace loopscope {

// From a path to its bytes.
using SiteFiles = std::map<std::string, std::string>;

// Gathers a site in memory, so that a failure on the way leaves the folder as it was.
class SiteFolder {
 public:
  // Throws Error unless the folder is new, empty, or an earlier site.
  explicit SiteFolder(std::filesystem::path folder);

  void add_file(const std::string& name, std::string bytes) { files_[name] = std::move(bytes); }
  // The page loads a part by its name. web/site_contents.h says what one is.
  void add_part(const std::string& name, const SiteFiles& files);
  void add_part(const std::string& name, std::string_view bytes);

  // Replaces an earlier site's files, and leaves all else. Returns the size of the site.
  std::size_t write();

 private:
  std::filesystem::path folder_;
  SiteFiles files_;
};

}  // namespace loopscope
