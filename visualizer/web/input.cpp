#include "web/input.h"

#include <imgui.h>

#include <map>
#include <utility>

#include "ui/kit/imgui_versions.h"
#include "web/browser.h"

namespace loopscope {
namespace {

// By the names of the DOM's KeyboardEvent.key, in lower case.
const std::map<std::string, Key> screen_keys{{"arrowleft", Key::left}, {"arrowright", Key::right},
                                             {"arrowup", Key::up},     {"arrowdown", Key::down},
                                             {"pageup", Key::page_up}, {"pagedown", Key::page_down},
                                             {"home", Key::home},      {"end", Key::end},
                                             {"enter", Key::enter},    {"escape", Key::escape},
                                             {"f5", Key::f5},          {"+", Key{'='}}};

using EditingKey = decltype(ImGuiKey_Tab);
const std::map<std::string, EditingKey> editing_keys{{"arrowleft", ImGuiKey_LeftArrow},
                                                     {"arrowright", ImGuiKey_RightArrow},
                                                     {"arrowup", ImGuiKey_UpArrow},
                                                     {"arrowdown", ImGuiKey_DownArrow},
                                                     {"home", ImGuiKey_Home},
                                                     {"end", ImGuiKey_End},
                                                     {"enter", ImGuiKey_Enter},
                                                     {"escape", ImGuiKey_Escape},
                                                     {"backspace", ImGuiKey_Backspace},
                                                     {"delete", ImGuiKey_Delete},
                                                     {"a", ImGuiKey_A},
                                                     {"c", ImGuiKey_C},
                                                     {"x", ImGuiKey_X},
                                                     {"z", ImGuiKey_Z}};

std::optional<EditingKey> held_key;

#if IMGUI_VERSION_NUM < 18700

void set_key(EditingKey key, bool down, KeyPress modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.KeyMap[key] = key;
  io.KeysDown[key] = down;
  io.KeyShift = modifiers.shift;
  io.KeyCtrl = modifiers.control;
}

void set_pointer(ImVec2 position, bool down, ImVec2 wheel) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = position;
  io.MouseDown[0] = down;
  io.MouseWheelH += wheel.x;
  io.MouseWheel += wheel.y;
}

#else

void set_key(EditingKey key, bool down, KeyPress modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddKeyEvent(ImGuiMod_Shift, modifiers.shift);
  io.AddKeyEvent(ImGuiMod_Ctrl, modifiers.control);
  io.AddKeyEvent(key, down);
}

void set_pointer(ImVec2 position, bool down, ImVec2 wheel) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMousePosEvent(position.x, position.y);
  io.AddMouseButtonEvent(0, down);
  io.AddMouseWheelEvent(wheel.x, wheel.y);
}

#endif

}  // namespace

void set_up_input() {
  ImGui::GetIO().SetClipboardTextFn = [](void*, const char* text) {
    browser().call<void>("copy", std::string(text));
  };
}

bool release_keys() {
  if (held_key) set_key(*held_key, false, {});
  return std::exchange(held_key, {}).has_value();
}

void take_pointer(const emscripten::val& event, float scale) {
  set_pointer({event["x"].as<float>() / scale, event["y"].as<float>() / scale},
              event["down"].as<bool>(), {event["wheelX"].as<float>(), event["wheelY"].as<float>()});
}

std::optional<KeyPress> take_key(const emscripten::val& event) {
  const auto name = event["name"].as<std::string>();
  const auto text = event["text"].as<std::string>();
  KeyPress press{.shift = event["shift"].as<bool>(),
                 .control = event["control"].as<bool>(),
                 .repeated = event["repeated"].isTrue()};
  const auto named = screen_keys.find(name);
  const bool known = named != screen_keys.end() || name.size() == 1;
  if (known) press.key = named != screen_keys.end() ? named->second : static_cast<Key>(name[0]);
  if (field_has_keyboard() && !press.works_in_fields()) {
    if (!text.empty()) {
      ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
    } else if (const auto key = editing_keys.find(name); key != editing_keys.end()) {
      held_key = key->second;
      set_key(key->second, true, press);
    }
    return std::nullopt;
  }
  return known ? std::optional(press) : std::nullopt;
}

}  // namespace loopscope
