#include "serve/picture_encoder.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace loopscope {
namespace {

struct Atlas {
  unsigned char* alpha = nullptr;
  int width = 0;
  int height = 0;
};

Atlas present_atlas() {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
#if IMGUI_VERSION_NUM < 19200
  Atlas atlas;
  fonts.GetTexDataAsAlpha8(&atlas.alpha, &atlas.width, &atlas.height);
  return atlas;
#else
  return {fonts.TexData->Pixels, fonts.TexData->Width, fonts.TexData->Height};
#endif
}

void put_number(std::string& out, std::int32_t number) {
  auto rest = (static_cast<std::uint32_t>(number) << 1) ^ static_cast<std::uint32_t>(number >> 31);
  for (; rest >= 0x80; rest >>= 7) out += static_cast<char>(rest | 0x80);
  out += static_cast<char>(rest);
}

template <typename Items, typename Number>
void put_differences(std::string& out, const Items& items, Number number_of) {
  std::int32_t before = 0;
  for (const auto& item : items) {
    const std::int32_t number = number_of(item);
    put_number(out, number - std::exchange(before, number));
  }
}

std::int32_t whole(float number) {
  constexpr float far = 1e7;
  return static_cast<std::int32_t>(std::floor(std::clamp(number, -far, far) + 0.51F));
}

}  // namespace

std::int32_t PictureEncoder::image_of(const ImDrawCmd& command) const {
  for (const auto& [id, image] : images_) {
    if (command.GetTexID() == texture_handle<ImTextureID>(id)) return static_cast<std::int32_t>(id);
  }
  return 0;
}

std::string PictureEncoder::encode_list(const ImDrawList& list, PixelSize pixels,
                                        float scale) const {
  const Atlas atlas = present_atlas();
  std::string out;
  std::vector<std::int32_t> indices;
  for (const ImDrawCmd& command : list.CmdBuffer) {
    for (const ImDrawIdx index :
         std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount))
      indices.push_back(static_cast<std::int32_t>(index + command.VtxOffset));
  }
  put_number(out, list.CmdBuffer.Size);
  put_number(out, list.VtxBuffer.Size);
  put_number(out, static_cast<std::int32_t>(indices.size()));
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 clip = command.ClipRect;
    for (const auto& [edge, limit] : {std::pair(clip.x, pixels.width),
                                      {clip.y, pixels.height},
                                      {clip.z, pixels.width},
                                      {clip.w, pixels.height}}) {
      put_number(out, std::clamp(whole(edge * scale), 0, limit));
    }
    put_number(out, static_cast<std::int32_t>(command.ElemCount));
    put_number(out, image_of(command));
  }

  const ImVec2 solid = ImGui::GetIO().Fonts->TexUvWhitePixel;
  const auto& vertices = list.VtxBuffer;
  put_differences(out, vertices, [&](const ImDrawVert& v) { return whole(v.pos.x * scale * 16); });
  // At a density such as 1.25, a letter that lay between two rows of pixels would be blurred.
  put_differences(out, vertices, [&](const ImDrawVert& v) {
    const bool letter = v.uv.x != solid.x || v.uv.y != solid.y;
    return letter ? whole(v.pos.y * scale) * 16 : whole(v.pos.y * scale * 16);
  });
  const ImVec2 half_texels(static_cast<float>(2 * atlas.width),
                           static_cast<float>(2 * atlas.height));
  put_differences(out, vertices,
                  [&](const ImDrawVert& v) { return whole(v.uv.x * half_texels.x); });
  put_differences(out, vertices,
                  [&](const ImDrawVert& v) { return whole(v.uv.y * half_texels.y); });
  put_differences(out, vertices,
                  [](const ImDrawVert& v) { return static_cast<std::int32_t>(v.col); });
  put_differences(out, indices, [](std::int32_t index) { return index; });
  return out;
}

PictureEncoder::PictureEncoder() {
  ImGuiIO& io = ImGui::GetIO();
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;  // so that only letters use the atlas
#if IMGUI_VERSION_NUM >= 19200
  io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  io.Fonts->TexDesiredFormat = ImTextureFormat_Alpha8;
#endif
}

bool PictureEncoder::note_frame(bool atlas_rebuilt) {
  bool replaced_midway = false;
#if IMGUI_VERSION_NUM >= 19200
  for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
    if (texture->Status == ImTextureStatus_WantDestroy) {
      texture->SetTexID(ImTextureID_Invalid);
      texture->SetStatus(ImTextureStatus_Destroyed);
    } else if (texture->Status == ImTextureStatus_WantCreate ||
               texture->Status == ImTextureStatus_WantUpdates) {
      atlas_rebuilt = true;
      replaced_midway = replaced_midway || texture->Status == ImTextureStatus_WantCreate;
      texture->SetTexID(1);
      texture->SetStatus(ImTextureStatus_OK);
    }
  }
#endif
  if (atlas_rebuilt) atlas_sent_ = false;
  return !replaced_midway;
}

TextureMaker PictureEncoder::textures() {
  return {.make =
              [this](const Bitmap& bitmap) {
                images_[++last_image_] = {bitmap};
                return last_image_;
              },
          .free = [this](TextureId id) { images_.erase(id); }};
}

void PictureEncoder::start_afresh() {
  for (auto& [id, image] : images_) image.sent = false;
  lists_sent_.clear();
  atlas_sent_ = false;
}

PictureEncoder::Picture PictureEncoder::encode(PixelSize pixels, float scale) {
  const ImDrawData& frame = *ImGui::GetDrawData();
  const Atlas atlas = present_atlas();
  Picture picture{.changed = !atlas_sent_ || frame.CmdListsCount != std::ssize(lists_sent_)};
  std::string& out = picture.bytes;
  put_number(out, atlas_sent_ ? 0 : atlas.width);
  put_number(out, atlas_sent_ ? 0 : atlas.height);
  if (!std::exchange(atlas_sent_, true)) {
    out.append(reinterpret_cast<const char*>(atlas.alpha),
               static_cast<std::size_t>(atlas.width) * atlas.height);
  }

  put_number(out, static_cast<std::int32_t>(images_.size()));
  for (auto& [id, image] : images_) {
    put_number(out, static_cast<std::int32_t>(id));
    put_number(out, image.sent ? 0 : image.bitmap.width);
    put_number(out, image.sent ? 0 : image.bitmap.height);
    if (std::exchange(image.sent, true)) continue;
    out += image.bitmap.pixels;
    picture.changed = true;
  }

  put_number(out, frame.CmdListsCount);
  lists_sent_.resize(frame.CmdListsCount);
  for (int place = 0; place < frame.CmdListsCount; ++place) {
    std::string list = encode_list(*frame.CmdLists[place], pixels, scale);
    const bool same = list == lists_sent_[place];
    put_number(out, same ? 0 : static_cast<std::int32_t>(list.size()));
    if (same) continue;
    out += list;
    lists_sent_[place] = std::move(list);
    picture.changed = true;
  }
  return picture;
}

}  // namespace loopscope
