#include "desktop/files/gif.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>
#include <vector>

#include "desktop/files/seal.h"
#include "trace/error.h"

namespace loopscope {
namespace {

using Rgb = std::uint32_t;

constexpr Rgb unchanged = 1 << 24;
constexpr int palette_size = 256;
constexpr int transparent = 0;  // its place in the palette

void require_gif(int status) {
  if (status != GIF_OK) throw Error("the GIF could not be encoded");
}

// The part of a frame that differs from the one before.
struct Patch {
  int left = 0;
  int top = 0;
  int width = 1;
  int height = 1;
  std::vector<Rgb> pixels;
};

Rgb rgb_at(const char* pixel) {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(pixel);
  return bytes[0] << 16 | bytes[1] << 8 | bytes[2];
}

Patch patch_between(const Bitmap& before, const Bitmap& after) {
  const auto at = [](const Bitmap& bitmap, std::size_t x, std::size_t y) {
    return bitmap.pixels.data() + y * bitmap.row_size() + x * Bitmap::channels;
  };
  const bool is_first = before.pixels.empty();
  const auto same = [&](int x, int y, std::size_t count) {
    return !is_first &&
           std::memcmp(at(before, x, y), at(after, x, y), count * Bitmap::channels) == 0;
  };
  int left = after.width;
  int right = 0;
  int top = after.height;
  int bottom = 0;
  for (int y = 0; y < after.height; ++y) {
    if (same(0, y, after.width)) continue;
    top = std::min(top, y);
    bottom = y + 1;
    while (!same(0, y, left) && left > 0) --left;
    while (!same(right, y, after.width - right) && right < after.width) ++right;
  }
  if (bottom == 0) return {.pixels = {unchanged}};

  Patch patch{left, top, right - left, bottom - top};
  patch.pixels.resize(static_cast<std::size_t>(patch.width) * patch.height);
  Rgb* out = patch.pixels.data();
  for (int y = top; y < bottom; ++y) {
    const char* now = at(after, left, y);
    const char* was = is_first ? nullptr : at(before, left, y);
    for (int offset = 0; offset < patch.width * Bitmap::channels; offset += Bitmap::channels) {
      const Rgb colour = rgb_at(now + offset);
      *out++ = !is_first && rgb_at(was + offset) == colour ? unchanged : colour;
    }
  }
  return patch;
}

struct Palette {
  std::array<GifColorType, palette_size> colours{};
  std::unordered_map<Rgb, GifPixelType> places{{unchanged, transparent}};
};

std::vector<Rgb> commonest_first(const std::vector<Rgb>& pixels) {
  std::unordered_map<Rgb, std::ptrdiff_t> counts;
  for (const Rgb *run = pixels.data(), *end = run + pixels.size(); run != end;) {
    const Rgb* const start = run;
    while (run != end && *run == *start) ++run;
    if (*start != unchanged) counts[*start] += run - start;
  }
  std::vector<std::pair<std::ptrdiff_t, Rgb>> ranked;
  ranked.reserve(counts.size());
  for (const auto& [colour, count] : counts) ranked.emplace_back(-count, colour);
  std::ranges::sort(ranked);
  std::vector<Rgb> colours(ranked.size());
  std::ranges::transform(ranked, colours.begin(), &std::pair<std::ptrdiff_t, Rgb>::second);
  return colours;
}

// The commonest colours, which fill areas and letters, stay exact. giflib chooses among the rest,
// which are the edges of letters. It keeps five bits of each channel, so it is given them rounded.
Palette palette_for(const std::vector<Rgb>& pixels) {
  const std::vector<Rgb> colours = commonest_first(pixels);
  const int exact = colours.size() < palette_size ? static_cast<int>(colours.size()) : 63;
  Palette palette;
  for (int index = 0; index < exact; ++index) {
    const Rgb colour = colours[index];
    palette.colours[1 + index] = {static_cast<GifByteType>(colour >> 16),
                                  static_cast<GifByteType>(colour >> 8),
                                  static_cast<GifByteType>(colour)};
    palette.places[colour] = static_cast<GifPixelType>(1 + index);
  }
  const std::size_t others = colours.size() - exact;
  if (others == 0) return palette;

  const auto channel = [&](int shift) {
    std::vector<GifByteType> values(others);
    std::transform(colours.begin() + exact, colours.end(), values.begin(), [shift](Rgb colour) {
      return static_cast<GifByteType>(std::min((colour >> shift & 0xff) + 4, 0xffU));
    });
    return values;
  };
  int room = palette_size - 1 - exact;
  std::vector<GifByteType> chosen(others);
  require_gif(GifQuantizeBuffer(others, 1, &room, channel(16).data(), channel(8).data(),
                                channel(0).data(), chosen.data(), &palette.colours[1 + exact]));
  for (std::size_t index = 0; index < others; ++index)
    palette.places[colours[exact + index]] = static_cast<GifPixelType>(1 + exact + chosen[index]);
  return palette;
}

int append_to_gif(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

}  // namespace

GifWriter::GifWriter(int width, int height)
    : gif_(EGifOpen(&bytes_, append_to_gif, nullptr),
           [](GifFileType* gif) { EGifCloseFile(gif, nullptr); }) {
  if (!gif_) throw std::bad_alloc();
  EGifSetGifVersion(gif_.get(), true);
  require_gif(EGifPutScreenDesc(gif_.get(), width, height, 8, 0, nullptr));
  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<char, 3> for_ever{1, 0, 0};
  require_gif(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
  require_gif(EGifPutExtensionBlock(gif_.get(), looping.size(), std::string(looping).c_str()));
  require_gif(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
  require_gif(EGifPutExtensionTrailer(gif_.get()));
}

void GifWriter::add(Bitmap frame, std::chrono::milliseconds stay) {
  const Patch patch = patch_between(previous_, frame);
  Palette palette = palette_for(patch.pixels);
  std::vector<GifPixelType> indexed(patch.pixels.size());
  GifPixelType* out = indexed.data();
  for (const Rgb *run = patch.pixels.data(), *end = run + indexed.size(); run != end;) {
    const Rgb colour = *run;
    const GifPixelType place = palette.places.at(colour);
    for (; run != end && *run == colour; ++run) *out++ = place;
  }

  // A delay is in hundredths of a second, and browsers lengthen one below 2.
  const GraphicsControlBlock control{
      .DisposalMode = DISPOSE_DO_NOT,
      .DelayTime = static_cast<int>(std::clamp<std::int64_t>(stay.count() / 10, 2, UINT16_MAX)),
      .TransparentColor = transparent};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  require_gif(
      EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
  const ColorMapObject map{
      .ColorCount = palette_size, .BitsPerPixel = 8, .Colors = palette.colours.data()};
  require_gif(
      EGifPutImageDesc(gif_.get(), patch.left, patch.top, patch.width, patch.height, false, &map));
  require_gif(EGifPutLine(gif_.get(), indexed.data(), static_cast<int>(indexed.size())));
  previous_ = std::move(frame);
}

std::string GifWriter::finish() && {
  require_gif(EGifPutExtensionLeader(gif_.get(), COMMENT_EXT_FUNC_CODE));
  // The comment's length is written just before it.
  const auto length = static_cast<char>(seal_of("").size());
  require_gif(EGifPutExtensionBlock(gif_.get(), length, seal_of(bytes_ + length).c_str()));
  require_gif(EGifPutExtensionTrailer(gif_.get()));
  gif_.reset();
  return std::move(bytes_);
}

bool is_exported_gif(const std::filesystem::path& file) {
  return is_sealed(file, {"\0;", 2});
}

}  // namespace loopscope
