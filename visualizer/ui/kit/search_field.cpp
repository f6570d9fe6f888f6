#include "ui/kit/search_field.h"

#include <imgui.h>

namespace loopscope {
namespace {

constexpr std::size_t longest_search = 200;

int note_arrow(ImGuiInputTextCallbackData* data) {
  *static_cast<std::optional<Key>*>(data->UserData) =
      data->EventKey == ImGuiKey_UpArrow ? Key::up : Key::down;
  return 0;
}

}  // namespace

std::optional<Key> search_field(Canvas& canvas, Rect box, std::string& text, const char* hint,
                                bool focus) {
  std::optional<Key> key;
  std::string typed = text;
  typed.resize(longest_search);
  ImGui::SetCursorScreenPos({box.x, box.centre().y - ImGui::GetFrameHeight() / 2});
  ImGui::SetNextItemWidth(box.width);
  if (focus) ImGui::SetKeyboardFocusHere();
  constexpr auto flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory;
  if (ImGui::InputText("##search", typed.data(), longest_search + 1, flags, note_arrow, &key)) {
    key = Key::enter;
  } else if (ImGui::IsItemDeactivated() && !ImGui::IsAnyMouseDown()) {
    return Key::escape;  // which has also undone the typing
  }
  text = typed.c_str();  // NOLINT(readability-redundant-string-cstr): it ends at the first zero
  static_cast<void>(canvas.width(text, Face::body));  // has its letters loaded
  if (text.empty()) canvas.label(box.inset(9, 0), hint, Face::small, canvas.theme.muted);
  return key;
}

}  // namespace loopscope
