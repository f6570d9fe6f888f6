#include "ui/page/page_input.h"

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>
#include <map>
#include <utility>

#include "ui/kit/imgui_versions.h"

namespace loopscope {
namespace {

const std::map<std::string_view, Key> page_screen_keys{
    {"arrowleft", Key::left}, {"arrowright", Key::right},
    {"arrowup", Key::up},     {"arrowdown", Key::down},
    {"pageup", Key::page_up}, {"pagedown", Key::page_down},
    {"home", Key::home},      {"end", Key::end},
    {"enter", Key::enter},    {"escape", Key::escape},
    {"f5", Key::f5},          {"+", Key{'='}}};

const std::map<std::string_view, int> page_editing_keys{{"arrowleft", ImGuiKey_LeftArrow},
                                                        {"arrowright", ImGuiKey_RightArrow},
                                                        {"arrowup", ImGuiKey_UpArrow},
                                                        {"arrowdown", ImGuiKey_DownArrow},
                                                        {"pageup", ImGuiKey_PageUp},
                                                        {"pagedown", ImGuiKey_PageDown},
                                                        {"home", ImGuiKey_Home},
                                                        {"end", ImGuiKey_End},
                                                        {"enter", ImGuiKey_Enter},
                                                        {"escape", ImGuiKey_Escape},
                                                        {"tab", ImGuiKey_Tab},
                                                        {"backspace", ImGuiKey_Backspace},
                                                        {"delete", ImGuiKey_Delete},
                                                        {"a", ImGuiKey_A},
                                                        {"c", ImGuiKey_C},
                                                        {"v", ImGuiKey_V},
                                                        {"x", ImGuiKey_X},
                                                        {"y", ImGuiKey_Y},
                                                        {"z", ImGuiKey_Z}};

struct PageClipboard {
  std::string text;
  bool copied = false;
} page_clipboard;

constexpr auto read_page_clipboard = [](auto*) { return page_clipboard.text.c_str(); };
constexpr auto write_page_clipboard = [](auto*, const char* text) {
  page_clipboard = {text, true};
};

#if IMGUI_VERSION_NUM < 18700

void set_page_modifiers(bool shift, bool control) {
  ImGui::GetIO().KeyShift = shift;
  ImGui::GetIO().KeyCtrl = control;
}

void set_page_key(int key, bool down) {
  ImGui::GetIO().KeysDown[key] = down;
}

void set_page_pointer(Point at, bool left, bool right, Point wheel) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {at.x, at.y};
  io.MouseDown[ImGuiMouseButton_Left] = left;
  io.MouseDown[ImGuiMouseButton_Right] = right;
  io.MouseWheelH += wheel.x;
  io.MouseWheel += wheel.y;
}

ImVec2 input_method_position() {
  return ImGui::GetCurrentContext()->PlatformImePos;
}

#else

void set_page_modifiers(bool shift, bool control) {
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Shift, shift);
  ImGui::GetIO().AddKeyEvent(ImGuiMod_Ctrl, control);
}

void set_page_key(int key, bool down) {
  ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(key), down);
}

void set_page_pointer(Point at, bool left, bool right, Point wheel) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMousePosEvent(at.x, at.y);
  io.AddMouseButtonEvent(ImGuiMouseButton_Left, left);
  io.AddMouseButtonEvent(ImGuiMouseButton_Right, right);
  io.AddMouseWheelEvent(wheel.x, wheel.y);
}

ImVec2 input_method_position() {
  return ImGui::GetCurrentContext()->PlatformImeData.InputPos;
}

#endif

// The innermost area under the finger that has further to go that way.
ImGuiWindow* area_to_swipe(int axis, float distance) {
  ImGuiWindow* window = ImGui::GetCurrentContext()->HoveredWindow;
  for (; window != nullptr; window = window->ParentWindow) {
    const float at = window->Scroll[axis];
    const bool has_room = distance > 0 ? at > 0 : at < window->ScrollMax[axis];
    if (has_room && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0) return window;
    if ((window->Flags & ImGuiWindowFlags_ChildWindow) == 0) break;
  }
  return nullptr;
}

}  // namespace

