#include "ui/kit/theme.h"

#include <imgui.h>

namespace loopscope {
namespace {

constexpr Theme light_theme{.backdrop = rgb(0xeceff4),
                            .card = rgb(0xffffff),
                            .well = rgb(0xf3f5f9),
                            .border = rgb(0xd5dbe5),
                            .hover = rgb(0xe6ebf4),
                            .text = rgb(0x1b2230),
                            .muted = rgb(0x566074),
                            .faint = rgb(0x9aa4b5),
                            .primary = rgb(0x2456d6),
                            .primary_wash = rgb(0xdde6fb),
                            .on_primary = rgb(0xffffff),
                            .accent = rgb(0xbd5f00),
                            .accent_wash = rgb(0xffefd2),
                            .good = rgb(0x0a7a4d),
                            .good_wash = rgb(0xdcf4e7),
                            .bad = rgb(0xb82332),
                            .bad_wash = rgb(0xfde4e6),
                            .comment = rgb(0x2f7a3d),
                            .keyword = rgb(0x7433b8),
                            .literal = rgb(0xa3264f),
                            .constant = rgb(0x14609e),
                            .library_event = rgb(0x5b6577),
                            .on_event = rgb(0xffffff),
                            .events = {rgb(0x7a6400), rgb(0x3d5a99), rgb(0x00805c), rgb(0x0070b0),
                                       rgb(0xa8447c), rgb(0x5a4bc4), rgb(0xb23a33), rgb(0x00727f)}};

constexpr Theme dark_theme{.backdrop = rgb(0x11151c),
                           .card = rgb(0x1b212b),
                           .well = rgb(0x232b38),
                           .border = rgb(0x364152),
                           .hover = rgb(0x2d3747),
                           .text = rgb(0xe7ebf2),
                           .muted = rgb(0xa3aec0),
                           .faint = rgb(0x667287),
                           .primary = rgb(0x7ea6ff),
                           .primary_wash = rgb(0x24365c),
                           .on_primary = rgb(0x0d1526),
                           .accent = rgb(0xffb347),
                           .accent_wash = rgb(0x41331b),
                           .good = rgb(0x5fd6a0),
                           .good_wash = rgb(0x173a2d),
                           .bad = rgb(0xff8c96),
                           .bad_wash = rgb(0x47222a),
                           .comment = rgb(0x8bc795),
                           .keyword = rgb(0xc9a0ff),
                           .literal = rgb(0xff9db8),
                           .constant = rgb(0x7fc4ff),
                           .library_event = rgb(0xa3aec0),
                           .on_event = rgb(0x11151c),
                           .events = {rgb(0xcfc25e), rgb(0x9db4e8), rgb(0x4fcfa0), rgb(0x5cb8f2),
                                      rgb(0xee93c4), rgb(0xaba0fa), rgb(0xf58f87), rgb(0x55c9d6)}};

}  // namespace

const Theme& theme_for(bool dark) {
  return dark ? dark_theme : light_theme;
}

void apply_to_widgets(const Theme& theme) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {0, 0};
  style.ItemSpacing = {0, 0};
  style.FramePadding = {8, 5};
  style.WindowBorderSize = 0;
  style.FrameBorderSize = 1;
  style.PopupBorderSize = 1;
  style.FrameRounding = 6;
  style.PopupRounding = 8;
  style.ScrollbarSize = 10;

  const auto set = [&](ImGuiCol part, Colour colour) {
    style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
  };
  set(ImGuiCol_Text, theme.text);
  set(ImGuiCol_TextDisabled, theme.muted);
  set(ImGuiCol_TextSelectedBg, with_alpha(theme.primary, 0.3F));
  set(ImGuiCol_WindowBg, theme.backdrop);
  set(ImGuiCol_PopupBg, theme.card);
  set(ImGuiCol_Border, theme.faint);
  set(ImGuiCol_FrameBg, theme.card);
  set(ImGuiCol_ScrollbarBg, 0);
  set(ImGuiCol_ScrollbarGrab, with_alpha(theme.faint, 0.7F));
  set(ImGuiCol_ScrollbarGrabHovered, theme.faint);
  set(ImGuiCol_ScrollbarGrabActive, theme.muted);
  set(ImGuiCol_NavHighlight, 0);
}

}  // namespace loopscope
