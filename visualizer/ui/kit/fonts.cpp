#include "ui/kit/fonts.h"

#include <imgui.h>

#include <vector>

#include "ui/kit/imgui_versions.h"

namespace loopscope {
namespace {

struct FaceDesign {
  std::string FontFiles::* file;
  float height;
};

constexpr std::array<FaceDesign, face_count> designs{{
    {&FontFiles::regular, 19},
    {&FontFiles::bold, 19},
    {&FontFiles::regular, 17},
    {&FontFiles::bold, 17},
    {&FontFiles::regular, 22},
    {&FontFiles::bold, 30},
    {&FontFiles::mono, 18},
    {&FontFiles::mono, 17},
    {&FontFiles::mono, 22},
}};

constexpr char32_t last_latin = 0xff;
constexpr char32_t last_drawable = 0xffff;

}  // namespace

float Fonts::height(Face face) {
  return designs[static_cast<std::size_t>(face)].height;
}

void Fonts::want(std::string_view text) {
  while (!text.empty()) {
    const char32_t letter = take_letter(text);
    if (letter > last_latin && letter <= last_drawable && letters_.insert(letter).second) {
      stale_ = true;
    }
  }
}

bool Fonts::prepare(float density) {
  if (!stale_ && density == density_) return false;
  stale_ = false;
  density_ = density;
  if (!fonts_are_baked() && fonts_[0] != nullptr) return false;

  std::vector<ImWchar> ranges{' ', last_latin};
  for (const char32_t letter : letters_)
    ranges.insert(ranges.end(), 2, static_cast<ImWchar>(letter));
  ranges.push_back(0);
  const bool needs_chinese =
      !files_.chinese.empty() && (!fonts_are_baked() || *letters_.rbegin() >= 0x2e80);

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (std::size_t face = 0; face < face_count; ++face) {
    const auto add = [&](const std::string& file, bool merged) {
      ImFontConfig config;
      config.MergeMode = merged;
      config.OversampleH = 2;
      config.RasterizerMultiply = 1.15F;
      return atlas.AddFontFromFileTTF(file.c_str(), designs[face].height * density, &config,
                                      fonts_are_baked() ? ranges.data() : nullptr);
    };
    fonts_[face] = add(files_.*designs[face].file, false);
    if (files_.chinese.empty()) fonts_[face]->FallbackChar = U'·';  // until it arrives
    if (needs_chinese) add(files_.chinese, true);
  }
  finish_atlas(density);
  return fonts_are_baked();
}

}  // namespace loopscope