PageInput::PageInput() {
#if IMGUI_VERSION_NUM < 18700
  for (int key = 0; key < ImGuiKey_COUNT; ++key) ImGui::GetIO().KeyMap[key] = key;
#else
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;  // events are already spread over frames
#endif
#if IMGUI_VERSION_NUM < 19110
  ImGui::GetIO().GetClipboardTextFn = read_page_clipboard;
  ImGui::GetIO().SetClipboardTextFn = write_page_clipboard;
#else
  ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read_page_clipboard;
  ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write_page_clipboard;
#endif
}

bool PageInput::release_key() {
  if (!held_) return false;
  set_page_key(*std::exchange(held_, std::nullopt), false);
  set_page_modifiers(false, false);
  return true;
}

void PageInput::hold(int key, bool shift, bool control) {
  if (held_) set_page_key(*held_, false);
  held_ = key;
  set_page_modifiers(shift, control);
  set_page_key(key, true);
}

std::optional<KeyPress> PageInput::take(const PageEvent& event, Screen& screen, float scale) {
  switch (event.kind) {
    case PageEvent::Kind::key: return take_key(event);
    case PageEvent::Kind::pointer: take_pointer(event, scale); break;
    case PageEvent::Kind::notice: screen.tell(event.text); break;
    case PageEvent::Kind::windowed: screen.appearance.full_screen = false; break;
    case PageEvent::Kind::paste:
      page_clipboard = {event.text};
      if (field_has_keyboard()) hold(ImGuiKey_V, false, true);
      break;
  }
  return std::nullopt;
}

void PageInput::take_pointer(const PageEvent& event, float scale) {
  set_page_modifiers(event.shift, event.control);
  set_page_pointer(event.at * (1 / scale), event.left_button, event.right_button, event.wheel);
  if (event.swipe == Point{}) return swiped_.reset();

  // What a swipe began to scroll follows the finger until it stops.
  const bool sideways = event.swipe.x != 0;
  const float distance = (sideways ? event.swipe.x : event.swipe.y) / scale;
  if (!swiped_) {
    ImGuiWindow* const area = area_to_swipe(sideways ? 0 : 1, distance);
    if (area == nullptr) return;
    swiped_ = {area, sideways ? area->Scroll.x : area->Scroll.y};
  }
  auto& [area, at] = *swiped_;
  at = std::clamp(at - distance, 0.0F, sideways ? area->ScrollMax.x : area->ScrollMax.y);
  sideways ? ImGui::SetScrollX(area, at) : ImGui::SetScrollY(area, at);
}

std::optional<KeyPress> PageInput::take_key(const PageEvent& event) {
  KeyPress press{.shift = event.shift, .control = event.control, .repeated = event.repeated};
  const auto named = page_screen_keys.find(event.name);
  const bool known = named != page_screen_keys.end() || event.name.size() == 1;
  if (known)
    press.key = named != page_screen_keys.end() ? named->second : static_cast<Key>(event.name[0]);
  if (!field_has_keyboard() || press.works_in_fields())
    return known ? std::optional(press) : std::nullopt;

  if (!event.text.empty()) {
    set_page_modifiers(false, false);
    ImGui::GetIO().AddInputCharactersUTF8(event.text.c_str());
  } else if (const auto key = page_editing_keys.find(event.name); key != page_editing_keys.end()) {
    hold(key->second, event.shift, event.control);
  }
  return std::nullopt;
}

std::optional<std::string> PageInput::take_copied() {
  if (!std::exchange(page_clipboard.copied, false)) return std::nullopt;
  return page_clipboard.text;
}

std::string page_state_json(const Screen& screen, float scale) {
  const bool typing = field_has_keyboard();
  const ImVec2 caret = typing ? input_method_position() : ImVec2();
  return fmt::format(R"({{"typing":{},"caret":[{},{}],"cursor":{},"fullScreen":{}}})", typing,
                     static_cast<int>(caret.x * scale), static_cast<int>(caret.y * scale),
                     ImGui::GetMouseCursor(), screen.appearance.full_screen);
}

}  // namespace loopscope
