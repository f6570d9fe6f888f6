// A checksum at the end of an exported file, which tells it from one that was edited since.
#pragma once

#include <filesystem>
#include <string>

namespace loopscope {

// The text to write after these bytes. It is plain ASCII, and always of the same length.
std::string seal_of(std::string_view bytes);

// Whether the file ends in the seal of all that comes before it, and then `ending`.
bool is_sealed(const std::filesystem::path& file, std::string_view ending);

// With the seal in a comment at its end.
std::string sealed_html(std::string document);
bool is_sealed_html(const std::filesystem::path& file);

}  // namespace loopscope
