#include "desktop/window/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include <memory>

#include "trace/error.h"

namespace loopscope {
namespace {

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

std::string best_match(const char* description) {
  const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>(description)),
                       FcPatternDestroy);
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern match(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
  FcChar8* file = nullptr;
  if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) {
    throw Error(
        "no font is installed; install fonts-inter, fonts-jetbrains-mono and fonts-wqy-microhei");
  }
  return reinterpret_cast<const char*>(file);
}

}  // namespace

FontFiles find_system_fonts() {
  return {.regular = best_match("Inter,sans\\-serif:regular:scalable=true"),
          .bold = best_match("Inter,sans\\-serif:semibold:scalable=true"),
          .mono = best_match("JetBrains Mono,monospace:regular:scalable=true"),
          .chinese = best_match("WenQuanYi Micro Hei:lang=zh-cn:scalable=true")};
}

}  // namespace loopscope
