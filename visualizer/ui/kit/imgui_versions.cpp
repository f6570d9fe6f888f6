#include "ui/kit/imgui_versions.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

namespace loopscope {

bool fonts_are_baked() {
  return IMGUI_VERSION_NUM < 19200;
}

void finish_atlas(float density) {
#if IMGUI_VERSION_NUM < 19200
  ImGui::GetIO().Fonts->Build();
  ImGui::GetIO().FontGlobalScale = 1 / density;
#else
  ImGui::GetStyle().FontScaleMain = 1 / density;
#endif
}

bool field_has_keyboard() {
  const ImGuiID active = ImGui::GetActiveID();
  return active != 0 && ImGui::GetInputTextState(active) != nullptr;
}

char32_t take_letter(std::string_view& text) {
  unsigned letter = static_cast<unsigned char>(text.front());
  int length = 1;
  if (letter >= 0x80) length = ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size());
  text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
  return letter;
}

}  // namespace loopscope
