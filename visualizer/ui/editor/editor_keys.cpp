#include "ui/editor/editor_keys.h"

#include <fmt/format.h>
#include <imgui.h>

#include <array>

#include "trace/utf8.h"
#include "ui/editor/document.h"
#include "ui/editor/editing.h"
#include "ui/kit/imgui_versions.h"

namespace loopscope {
namespace {

void obey_moving_keys(TextBuffer& buffer) {
  const bool control = ImGui::GetIO().KeyCtrl;
  const bool extend = shift_is_down();
  const Selection at = buffer.selection();
  const bool collapses = !at.empty() && !extend;
  if (named_key_pressed(ImGuiKey_LeftArrow)) {
    buffer.move_to(control     ? editing::word_before(buffer, at.cursor)
                   : collapses ? at.from()
                               : buffer.letter_before(at.cursor),
                   extend);
  } else if (named_key_pressed(ImGuiKey_RightArrow)) {
    buffer.move_to(control     ? editing::word_after(buffer, at.cursor)
                   : collapses ? at.to()
                               : buffer.letter_after(at.cursor),
                   extend);
  } else if (named_key_pressed(ImGuiKey_Home)) {
    buffer.move_to(control ? 0 : editing::home(buffer), extend);
  } else if (named_key_pressed(ImGuiKey_End)) {
    buffer.move_to(control ? buffer.text().size() : buffer.line_end(buffer.line_of(at.cursor)),
                   extend);
  } else if (control && !ImGui::GetIO().KeyAlt && named_key_pressed(ImGuiKey_A)) {
    buffer.select({0, buffer.text().size()});
  }
}

std::optional<Clipping> clipping_by_key() {
  // Some keyboards type with Ctrl and Alt together.
  const bool control = ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyAlt;
  const bool insert = named_key_pressed(ImGuiKey_Insert);
  if (control && (insert || named_key_pressed(ImGuiKey_C))) return Clipping::copy;
  if (control && named_key_pressed(ImGuiKey_X)) return Clipping::cut;
  if (control ? named_key_pressed(ImGuiKey_V) : insert && shift_is_down()) return Clipping::paste;
  return std::nullopt;
}

}  // namespace

bool edit_key_pressed(EditKey key) {
  constexpr std::array keys{ImGuiKey_UpArrow,  ImGuiKey_DownArrow, ImGuiKey_PageUp,
                            ImGuiKey_PageDown, ImGuiKey_Enter,     ImGuiKey_Tab,
                            ImGuiKey_Escape};
  if (ImGui::GetIO().KeyAlt) return false;
  return named_key_pressed(keys[static_cast<std::size_t>(key)]) ||
         (key == EditKey::enter && keypad_enter_pressed());
}

bool shift_is_down() {
  return ImGui::GetIO().KeyShift;
}

std::optional<std::string> use_clipboard(TextBuffer& buffer, Clipping action, bool one_line) {
  Selection range = buffer.selection();
  if (action != Clipping::paste) {
    if (range.empty()) range = editing::whole_lines(buffer, range);
    if (range.empty()) return std::nullopt;
    ImGui::SetClipboardText(buffer.text().substr(range.from(), range.to() - range.from()).c_str());
    if (action == Clipping::cut) buffer.replace(range, {});
    return std::nullopt;
  }
  const char* const held = ImGui::GetClipboardText();
  std::string text = editing::as_buffer_text(held != nullptr ? held : "");
  if (one_line) text.resize(std::min(text.find('\n'), text.size()));
  if (text.empty()) return std::nullopt;
  std::string result = buffer.text();
  if (const auto reason =
          too_large_to_edit(result.replace(range.from(), range.to() - range.from(), text))) {
    return fmt::format("Not pasted. The result cannot be edited here: {}.", *reason);
  }
  if (!is_utf8(text)) return "Not pasted: the clipboard does not hold text.";
  buffer.replace(range, text);
  return std::nullopt;
}

std::optional<std::string> obey_field_keys(TextBuffer& buffer, std::span<const KeyPress> shortcuts,
                                           bool one_line) {
  for (const std::string& letter : take_typed_letters()) editing::type(buffer, letter);
  obey_moving_keys(buffer);
  const bool control = ImGui::GetIO().KeyCtrl;
  if (named_key_pressed(ImGuiKey_Backspace)) editing::erase_before(buffer, control);
  if (named_key_pressed(ImGuiKey_Delete)) editing::erase_after(buffer, control);
  for (const KeyPress& press : shortcuts) {
    if (!press.control) continue;
    if (press.key == Key{'z'} && !press.shift) {
      buffer.undo();
    } else if (press.key == Key{'z'} || press.key == Key{'y'}) {
      buffer.redo();
    }
  }
  const std::optional<Clipping> action = clipping_by_key();
  return action ? use_clipboard(buffer, *action, one_line) : std::nullopt;
}

}  // namespace loopscope
