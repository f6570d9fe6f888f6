// Reads source files as editors save them.
#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace loopscope {

inline constexpr std::uintmax_t largest_source = 16 << 20;  // bytes

// The files that the compiler read, by canonical path, with the text that it saw.
using SourceTexts = std::map<std::filesystem::path, std::string>;

// Whether it starts with that encoding's byte order mark.
bool is_utf16_file(const std::filesystem::path& path);

// UTF-16 becomes UTF-8. Empty if it cannot be read, or is too large to be source text.
std::string source_text(const std::filesystem::path& path);

// Absolute and without links, as far as it exists.
std::filesystem::path canonical_path(const std::filesystem::path& path);

}  // namespace loopscope
