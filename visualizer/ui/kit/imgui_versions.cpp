#include "ui/kit/imgui_versions.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <array>

namespace loopscope {
namespace {

int frame_of_editors_claim = -1;

}  // namespace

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
  return editor_has_keyboard() || (active != 0 && ImGui::GetInputTextState(active) != nullptr);
}

bool editor_has_keyboard() {
  return frame_of_editors_claim == ImGui::GetFrameCount();
}

void claim_keyboard() {
  frame_of_editors_claim = ImGui::GetFrameCount();
  ImGui::GetCurrentContext()->WantTextInputNextFrame = 1;
}

void place_input_method(Point caret, [[maybe_unused]] float line_height) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
#if IMGUI_VERSION_NUM < 18700
  context.PlatformImePos = {caret.x, caret.y};
#else
  context.PlatformImeData.WantVisible = true;
  context.PlatformImeData.InputPos = {caret.x, caret.y};
  context.PlatformImeData.InputLineHeight = line_height;
#endif
}

bool named_key_pressed(int key) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key));
#else
  return ImGui::IsKeyPressed(static_cast<ImGuiKey>(key));
#endif
}

bool keypad_enter_pressed() {
#if IMGUI_VERSION_NUM < 18700
  return named_key_pressed(ImGuiKey_KeyPadEnter);
#else
  return named_key_pressed(ImGuiKey_KeypadEnter);
#endif
}

std::vector<std::string> take_typed_letters() {
  std::vector<std::string> letters;
  ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  for (const ImWchar& letter : typed) {
    if (letter < ' ' || letter == 0x7f || letter == IM_UNICODE_CODEPOINT_INVALID) continue;
    std::array<char, 8> bytes{};
    ImTextStrToUtf8(bytes.data(), static_cast<int>(bytes.size()), &letter, &letter + 1);
    letters.emplace_back(bytes.data());
  }
  typed.resize(0);
  return letters;
}

bool close_popups() {
  if (ImGui::GetCurrentContext()->OpenPopupStack.empty()) return false;
  ImGui::ClosePopupToLevel(0, false);
  return true;
}

void do_without_renderer() {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
#endif
}

char32_t take_letter(std::string_view& text) {
  unsigned letter = static_cast<unsigned char>(text.front());
  int length = 1;
  if (letter >= 0x80) length = ImTextCharFromUtf8(&letter, text.data(), text.data() + text.size());
  text.remove_prefix(std::clamp<std::size_t>(length, 1, text.size()));
  return letter;
}

}  // namespace loopscope
