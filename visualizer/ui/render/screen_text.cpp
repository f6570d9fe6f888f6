#include "ui/render/screen_text.h"

#include <imgui.h>

#include <nlohmann/json.hpp>

namespace loopscope {

std::string screen_text_json(const std::vector<ShownText>& shown, float scale, bool settled) {
  nlohmann::json texts = nlohmann::json::array();
  for (const ShownText& piece : shown) {
    texts.push_back({{"region", piece.region},
                     {"text", piece.text},
                     {"box",
                      {piece.box.x * scale, piece.box.y * scale, piece.box.width * scale,
                       piece.box.height * scale}},
                     {"shortened", piece.shortened}});
  }
  const nlohmann::json frame{
      {"frame", ImGui::GetFrameCount()}, {"settled", settled}, {"texts", texts}};
  return frame.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace loopscope
