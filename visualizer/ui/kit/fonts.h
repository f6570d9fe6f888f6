#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

struct ImFont;

namespace loopscope {

enum class Face : std::uint8_t {
  body,
  bold,
  small,
  small_bold,
  large,
  heading,
  mono,
  mono_small,
  mono_large,
};
inline constexpr std::size_t face_count = 9;

struct FontFiles {
  std::string regular;
  std::string bold;
  std::string mono;
  std::string chinese;  // may be empty
};

// Only the letters that have been asked for are drawn into the atlas, so that Chinese costs nothing
// until it appears.
class Fonts {
 public:
  explicit Fonts(FontFiles files) : files_(std::move(files)) {}

  // Call between frames. True if the atlas was built again, and must be uploaded again.
  bool prepare(float density);
  // Whether the last frame used letters that the atlas lacks.
  [[nodiscard]] bool stale() const { return stale_; }
  void want(std::string_view text);

  [[nodiscard]] ImFont* font(Face face) const { return fonts_[static_cast<std::size_t>(face)]; }
  [[nodiscard]] static float height(Face face);

 private:
  FontFiles files_;
  std::array<ImFont*, face_count> fonts_{};
  std::set<char32_t> letters_{U'…', U'›', U'→', U'←', U'·', U'–', U'—', U'’', U'“', U'”'};
  float density_ = 0;
  bool stale_ = true;
};

}  // namespace loopscope
